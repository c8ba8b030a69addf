import type { Span } from "../../source/span.ts";

// No key is this long, and the bound keeps a slot with many faults from being scanned once for each.
const REACH = 200;
const BEFORE = /\.((?:[\w$]+-)*)$/;
const AFTER = /^(?:-[\w$]+)*/;

/** The whole of a key such as `a.content-type`, which parses as a subtraction, given one of its words. */
export function hyphenatedKeyAround(source: string, { start, end }: Span): Span | undefined {
  const before = BEFORE.exec(source.slice(Math.max(0, start - REACH), start))?.[1];
  const after = AFTER.exec(source.slice(end, end + REACH))?.[0] ?? "";
  if (before === undefined || before + after === "") return undefined;
  return { start: start - before.length, end: end + after.length };
}
