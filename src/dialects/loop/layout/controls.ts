// The keys of each kind of control and source.

import { checkStrategy, STRATEGY_KINDS } from "../rules/fan-outs.ts";
import { APPROVAL_ACTIONS, checkOutcome, OUTCOME_ACTIONS } from "../rules/gates.ts";
import { checkSubscription } from "../rules/shared.ts";
import { eventKinds } from "../tables/event-kinds.ts";
import { REFUSED_PARAMS } from "./actions.ts";
import { EXPIRES, RESPONDERS } from "./lifecycle.ts";
import { criteria } from "./shared.ts";
import {
  choice,
  condition,
  duration,
  either,
  integer,
  type LoopKeys,
  type LoopLayout,
  list,
  map,
  mapping,
  NEEDED,
  required,
  string,
  successor,
  text,
  usualChoice,
  values,
} from "./terms.ts";

const BAD_STRATEGY = "strategy_threshold_invalid";
const STRATEGY_KIND = string("When the lanes count as done.", { values: STRATEGY_KINDS, code: BAD_STRATEGY });

const THRESHOLD = either(
  "How many lanes must succeed under best_effort.",
  [
    string("A share of the lanes.", { pattern: /^0*(?:100|[1-9]\d?)%$/, wanted: "1% to 100%", code: BAD_STRATEGY }),
    mapping(
      "a threshold",
      "A number of lanes.",
      { count: integer("How many.", { ...required(BAD_STRATEGY), typeCode: BAD_STRATEGY, minimum: 1 }) },
      { otherKeys: BAD_STRATEGY },
    ),
  ],
  { typeCode: BAD_STRATEGY, wanted: "a share such as 75%, or { count: 3 }" },
);

const STRATEGY = mapping(
  "a strategy",
  STRATEGY_KIND.doc,
  {
    kind: { ...STRATEGY_KIND, required: true },
    threshold: THRESHOLD,
    missing: choice("Says that lanes may be left unfinished.", "acceptable", { code: BAD_STRATEGY }),
  },
  { otherKeys: BAD_STRATEGY, reportsAtKey: true, check: checkStrategy },
);

const BOUNDS_IT = { ...required("fan_out_unbounded"), ...NEEDED };

export const FAN_OUT: LoopKeys = {
  collection: string("The list that gives the lanes.", {
    ...BOUNDS_IT,
    slot: { surface: "typed", role: "collection" },
    example: '"{{ .nodes.scan.output.files }}"',
  }),
  max_fan_out: integer("The most lanes that may open.", { ...BOUNDS_IT, minimum: 1 }),
  batch_size: integer("How many elements each lane gets. The default is 1.", { ...NEEDED, minimum: 0 }),
  max_parallel: integer("The most lanes that run at once."),
  filter: condition("The condition that an element must meet.", "laneFilter"),
  bind_as: string("A further name for item.", NEEDED),
  index_as: string("A further name for index.", NEEDED),
  strategy: either(STRATEGY.doc, [{ ...STRATEGY_KIND, check: checkStrategy }, STRATEGY], { typeCode: BAD_STRATEGY }),
};

const DECIDES = { ...required("condition_not_bool"), example: "generation >= 3" };

export const BRANCH: LoopKeys = { condition: condition("The condition to go on under.", undefined, DECIDES) };

export const ROUTE: LoopKeys = {
  routes: list(
    "The ways to go on. The first whose condition is true is taken.",
    mapping(
      "a route",
      "One way to go on.",
      {
        when: condition("The condition for this way.", "failOnly", DECIDES),
        to: successor("The node that it leads to.", "route_target_invalid", { required: true, ...NEEDED }),
      },
      NEEDED,
    ),
    { ...required("route_target_invalid"), ...NEEDED, example: "[{ when: generation >= 3, to: finish }]" },
  ),
  default: successor("The node that follows when no condition is true.", "route_target_invalid", {
    required: true,
    missingCode: "route_default_missing",
    ...NEEDED,
  }),
};

const BAD_OUTCOME = "route_mapping_invalid";

function outcome(when: string): LoopLayout {
  const doc = `What follows when ${when}.`;
  const route = successor("The node to go on with.", "route_target_invalid", {
    required: true,
    missingCode: BAD_OUTCOME,
    typeCode: BAD_OUTCOME,
  });
  const options = [
    string(doc, { values: OUTCOME_ACTIONS, takesOthers: true, check: checkOutcome }),
    mapping("an outcome", doc, { route }, { otherKeys: BAD_OUTCOME, reportsAtKey: true }),
  ];
  return either(doc, options, { typeCode: BAD_OUTCOME });
}

