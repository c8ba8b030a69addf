import { arrayOf, BOOLEAN, mapOf, NULL, NUMBER, STRING, type Type, unionOf } from "../../types/type.ts";

/**
 * How a slot is written. `text` is one string and a `condition` a bare expression. The last three are a number or `$:`,
 * and a `duration` or an `instant` may also be a literal of that form.
 */
export type SlotKind = "text" | "shape" | "condition" | "number" | "duration" | "instant";

/** What a slot's value has to be. */
export interface Requirement {
  type(): Type;
  /** Completes "… must be". */
  readonly words: string;
}

export interface SlotRow {
  readonly kind: SlotKind;
  /** Absent when anything will do. */
  readonly requires?: Requirement;
}

const scalar = (): Type => unionOf([STRING, NUMBER, BOOLEAN]);

function query(): Type {
  const value = unionOf([scalar(), NULL]);
  return mapOf(unionOf([value, arrayOf(value)]));
}

const PRINTABLE: Requirement = { type: scalar, words: "a string, a number or a boolean" };
const A_NUMBER: Requirement = { type: () => NUMBER, words: "a number" };
const MILLISECONDS: Requirement = { type: () => NUMBER, words: "a number of milliseconds" };

/** Every slot of a process, by its key. Its phase is that of the action, output, case or rule that holds it. */
export const SLOT_TABLE = {
  url: { kind: "text", requires: PRINTABLE },
  method: { kind: "text", requires: PRINTABLE },
  headers: { kind: "shape", requires: { type: () => mapOf(STRING), words: "an object of strings" } },
  query: { kind: "shape", requires: { type: query, words: "an object of scalars, nulls or arrays of those" } },
  accepted_status: { kind: "shape", requires: { type: () => arrayOf(STRING), words: "an array of strings" } },
  body: { kind: "shape" },
  input: { kind: "shape" },
  over: { kind: "text", requires: { type: () => arrayOf(), words: "an array" } },
  for: { kind: "duration", requires: MILLISECONDS },
  until: { kind: "instant", requires: MILLISECONDS },
  timeout: { kind: "duration", requires: MILLISECONDS },
  case: { kind: "condition", requires: { type: () => BOOLEAN, words: "a boolean" } },
  delay: { kind: "duration", requires: MILLISECONDS },
  max_delay: { kind: "duration", requires: MILLISECONDS },
  retries: { kind: "number", requires: A_NUMBER },
  factor: { kind: "number", requires: A_NUMBER },
  output: { kind: "shape" },
  message: { kind: "text", requires: { type: () => STRING, words: "a string" } },
  data: { kind: "shape" },
} as const satisfies Record<string, SlotRow>;

export type SlotName = keyof typeof SLOT_TABLE;

export function slotRow(name: SlotName): SlotRow {
  return SLOT_TABLE[name];
}
