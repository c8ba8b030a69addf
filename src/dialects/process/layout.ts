// Every key of a process. A slot is evaluated in the phase of the action, output, case or rule that holds it.

import type { Problem } from "../../source/diagnostic.ts";
import { type Layout, layoutBuilders, type MappingLayout, type SettledLayout } from "../layout.ts";
import { FAULT_CODE } from "./literals/failure-codes.ts";
import { isTimeZone } from "./literals/time.ts";
import { badTimeZone, retiredKey } from "./read/messages.ts";
import * as kinds from "./slot-kinds.ts";

export interface ProcessTraits {
  readonly slot?: kinds.SlotRow;
}

export type ProcessLayout = Layout<ProcessTraits>;
export type ProcessMapping = MappingLayout<ProcessTraits>;

const { any, boolean, string, integer, number, list, either, mapping, map } = layoutBuilders<ProcessTraits>("error");

/** The YAML types that a slot of each kind may be written as. */
function typesOf(kind: kinds.SlotKind, doc: string, minimum?: number): ProcessLayout {
  if (kind === "shape") return any(doc);
  if (kind === "text") return string(doc);
  if (kind === "condition") return either(doc, [string(doc), boolean(doc), number(doc)], { wanted: "a string" });
  const wanted = { number: "a number", duration: "a duration", instant: "a time" }[kind];
  return either(doc, [string(doc), number(doc, { minimum })], { wanted });
}

function slot(
  doc: string,
  row: kinds.SlotRow,
  more?: { required?: boolean; example?: string; minimum?: number },
): ProcessLayout & { readonly slot: kinds.SlotRow } {
  return { ...typesOf(row.kind, doc, more?.minimum), required: more?.required, example: more?.example, slot: row };
}

function renamed(key: string, meant: string, help?: string): Record<string, Problem & { meant: string }> {
  return { [key]: { ...retiredKey(key, meant, help), meant } };
}

const DURATION = { kind: "duration", requires: kinds.MILLISECONDS } as const;
const COUNT = { kind: "number", requires: kinds.A_NUMBER } as const;
const PRINTED = { kind: "text", requires: kinds.PRINTABLE } as const;

const TIME_KEYS = {
  for: slot("How long to wait: a duration such as 30s, or milliseconds.", DURATION, { minimum: 0 }),
  until: slot("The moment to wait for.", { kind: "instant", requires: kinds.MILLISECONDS }, { minimum: 0 }),
  tz: string("The time zone of until: UTC, an offset or an IANA name.", {
    check: (zone) => isTimeZone(zone.text ?? "") || zone.report(badTimeZone(zone.text ?? "")),
  }),
};
const ONE_TIME = { exactlyOne: ["for", "until"] };

export const DEADLINE = mapping("a timeout", "A time limit as a duration or a moment.", TIME_KEYS, ONE_TIME);

const TIMEOUT = either(
  "How long the action may take.",
  [
    string("A duration such as 30s.", { slot: DURATION }),
    number("Milliseconds.", { slot: DURATION, minimum: 0 }),
    DEADLINE,
  ],
  { wanted: "a duration" },
);
const TIMEOUT_MS = renamed("timeout_ms", "timeout");

const ANSWER_KEYS = {
  result_schema: any("The schema of the answer, which types self.result."),
  raises: map("The fault codes that may come back.", any("The schema of the fault's data, or null for none."), {
    keysReferTo: "errorCode",
  }),
};

const INPUT_KEYS = {
  input: slot("What is sent.", { kind: "shape", declaredBy: "input_schema" }),
  input_schema: any("The schema that input must fit."),
};

const CHILD_KEYS = {
  name: string("The process to start.", { required: true, nonEmpty: true, refersTo: "child", example: "place-order" }),
  version: integer("The version of that process."),
  ...ANSWER_KEYS,
};

export const CHILD_ENTRY = mapping("an entry of children", "One child to start.", { ...INPUT_KEYS, ...CHILD_KEYS });

const ACTION_TYPE = string("What the action does.", {
  required: true,
  values: ["fetch", "external", "child", "child_list", "child_map", "delay"],
});

export const ACTIONS = {
  fetch: mapping(
    "a fetch action",
    "Sends an HTTP request.",
    {
      type: ACTION_TYPE,
      url: slot("Where to send the request.", PRINTED, { required: true, example: "https://api.example/orders" }),
      method: slot("The HTTP method. The default is POST.", PRINTED),
      headers: slot("The request's headers.", { kind: "shape", requires: kinds.HEADERS }),
      query: slot("The query's parameters.", { kind: "shape", requires: kinds.QUERY, declaredBy: "query_schema" }),
      body: slot("The request's body, sent as JSON.", { kind: "shape", declaredBy: "body_schema" }),
      accepted_status: slot("The statuses that count as success.", { kind: "shape", requires: kinds.STATUSES }),
      responses: map("The body to expect, by status.", any("The schema of the body, or null for none.")),
      timeout: TIMEOUT,
      body_schema: any("The schema that body must fit."),
      query_schema: any("The schema that query must fit."),
    },
    {
      refused: {
        ...TIMEOUT_MS,
        ...renamed("result_schema", "responses", "give the schema by status: responses: { 200: … }"),
      },
    },
  ),
  external: mapping(
    "an external action",
    "Waits for an answer from a worker or a person.",
    { type: ACTION_TYPE, ...INPUT_KEYS, ...ANSWER_KEYS, timeout: TIMEOUT },
    { refused: TIMEOUT_MS },
  ),
  child: mapping("a child action", "Runs another process.", { type: ACTION_TYPE, ...CHILD_ENTRY.keys }),
  child_list: mapping("a child_list action", "Runs a process once for each element of a list.", {
    type: ACTION_TYPE,
    over: slot(
      "The list of inputs.",
      { kind: "text", requires: kinds.AN_ARRAY, elementDeclaredBy: "input_schema" },
      { required: true, example: '"$: input.items"' },
    ),
    input_schema: any("The schema that each element must fit."),
    ...CHILD_KEYS,
  }),
  child_map: mapping("a child_map action", "Runs several processes side by side.", {
    type: ACTION_TYPE,
    children: map("The children, each under the key of its result.", CHILD_ENTRY, {
      required: true,
      nonEmpty: true,
      example: "{ usd: { name: fetch-rate } }",
    }),
  }),
  delay: mapping("a delay action", "Waits.", { type: ACTION_TYPE, ...TIME_KEYS }, ONE_TIME),
};

