import { checkMatch, checkStopWhen } from "../rules/document.ts";
import { retiredKey } from "../rules/shared.ts";
import { criteria, effectLists, RUNTIME } from "./shared.ts";
import {
  choice,
  condition,
  either,
  integer,
  list,
  mapping,
  NEEDED,
  required,
  string,
  text,
  usualChoice,
} from "./terms.ts";

const STOP_CONDITION = condition("The condition that ends the Loop as done.", "stopWhen", { scope: "contract" });

const STOP_WHEN = either(
  STOP_CONDITION.doc,
  [
    STOP_CONDITION,
    mapping(
      '"stop_when"',
      "The condition, with what to do if it fails.",
      {
        expr: { ...STOP_CONDITION, ...required(), isNeeded: false, marksMapping: true },
        on_eval_error: choice("What follows if the condition fails. The default is exit.", "fail exit", {
          code: "eval_error_policy_invalid",
          typeCode: "eval_error_policy_invalid",
          ...NEEDED,
        }),
      },
      { otherKeys: "invalid_definition" },
    ),
  ],
  { slot: { surface: "condition", role: "stopWhen", longForm: "expr" }, scope: "contract", ...NEEDED },
);

const RUNTIME_RULE = mapping("a runtime rule", "A runtime for some tasks.", {
  match: mapping(
    '"match"',
    "The tasks that the rule is for.",
    { id: string("The task's id."), type: string("The task's type."), complexity: string("The task's complexity.") },
    { ...required("runtime_validation"), otherKeys: "runtime_validation", check: checkMatch },
  ),
  runtime: { ...RUNTIME, ...required("runtime_validation") },
});

export const CONTRACT = mapping(
  "the contract",
  "What the Loop is for, and when it ends.",
  {
    goal: text("What the Loop is to achieve."),
    definition_of_done: text("How to tell that it has."),
    constraints: list("Rules that the work must keep to.", text("One constraint."), NEEDED),
    boundaries: list("What the work must leave alone.", text("One boundary."), NEEDED),
    stop_when: STOP_WHEN,
    verification: criteria("The final checks.", true, { scope: "contract" }),
    iteration_cap: integer("The most generations, or 0 for no limit."),
    no_progress: mapping(
      '"no_progress"',
      "When the Loop counts as stalled.",
      { window: integer("How many generations may change nothing.") },
      { otherKeys: "unknown_parameter" },
    ),
    budget: mapping("the budget", "What a run may use.", {
      tokens: integer("The most tokens, or 0 for no limit."),
      wall_clock_sec: integer("The most seconds, or 0 for no limit."),
      on_exceeded: usualChoice("What follows when a limit is passed.", "halt escalate"),
    }),
    terminal_states: list(
      "The states in which a run may end.",
      choice("One state.", "done no-op blocked failed exhausted stalled canceled", { code: "unknown_terminal_state" }),
    ),
    runtime_defaults: mapping('"runtime_defaults"', "The runtimes of nodes that name none.", {
      worker: { ...RUNTIME, doc: "The runtime of the agents that work." },
      judge: { ...RUNTIME, doc: "The runtime of the agents that judge." },
    }),
    runtime_rules: list("Runtimes for particular tasks.", RUNTIME_RULE),
    ...effectLists({
      on_done: "the run ends as done",
      on_noop: "the run ends with nothing to do",
      on_blocked: "the run ends as blocked",
      on_failed: "the run fails",
      on_exhausted: "the run uses up its generations or budget",
      on_stalled: "the run makes no progress",
      on_canceled: "the run is canceled",
    }),
  },
  {
    scope: "narrative",
    ...NEEDED,
    refused: { model_defaults: retiredKey("model_defaults", "runtime_defaults") },
    check: checkStopWhen,
  },
);
