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
  /** The way out for a value of another type. */
  readonly help: string;
}

export interface SlotRow {
  readonly kind: SlotKind;
  /** Absent when anything will do, and for a condition, which is always a boolean. */
  readonly requires?: Requirement;
}

const scalar = (): Type => unionOf([STRING, NUMBER, BOOLEAN]);

function query(): Type {
  const value = unionOf([scalar(), NULL]);
  return mapOf(unionOf([value, arrayOf(value)]));
}

const AS_TEXT = 'to get a string, put a literal in quotes, or write "${…}" in place of "$: …"';
const A_FIELD = "read one field of it, or declare its type";

const PRINTABLE: Requirement = { type: scalar, words: "a string, a number or a boolean", help: A_FIELD };
const A_STRING: Requirement = { type: () => STRING, words: "a string", help: AS_TEXT };
const HEADERS: Requirement = { type: () => mapOf(STRING), words: "an object of strings", help: AS_TEXT };
const QUERY: Requirement = { type: query, words: "an object of scalars, nulls or arrays of those", help: A_FIELD };
const STATUSES: Requirement = {
  type: () => arrayOf(STRING),
  words: "an array of strings",
  help: 'write it like ["200", "4xx"]',
};
const AN_ARRAY: Requirement = { type: () => arrayOf(), words: "an array", help: 'write it like "$: input.items"' };
const A_NUMBER: Requirement = {
  type: () => NUMBER,
  words: "a number",
  help: 'compute one, as in "$: input.tries + 1"',
};
const MILLISECONDS: Requirement = {
  type: () => NUMBER,
  words: "a number of milliseconds",
  help: 'compute them, as in "$: input.seconds * 1000"; a duration such as 30s can only be a literal',
};

/** Every slot of a process, by its key. Its phase is that of the action, output, case or rule that holds it. */
const SLOT_TABLE = {
  url: { kind: "text", requires: PRINTABLE },
  method: { kind: "text", requires: PRINTABLE },
  headers: { kind: "shape", requires: HEADERS },
  query: { kind: "shape", requires: QUERY },
  accepted_status: { kind: "shape", requires: STATUSES },
  body: { kind: "shape" },
  input: { kind: "shape" },
  over: { kind: "text", requires: AN_ARRAY },
  for: { kind: "duration", requires: MILLISECONDS },
  until: { kind: "instant", requires: MILLISECONDS },
  timeout: { kind: "duration", requires: MILLISECONDS },
  case: { kind: "condition" },
  delay: { kind: "duration", requires: MILLISECONDS },
  max_delay: { kind: "duration", requires: MILLISECONDS },
  retries: { kind: "number", requires: A_NUMBER },
  factor: { kind: "number", requires: A_NUMBER },
  output: { kind: "shape" },
  message: { kind: "text", requires: A_STRING },
  data: { kind: "shape" },
} as const satisfies Record<string, SlotRow>;

export type SlotName = keyof typeof SLOT_TABLE;

export function slotRow(name: SlotName): SlotRow {
  return SLOT_TABLE[name];
}