export const GATE: LoopKeys = {
  criteria: criteria("The checks that decide the verdict.", true),
  verdict_policy: usualChoice("How often the gate judges.", "fixed_passes revise_until_clean"),
  max_revisions: integer("The most revisions.", { maximum: 64, code: "gate_max_revisions_ceiling_exceeded" }),
  on_result: mapping(
    '"on_result"',
    "What follows each verdict.",
    {
      pass: outcome("the gate passes"),
      fail: outcome("the gate fails"),
      blocked: outcome("the gate is blocked"),
      error: outcome("a check cannot run"),
      timeout: outcome("a check times out"),
      invalid_output: outcome("a judge's answer is malformed"),
      approval: string("What follows when a person must approve.", {
        values: APPROVAL_ACTIONS,
        takesOthers: true,
        typeCode: BAD_OUTCOME,
        check: checkOutcome,
      }),
    },
    { otherKeys: BAD_OUTCOME },
  ),
  expires: EXPIRES,
};

const BAD_WAIT = "wait_shape_invalid";
const WAIT_PARAMS = { ...required(BAD_WAIT), otherKeys: BAD_WAIT, refused: REFUSED_PARAMS } as const;

export const ASK: LoopKeys = {
  params: mapping(
    'an ask node\'s "params"',
    "The question.",
    {
      prompt: string("What is asked.", { slot: { surface: "typed" }, ...required(BAD_WAIT) }),
      expect: map("The schema of the answer.", undefined, required("ask_expect_required")),
      context: values("What is shown beside the question."),
      responders: RESPONDERS,
      expires: EXPIRES,
    },
    WAIT_PARAMS,
  ),
};

const EVENT_FILTER = condition("The condition that the event must meet.", "eventFilter", { scope: "event" });
const EVENT_KIND = string("The kind of event.", { values: eventKinds(), ...required("watch_events_kind_unknown") });

export const WAIT: LoopKeys = {
  params: mapping(
    'a wait node\'s "params"',
    "What to wait for: exactly one of for, until and event.",
    {
      for: duration("How long to wait."),
      until: string("The timestamp to wait for.", { slot: { surface: "typed" } }),
      event: mapping("an event", "The event to wait for.", {
        kind: { ...EVENT_KIND, missingCode: BAD_WAIT },
        filter: EVENT_FILTER,
      }),
      expect: map("The schema of what resumes the node.", undefined),
      ahead_arrival: choice("What happens to an event that comes early.", "consume_on_entry reject", {
        code: BAD_WAIT,
      }),
      expires: EXPIRES,
    },
    { ...WAIT_PARAMS, exactlyOne: ["for", "until", "event"], example: "{ for: 10m }" },
  ),
};

export const INPUT: LoopKeys = {
  input_ref: string("The input to give.", { ...required("unknown_reference"), ...NEEDED, refersTo: "input" }),
};

export const FILE_IMPORT: LoopKeys = {
  pattern: text("The files to read.", undefined, required("unresolvable_path")),
  parse: choice("How each file is read.", "json text", required("file_import_parse_required")),
};

const NAMES_WATCH = { ...required("watch_kind_required"), typeCode: "watch_kind_required" } as const;

export const WATCH_SOURCE: LoopKeys = {
  watch: mapping(
    '"watch"',
    "What to watch. Its other keys depend on its kind.",
    { kind: string("The kind of watcher.", NAMES_WATCH) },
    {
      ...required(NAMES_WATCH.code),
      otherKeys: "nothing",
      reportsAtKey: true,
      slot: { surface: "text", isTree: true },
    },
  ),
};

export const WATCH_EVENTS: LoopKeys = {
  events: list(
    "The events that wake the node.",
    mapping(
      "a subscription",
      "One kind of event.",
      { kind: { ...EVENT_KIND, ...NEEDED, marksMapping: true }, filter: EVENT_FILTER },
      { ...NEEDED, check: checkSubscription },
    ),
    { ...required("watch_events_subscription_required"), ...NEEDED, example: "[{ kind: task.run.failed }]" },
  ),
};
