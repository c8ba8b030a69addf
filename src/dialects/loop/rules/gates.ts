import { hasUncheckedPart } from "../../../document/convert.ts";
import { quote, suggestName } from "../../../source/names.ts";
import type { YamlField } from "../../field.ts";
import { unpublishable } from "./shared.ts";

export const OUTCOME_ACTIONS = ["continue", "revise", "next_generation", "halt", "escalate"];
export const APPROVAL_ACTIONS = ["escalate", "halt"];

export function checkCriterion(criterion: YamlField): void {
  if (criterion.get("type")?.text !== "human") return;
  const message = "a person gives no score, so a human criterion cannot have a metric";
  criterion.given("metric")?.reportAtKey(unpublishable("metric_machine_criterion_required", message, "remove it"));
}

export function checkOutcome(outcome: YamlField): void {
  const { text = "", entry } = outcome;
  const actions = entry?.key === "approval" ? APPROVAL_ACTIONS : OUTCOME_ACTIONS;
  if (text === "branch") {
    outcome.report(
      unpublishable("route_action_removed", "the action branch has been removed", "write { route: <node> }"),
    );
  } else if (!actions.includes(text)) {
    const { help: choices, meant } = suggestName(text, actions, "the actions are");
    const help = `${choices}${actions === OUTCOME_ACTIONS ? ", or { route: <node> }" : ""}`;
    outcome.report({
      ...unpublishable("route_mapping_invalid", `${quote(text)} cannot follow ${entry?.key}`, help),
      meant,
    });
  }
}

export function checkVerdictPolicy(gate: YamlField): void {
  const policy = gate.get("verdict_policy");
  const isJudge = (criterion: YamlField): boolean =>
    ["agent-judge", "human"].includes(criterion.get("type")?.text ?? "");
  if (policy?.text !== "revise_until_clean" || gate.get("criteria")?.items().some(isJudge)) return;
  if (hasUncheckedPart(gate.node)) return;
  const message = "revise_until_clean needs an agent-judge or human criterion";
  policy.report(unpublishable("verdict_policy_requires_judge", message, "add one, or write fixed_passes"));
}

/** Takes every list of criteria in a file. */
export function checkMetrics(lists: readonly YamlField[]): void {
  const criteria = lists.flatMap((list) => list.items()).filter((criterion) => criterion.get("type")?.text !== "human");
  const metrics = criteria.flatMap((criterion) => criterion.given("metric") ?? []);
  for (const metric of metrics.sort((one, other) => startOf(one) - startOf(other)).slice(1)) {
    metric.reportAtKey(unpublishable("metric_single", "a Loop can have only one metric", "keep the one that matters"));
  }
}

function startOf({ entry, node }: YamlField): number {
  return (entry?.keySpan ?? node.span).start;
}
