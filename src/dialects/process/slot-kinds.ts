import { arrayOf, BOOLEAN, mapOf, NULL, NUMBER, STRING, type Type, unionOf } from "../../types/type.ts";

/**
 * How a slot is written. `text` is one string and a `condition` a bare expression. The last three are a number or `$:`,
 * and a `duration` or an `instant` may also be a literal of that form.
 */
export type SlotKind = "text" | "shape" | "condition" | "number" | "duration" | "instant";

/** What a slot's value has to be. */
export interface SlotRequirement {
  type(): Type;
  /** Completes "… must be". */
  readonly words: string;
  /** The way out for a value of another type. */
  readonly help: string;
}

export interface SlotRow {
  readonly kind: SlotKind;
  /** Absent when anything will do, and for a condition, which is always a boolean. */
  readonly requires?: SlotRequirement;
  /** The key beside it whose schema states its type, or the type of its elements. */
  readonly declaredBy?: string;
  readonly elementDeclaredBy?: string;
  /** Null is the same as leaving it out, and is what leaving it out gives. */
  readonly mayBeNull?: boolean;
}

const scalar = (): Type => unionOf([STRING, NUMBER, BOOLEAN]);

function query(): Type {
  const value = unionOf([scalar(), NULL]);
  return mapOf(unionOf([value, arrayOf(value)]));
}

const AS_TEXT = 'to get a string, put a literal in quotes, or write "${…}" in place of "$: …"';
const A_FIELD = "read one field of it, or declare its type";

export const PRINTABLE: SlotRequirement = { type: scalar, words: "a string, a number or a boolean", help: A_FIELD };
export const A_STRING: SlotRequirement = { type: () => STRING, words: "a string", help: AS_TEXT };
export const HEADERS: SlotRequirement = { type: () => mapOf(STRING), words: "an object of strings", help: AS_TEXT };
export const QUERY: SlotRequirement = {
  type: query,
  words: "an object of scalars, nulls or arrays of those",
  help: A_FIELD,
};
export const STATUSES: SlotRequirement = {
  type: () => arrayOf(STRING),
  words: "an array of strings",
  help: 'write it like ["200", "4xx"]',
};
export const AN_ARRAY: SlotRequirement = {
  type: () => arrayOf(),
  words: "an array",
  help: 'write it like "$: input.items"',
};
export const A_NUMBER: SlotRequirement = {
  type: () => NUMBER,
  words: "a number",
  help: 'compute one, as in "$: input.tries + 1"',
};
export const MILLISECONDS: SlotRequirement = {
  type: () => NUMBER,
  words: "a number of milliseconds",
  help: 'compute them, as in "$: input.seconds * 1000"; a duration such as 30s can only be a literal',
};
