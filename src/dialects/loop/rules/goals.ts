import type { Problem } from "../../../source/diagnostic.ts";
import { quote } from "../../../source/names.ts";
import { getOwn } from "../../../value/kind.ts";
import type { YamlField } from "../../field.ts";
import type { Graph } from "../model.ts";
import { countOf, filled, mappingsIn } from "../read/fields.ts";
import { unpublishable } from "./shared.ts";

/** A judge of each type needs one of these keys. */
const JUDGES_BY: Readonly<Record<string, readonly string[]>> = {
  command: ["check"],
  "agent-judge": ["rubric", "prompt"],
  extension: ["tool"],
};

export function goalRetryProblem(key: string): Problem {
  return unpublishable("retry_on_goal_node", `a goal cannot have ${quote(key)}`, "limit it with params.max_turns");
}

export function checkJudges(judges: YamlField): void {
  const ids = new Set<string>();
  for (const judge of mappingsIn(judges)) {
    const [id = "", type = ""] = [filled(judge, "id")?.text, judge.get("type")?.text];
    const keys = getOwn(JUDGES_BY, type);
    if (type === "human") {
      const help = "put a gate or an ask after the goal";
      judge.reportAtStart(unpublishable("goal_human_judge_unsupported", "a person cannot judge a goal", help));
    } else if (id === "" || type === "" || ids.has(id)) {
      judge.reportAtStart(
        unpublishable("goal_judge_required", 'each judge of a goal needs a "type", and an "id" of its own'),
      );
    } else if (keys && !keys.some((key) => filled(judge, key))) {
      const message = `a judge of type ${type} needs ${keys.map(quote).join(" or ")}`;
      judge.reportAtStart(unpublishable("goal_judge_required", message));
    }
    ids.add(id);
  }
}

export function checkGoalOutput(schema: YamlField): void {
  const status = (schema.get("properties") ?? schema).get("status");
  const choices = status?.get("enum")?.items() ?? [];
  if (choices.some(({ text }) => text === "blocked")) return;
  const message = "a goal's answer must be able to say that it is blocked";
  const help = "declare status: { enum: [complete, blocked] }";
  schema.reportAtKey(unpublishable("goal_output_status_missing_blocked", message, help));
}

export function checkGoalSession(session: YamlField): void {
  const mode = filled(session, "mode");
  if (isIsolated(session) ? !mode && !filled(session, "handle") : mode?.text === "continuous") return;
  const message = "a goal's session is either continuous or isolated";
  const help = "write { mode: continuous }, with a handle if you like, or only { isolated: true }";
  session.reportAtKey(unpublishable("session_spec_ambiguous", message, help));
}

function isIsolated(session: YamlField | undefined): boolean {
  return session?.get("isolated")?.value() === true;
}

/** A goal that is not isolated keeps one session, which nothing else may use. */
export function checkContinuousGoals({ nodes, topology }: Graph): void {
  const goals = nodes.filter(({ kind }) => kind === "goal");
  if (goals.length === 0) return;
  const isInParallel = topology.fanOuts.insideAny(({ field }) => (countOf(field.get("max_parallel")) ?? 0) > 1);
  const handles = new Set<string | undefined>();
  for (const goal of goals) {
    const { field, id } = goal;
    const session = field.given("session");
    checkFreshSession(field.given("retry"), !isIsolated(session));
    if (isIsolated(session)) continue;
    if (isInParallel(goal)) {
      const message = "a continuous goal cannot run in lanes that run at once";
      const help = "give it session: { isolated: true }, or give the fan-out max_parallel: 1";
      field.reportAtStart(unpublishable("continuous_forbids_parallel", message, help));
    }
    const handle = filled(session, "handle")?.text ?? id;
    if (handles.has(handle) && topology.isSound) {
      const message = `an earlier goal has the session handle ${quote(handle ?? "")}`;
      field.reportAtStart(unpublishable("continuous_handle_reused", message, "give each goal a handle of its own"));
    }
    handles.add(handle);
  }
}

function checkFreshSession(retry: YamlField | undefined, isContinuous: boolean): void {
  const onFailure = filled(retry, "on_failure");
  if (onFailure?.text === "fresh_session" && isContinuous && (countOf(retry?.get("max_attempts")) ?? 0) >= 2) return;
  const message = "on_failure can only be fresh_session, in a continuous goal with max_attempts of 2 or more";
  onFailure?.report(unpublishable("retry_fresh_session_requires_continuous", message));
}
