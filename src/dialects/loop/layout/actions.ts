// The keys of each kind of action.

import { checkEnvironment, ENVIRONMENT_MODES } from "../rules/actions.ts";
import { checkGoalOutput, checkGoalSession, checkJudges, goalRetryProblem } from "../rules/goals.ts";
import { retiredKey, unpublishable } from "../rules/shared.ts";
import { checkTransformEntry, sourceOfEntry } from "../rules/transform.ts";
import { RETRY, SESSION } from "./lifecycle.ts";
import { criteria, RUNTIME } from "./shared.ts";
import {
  any,
  choice,
  either,
  integer,
  type LoopKeys,
  type LoopMapping,
  map,
  mapping,
  NEEDED,
  required,
  string,
  strings,
  text,
  VALUES,
  values,
} from "./terms.ts";

const RETIRED_PARAMS = {
  model: retiredKey("model", "runtime.model"),
  cwd: unpublishable(
    "environment_cwd_removed",
    '"cwd" has been removed',
    "write environment: { mode: directory, directory }",
  ),
};

export const REFUSED_PARAMS = {
  ...RETIRED_PARAMS,
  environment: unpublishable(
    "environment_unsupported",
    'only run-agent and goal nodes have an "environment"',
    "remove it",
  ),
};

/** Params in which every string is a slot, whatever its key, except under the `others`. */
function params(kind: string, evaluated: LoopKeys, others: LoopKeys, more: Partial<LoopMapping>): LoopMapping {
  const slots = Object.fromEntries(Object.entries(evaluated).map(([key, row]) => [key, { ...row, slot: VALUES }]));
  const rest = any("A further parameter.", { slot: VALUES });
  return mapping(`a ${kind} node's "params"`, "What the action is given.", { ...slots, ...others }, { rest, ...more });
}

const NAMES_ITS_WORK = { ...required("unresolvable_path"), ...NEEDED };

const AGENT_KEYS = {
  runtime: either("Which model works: a mapping, or a reference to a runtime input.", [string("An input."), RUNTIME]),
  environment: mapping(
    "an environment",
    "Where the agent works.",
    {
      mode: string("The kind of place.", { values: ENVIRONMENT_MODES, takesOthers: true }),
      worktree_ref: string("The worktree, for the mode worktree."),
      directory: string("The folder, for the mode directory."),
    },
    { check: checkEnvironment },
  ),
};

export const RUN_AGENT: LoopKeys = {
  params: params(
    "run-agent",
    {
      agent: string("The agent that works.", NAMES_ITS_WORK),
      prompt: string("What the agent is asked to do.", NAMES_ITS_WORK),
      ...AGENT_KEYS,
      allowed_tools: strings("The tools that the agent may use."),
      max_turns: integer("The most turns that the agent may take."),
    },
    { output_schema: map("The schema of the agent's answer.", undefined, NEEDED) },
    { ...NAMES_ITS_WORK, refused: RETIRED_PARAMS },
  ),
};

export const GOAL: LoopKeys = {
  params: params(
    "goal",
    {
      agent: string("The agent that works."),
      objective: string("What the agent is to achieve.", required("goal_objective_required")),
      max_turns: integer("The most turns that it may take.", { ...required("goal_max_turns_required"), minimum: 1 }),
      on_exhausted: choice("What follows the last turn.", "halt escalate", { code: "goal_on_exhausted_invalid" }),
      ...AGENT_KEYS,
    },
    {
      judge: criteria("The checks that say when the objective is met.", false, {
        ...required("goal_judge_required"),
        check: checkJudges,
      }),
      output_schema: map("The schema of the agent's answer, whose status must be able to say blocked.", undefined, {
        ...required("goal_output_status_missing_blocked"),
        check: checkGoalOutput,
      }),
    },
    { ...required("goal_objective_required"), refused: RETIRED_PARAMS },
  ),
  session: {
    ...SESSION,
    keys: { ...SESSION.keys, mode: { ...SESSION.keys.mode, takesOthers: true } },
    check: checkGoalSession,
  },
  retry: mapping(
    "a goal's retry",
    RETRY.doc,
    {
      max_attempts: RETRY.keys.max_attempts,
      on_failure: { ...RETRY.keys.on_failure, takesOthers: true },
      non_retryable: {
        ...strings("Must be empty in a goal."),
        check: (classes) => classes.isEmpty || classes.reportAtKey(goalRetryProblem("non_retryable")),
      },
    },
    {
      refused: {
        backoff: goalRetryProblem("backoff"),
        max: unpublishable("retry_max_unsupported", 'a retry has no key "max"', "write max_attempts"),
      },
    },
  ),
};

export const RUN_LOOP: LoopKeys = {
  params: params(
    "run-loop",
    {
      loop: string("The Loop to run.", { ...NAMES_ITS_WORK, refersTo: "child" }),
      inputs: map("The child's inputs.", undefined),
      mode: choice("Whether to wait for the child.", "await detach", { code: "unresolvable_path" }),
      config_overrides: map("Settings for the child's run.", undefined),
    },
    {},
    { ...NAMES_ITS_WORK, refused: REFUSED_PARAMS },
  ),
  on_parent_close: choice("What happens to the child when this run ends.", "terminate cancel abandon", {
    code: "parent_close_invalid",
  }),
};

const TRANSFORM_ENTRY = mapping(
  "an entry of a transform",
  "One field of the output. The first of its three keys that is given counts.",
  {
    from: string("A path to copy, without braces.", { slot: { surface: "path" }, ...NEEDED }),
    template: text("Text to render.", undefined, { isNeeded: false }),
    value: any("A literal value, which is never evaluated."),
  },
  { ...NEEDED, chosenKey: sourceOfEntry, check: checkTransformEntry },
);

export const TRANSFORM: LoopKeys = {
  params: mapping(
    'a transform node\'s "params"',
    "What the action is given.",
    { map: map("The fields of the output.", TRANSFORM_ENTRY, NAMES_ITS_WORK) },
    { ...NAMES_ITS_WORK, refused: REFUSED_PARAMS },
  ),
};

export const TOOL: LoopKeys = { params: values("The tool's arguments.", { refused: REFUSED_PARAMS }) };
