// The faults that show only once the edges are known.

import type { YamlField } from "../../field.ts";
import * as messages from "../messages/graph.ts";
import type { LoopNode } from "../model.ts";
import { filled, mappingsIn } from "../read/fields.ts";
import type { Topology } from "./topology.ts";

/** One missing edge cuts off all that follows it, so only the first node of such a part is reported. */
export function checkReachability({ unreachable, links }: Topology): void {
  for (const node of unreachable) {
    if (links.predecessors(node).length > 0) continue;
    node.field.reportAtStart(messages.unreachable(node, links.successors(node).length > 0));
  }
}

export function checkAliases(nodes: readonly LoopNode[], { fanOuts, firstEdgeOnCycle }: Topology): void {
  if (firstEdgeOnCycle) return;
  for (const node of nodes) {
    for (const { name, field, isFaulty } of node.fanOut?.aliases ?? []) {
      const outer = fanOuts.declaring(name, node);
      if (outer && !isFaulty) field.report(messages.aliasEnclosing(name, outer));
    }
  }
}

/** A route node must name each of its `targets` exactly once. */
export function checkTargets(node: YamlField, targets: ReadonlySet<string>): void {
  const routes = mappingsIn(node.given("routes"));
  const written = [...routes.map((route) => filled(route, "to")), filled(node, "default")];
  const named = new Set<string>();
  for (const field of written) {
    const id = field?.text;
    if (id === undefined || !targets.has(id)) continue;
    if (named.has(id)) field?.report(messages.targetRepeated(id));
    named.add(id);
  }
  // A missing or wrong target has been reported already, so the edge that it leaves unnamed is not reported too.
  const isIntact = routes.length > 0 && named.size === written.length;
  const unnamed = [...targets].filter((id) => !named.has(id));
  if (isIntact && unnamed.length > 0) node.reportAtStart(messages.targetsUnnamed(unnamed));
}
