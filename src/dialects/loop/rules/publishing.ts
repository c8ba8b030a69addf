// The rules that look at more than one mapping. Each other rule is a row of the layout, or the `check` of a row.

import type { Graph, LoopModel } from "../model.ts";
import type { Outputs } from "../scope/outputs.ts";
import { checkHarvest, checkNetworkTools, checkRuntimeReference } from "./actions.ts";
import { checkMetrics, checkVerdictPolicy } from "./gates.ts";
import { checkContinuousGoals } from "./goals.ts";
import { checkDeadline, warnOfDeadRoute } from "./lifecycle.ts";
import { checkOutput } from "./outputs.ts";

export function checkPublishing({ root, graph, nodes, inputs }: LoopModel, outputs: Outputs): void {
  for (const node of nodes) {
    const { field, kind } = node;
    if (!kind) continue;
    if (kind !== "goal") checkDeadline(field);
    if (kind === "run-agent" || kind === "goal") checkRuntimeReference(node, inputs);
    if (kind === "gate") checkVerdictPolicy(field);
    if (kind === "input") warnOfDeadRoute(field);
    if (node.nodeClass === "action") checkHarvest(node);
    checkOutput(node, outputs.ofNodes.get(node));
  }
  const graphs: Graph[] = [graph, ...nodes.flatMap(({ body }) => body ?? [])];
  for (const each of graphs) checkContinuousGoals(each);
  checkNetworkTools(root, nodes);
  checkMetrics([
    ...graphs.flatMap(({ contract }) => contract?.get("verification") ?? []),
    ...nodes.flatMap(({ kind, field }) => (kind === "gate" && field.get("criteria")) || []),
  ]);
}
