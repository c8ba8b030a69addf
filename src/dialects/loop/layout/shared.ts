// The mappings that both the contract and the nodes have.

import { checkCriterion } from "../rules/gates.ts";
import { checkEffect, refuseTemplate, retiredKey } from "../rules/shared.ts";
import {
  choice,
  type LoopKeys,
  type LoopLayout,
  list,
  map,
  mapping,
  NEEDED,
  number,
  required,
  string,
  text,
  values,
} from "./terms.ts";

const EFFECT = mapping(
  "an effect",
  "An event to emit, or a tool to call.",
  {
    emit: mapping(
      '"emit"',
      "The event to publish.",
      {
        kind: string("The kind of the event.", { ...required("effect_shape_invalid"), ...NEEDED, marksMapping: true }),
        payload: values("What the event carries."),
      },
      NEEDED,
    ),
    tool: string("The id of the tool to call.", NEEDED),
    with: values("The tool's arguments."),
  },
  { exactlyOne: ["emit", "tool"], code: "effect_shape_invalid", ...NEEDED, check: checkEffect },
);

export function effects(doc: string): LoopLayout {
  return list(doc, EFFECT, { scope: "effect", ...NEEDED });
}

/** A list of effects for each key, which says when they happen. */
export function effectLists(occasions: Readonly<Record<string, string>>): LoopKeys {
  return Object.fromEntries(
    Object.entries(occasions).map(([key, when]) => [key, effects(`Effects for when ${when}.`)]),
  );
}

export const SPEEDS = ["normal", "fast"];

export const RUNTIME = mapping(
  "a runtime",
  "Which model works, and how.",
  {
    provider: string("The provider of the model.", { check: refuseTemplate }),
    model: string("The model.", { check: refuseTemplate }),
    reasoning: choice("How much the model reasons.", "none minimal low medium high xhigh max", {
      code: "runtime_validation",
    }),
    speed: string("How fast the model answers.", { values: SPEEDS, code: "runtime_validation" }),
    acp_options: list("Options for the provider.", map("One option.", undefined)),
  },
  { otherKeys: "runtime_validation" },
);

const METRIC = mapping("a metric", "Makes the criterion's score the one that generations compete on.", {
  direction: choice("Whether a higher or a lower score is better.", "maximize minimize", {
    ...required("metric_direction_invalid"),
    missingCode: "metric_direction_required",
  }),
  min_delta: number("The least change that counts as better.", { minimum: 0, code: "metric_min_delta_invalid" }),
});

/** A list of criteria. Those of a goal's judge are only passed on, so evaluation does not need their types. */
export function criteria(doc: string, isNeeded: boolean, more?: Parameters<typeof list>[2]): LoopLayout {
  const keys = {
    id: string("The criterion's name."),
    type: choice("Who or what decides.", "command agent-judge human extension", { isNeeded }),
    check: text("The shell command of a command criterion.", "check"),
    expect: string("What the command must do.", {
      code: "enum_mismatch",
      values: ["exit_zero", "exit_nonzero", "stdout_contains", "exit 0", "exit != 0"],
    }),
    contains: text("What the command must print."),
    agent: text("The agent that judges."),
    rubric: text("What the agent judges by."),
    prompt: text("What the agent or the person is asked."),
    runtime: RUNTIME,
    tool: text("The tool of an extension criterion."),
    inputs: values("The tool's arguments."),
    metric: METRIC,
  };
  const refused = { model: retiredKey("model", "runtime.model") };
  const criterion = mapping("a criterion", "One check.", keys, { isNeeded, refused, check: checkCriterion });
  return list(doc, criterion, { isNeeded, ...more });
}
