// The slot table: which fields are slots, on which surface and in which scope. Nothing else is a template.

import { cached } from "../../cached.ts";
import { inspectCriterion, inspectEffect, inspectTransformEntry } from "../read/entries.ts";
import type { KindName } from "./kinds.ts";
import { LITERAL, list, type MappingLayout, mapping, slot, tree } from "./layout.ts";

type Fields = MappingLayout["fields"];

const LOOSE = { isLoose: true };
const TEXT = slot("text");
const VALUES = tree("typed");
const EVENT_FILTER = slot("condition", { scope: "event", role: "eventFilter" });
const FAIL_ONLY_CONDITION = slot("condition", { role: "failOnly" });

const EFFECT = mapping({ emit: mapping({ payload: VALUES }), with: VALUES }, { inspect: inspectEffect });
export const EFFECTS = list(EFFECT, { scope: "effect" });
const EXPIRES = mapping({ escalate: EFFECTS }, LOOSE);

const CRITERION: Fields = {
  check: slot("text", { role: "check" }),
  contains: TEXT,
  agent: TEXT,
  rubric: TEXT,
  prompt: TEXT,
  tool: TEXT,
  inputs: VALUES,
};
const CHECKED_CRITERION = mapping(CRITERION, { inspect: inspectCriterion });

export const CONTRACT = mapping(
  {
    goal: TEXT,
    definition_of_done: TEXT,
    constraints: list(TEXT),
    boundaries: list(TEXT),
    stop_when: slot("condition", { scope: "contract", role: "stopWhen", longForm: "expr" }),
    verification: list(CHECKED_CRITERION, { scope: "contract" }),
    ...effectLists("on_done on_noop on_blocked on_failed on_exhausted on_stalled on_canceled"),
  },
  { scope: "narrative" },
);

export const START = mapping(
  { input_mapping: mapping({}, { rest: slot("typed", { role: "inputMapping", ...LOOSE }) }) },
  { scope: "mapping" },
);

const EVERY_NODE: Fields = {
  review: mapping({ when: FAIL_ONLY_CONDITION, prompt: TEXT, expires: EXPIRES }, LOOSE),
  harvest: mapping({ responder: TEXT, content_rule: TEXT }, LOOSE),
  on_error: mapping({ effects: EFFECTS }),
  ...effectLists("on_retry on_success on_pause on_timeout on_cancel on_quarantine"),
};

const TRANSFORM_ENTRY = mapping({ from: slot("path"), template: TEXT }, { inspect: inspectTransformEntry });

const OWN_FIELDS: Readonly<Record<KindName, Fields>> = {
  "run-agent": { params: mapping({ output_schema: LITERAL }, { rest: VALUES }) },
  goal: {
    params: mapping({ output_schema: LITERAL, judge: list(mapping(CRITERION, LOOSE), LOOSE) }, { rest: VALUES }),
  },
  "run-loop": { params: mapping({}, { rest: VALUES }) },
  transform: { params: mapping({ map: mapping({}, { rest: TRANSFORM_ENTRY }) }) },
  tool: { params: VALUES },
  "fan-out": {
    collection: slot("typed", { role: "collection" }),
    filter: slot("condition", { role: "laneFilter" }),
  },
  collect: {},
  branch: { condition: slot("condition") },
  route: { routes: list(mapping({ when: FAIL_ONLY_CONDITION })) },
  gate: { criteria: list(CHECKED_CRITERION), expires: EXPIRES },
  ask: { params: mapping({ prompt: slot("typed", LOOSE), context: VALUES, expires: EXPIRES }) },
  wait: {
    params: mapping({ until: slot("typed", LOOSE), event: mapping({ filter: EVENT_FILTER }, LOOSE), expires: EXPIRES }),
  },
  "sub-loop": {},
  input: {},
  "file-import": { pattern: TEXT },
  "watch-source": { watch: mapping({}, { rest: tree("text") }) },
  "watch-events": { events: list(mapping({ filter: EVENT_FILTER })) },
};

const nodeLayouts = new Map<KindName | undefined, MappingLayout>();

/** A node whose kind is faulty still has the fields that every node has. */
export function nodeLayout(kind: KindName | undefined): MappingLayout {
  return cached(nodeLayouts, kind, () => mapping({ ...EVERY_NODE, ...(kind && OWN_FIELDS[kind]) }, { scope: "node" }));
}

function effectLists(names: string): Fields {
  return Object.fromEntries(names.split(" ").map((name) => [name, EFFECTS]));
}
