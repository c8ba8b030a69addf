import { cached } from "../../dialects/cached.ts";
import { inputMasker } from "../../dialects/loop/host/redact.ts";
import type { Loop } from "../../dialects/loop/loop.ts";
import { Budget } from "../../source/budget.ts";
import type { Limits } from "../../source/limits.ts";
import type { Value } from "../../value/value.ts";
import type { Answers } from "../dry-run/answers.ts";
import { LoopWalk } from "../dry-run/loop-walk.ts";
import { blaming } from "../dry-run/messages.ts";
import { nodesOf, valueAt } from "../graph/loop-graph.ts";
import type { ScenarioOutcome } from "./outcome.ts";
import type { Scenario } from "./read.ts";

/** Walks one generation. Its output is each node's, by id. */
export function runLoop(loop: Loop, { input }: Scenario, answers: Answers, limits: Limits): ScenarioOutcome {
  // `effectiveInputs` refuses what is no object.
  const inputs = blaming(["input"], () => loop.effectiveInputs((input ?? {}) as object));
  const masker = inputMasker(inputs, new Budget(limits));
  const walk = new LoopWalk(loop, inputs, answers);
  const actions = new Map<string, Value[]>();
  for (const { node, action } of walk.steps()) if (action) cached(actions, node, () => []).push(action);
  return {
    status: walk.status,
    output: Object.fromEntries(walk.outputs),
    fault: walk.fault,
    ids: idsIn(loop.definition, ""),
    actionsOf: (id) => actions.get(id) ?? [],
    mask: (value) => masker.value(value, { budget: new Budget(limits) }),
  };
}

/** `holder` is the document, or the sub-loop whose id is `owner`. */
function idsIn(holder: Value, owner: string): string[] {
  const contract = owner ? `${owner}.contract` : "contract";
  const ids = nodesOf(valueAt(holder, owner ? "body" : "graph")).flatMap(({ id, kind, fields }) => {
    const full = owner ? `${owner}.body.nodes.${id}` : id;
    return kind === "sub-loop" ? [full, ...idsIn(fields, full)] : full;
  });
  return [...ids, contract, `${contract}.verification`, `${contract}.stop_when`];
}
