export const MIB = 1024 * 1024;

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const joined = (count, make, between = ",") => times(count, make).join(between);
export const repeated = (count, text, between = ",") => `${text}${between}`.repeat(count - 1) + text;
export const nested = (depth, open, middle, close) => open.repeat(depth) + middle + close.repeat(depth);
export const list = (count, item) => `[${repeated(count, item)}]`;
export const wideObject = (count) => `{${joined(count, (n) => `"k${(n * 7919) % count}":1`)}}`;
export const text = (length, unit = "x") => `"${unit.repeat(length)}"`;

/** As many of `piece` as fit in one slot. */
export const filled = (piece, before = "", after = "") =>
  before + piece.repeat(Math.floor((MIB - before.length - after.length) / piece.length)) + after;

/** An expression that applies `step` to `start` so many times. */
export const iterated = (count, start, step) =>
  `$: ${times(count, String).reduce((inner) => `map([${inner}], v => ${step})[0]`, start)}`;

/** A schema for `{ a }`, where `a` is the last of so many definitions that are each made from the one before. */
export const chainedDefs = (count, first, next) => ({
  type: "object",
  properties: { a: { $ref: `#/$defs/d${count}` } },
  required: ["a"],
  $defs: Object.fromEntries(times(count + 1, (n) => [`d${n}`, n ? next({ $ref: `#/$defs/d${n - 1}` }, n) : first])),
});

export const schemaOfA = (a) => ({ type: "object", properties: { a }, required: ["a"] });