const ACTION: ProcessLayout = {
  type: "variants",
  doc: "What the task does. A task without one only computes and routes.",
  key: "type",
  variants: ACTIONS,
  otherwise: mapping("an action", "An action of no known type.", {
    ...Object.fromEntries(
      Object.values(ACTIONS).flatMap(({ keys }) => Object.entries(keys).map(([key, { doc }]) => [key, any(doc)])),
    ),
    type: ACTION_TYPE,
  }),
};

export const FAULT = mapping("a raise or panic", "Ends the process with a fault.", {
  code: string("The fault's code.", {
    required: true,
    pattern: FAULT_CODE,
    wanted: "a literal of lower-case letters, digits and _ that starts with a letter",
    example: "out_of_stock",
    declares: "errorCode",
  }),
  message: slot(
    "What went wrong, for people.",
    { kind: "text", requires: kinds.A_STRING },
    { required: true, example: "nothing is left" },
  ),
  data: slot("What the fault carries.", { kind: "shape" }),
});

function target(words: readonly string[]): SettledLayout<ProcessTraits> {
  return string(`Where to go on: ${words.join(", ")} or $<task id>.`, {
    values: words,
    takesOthers: true,
    refersTo: "task",
  });
}

const CLAUSE_KEYS = {
  case: slot("The condition under which this applies.", { kind: "condition" }),
  raise: { ...FAULT, doc: "Ends the process with a fault that a parent can catch." },
  panic: { ...FAULT, doc: "Ends the process with a fault that no parent can catch." },
};
export const ROUTE_KEYS = ["goto", "raise", "panic"] as const;

export const SWITCH_CASE = mapping(
  "a switch case",
  "One way to go on. The first whose case is true is taken.",
  { goto: target(["next", "end"]), ...CLAUSE_KEYS },
  { exactlyOne: ROUTE_KEYS },
);

export const BACKOFF = mapping(
  "a retry",
  "How often to try again, and after how long.",
  {
    retries: slot("How many tries follow the first.", COUNT),
    attempts: slot("Another spelling of retries.", COUNT),
    delay: slot("The wait before the first retry. The default is 1s.", DURATION),
    factor: slot("What each wait is multiplied by. The default is 2.", COUNT),
    max_delay: slot("The longest wait. The default is 5m.", DURATION),
  },
  { exactlyOne: ["retries", "attempts"] },
);

export const RULE = mapping(
  "an on_error rule",
  "What to do when the action fails. The first that matches applies.",
  {
    code: list(
      "The error codes that the rule matches. Without it, any.",
      string("A code, in which % stands for any text.", { nonEmpty: true, refersTo: "errorCode" }),
      { wanted: "a list, such as [http.404]" },
    ),
    retry: either("Tries the action again.", [integer("How many tries follow the first.", { minimum: 0 }), BACKOFF], {
      wanted: "a whole number, 0 or more, or a mapping such as { retries: 3 }",
    }),
    not_reached: boolean("Says that these codes prove that an only_once action did not take effect."),
    goto: target(["end"]),
    ...CLAUSE_KEYS,
  },
  { atMostOne: ROUTE_KEYS, refused: renamed("retries", "retry") },
);

const OUTPUT = { kind: "shape", declaredBy: "output_schema", mayBeNull: true } as const;
const OUTPUT_SCHEMA = any("The schema that output must fit, and the type that its readers see.");

export const TASK = mapping(
  "a task",
  "One step of the process.",
  {
    id: string("The task's name.", { required: true, nonEmpty: true, declares: "task", example: "charge" }),
    switch: either(
      "Where to go on once the task is done.",
      [target(["next", "end"]), list("Cases, tried in order.", SWITCH_CASE, { nonEmpty: true })],
      { required: true, wanted: "next, end, $<task id> or a list of cases", example: "next" },
    ),
    action: ACTION,
    output: slot("What the task publishes as outputs.<id>.", OUTPUT),
    output_schema: OUTPUT_SCHEMA,
    on_error: list("Rules for when the action fails, tried in order.", RULE),
    timeout: TIMEOUT,
    only_once: boolean("The action must never take effect twice."),
  },
  { refused: TIMEOUT_MS },
);

export const TASKS = list("The tasks. The first is where a run starts.", TASK, {
  required: true,
  nonEmpty: true,
  namedBy: "id",
  example: "[{ id: start, switch: end }]",
});

export const PROCESS = mapping("a process", "A genroc process definition.", {
  name: string("The process's name.", { required: true, nonEmpty: true, declares: "child", example: "place-order" }),
  tasks: TASKS,
  input_schema: any("The schema of the input, which types input."),
  config_schema: any("The variables that are read from the environment, which types config."),
  $defs: any("Schemas that the others can name with $ref."),
  output: slot("What a run gives when it ends.", OUTPUT),
  output_schema: OUTPUT_SCHEMA,
});
