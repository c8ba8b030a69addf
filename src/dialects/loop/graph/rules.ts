// The faults that show only once the edges are known.

import type { YamlField } from "../../field.ts";
import * as messages from "../messages/graph.ts";
import type { Edge, LoopNode } from "../model.ts";
import { filled, mappingsIn } from "../read/fields.ts";
import type { Suggester } from "../suggester.ts";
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

export function checkRoutes(
  nodes: readonly LoopNode[],
  edges: readonly Edge[],
  topology: Topology,
  suggester: Suggester,
): void {
  // An edge with a bad end may be the one that a route names.
  if (edges.some((edge) => !edge.from)) return;
  const inDoubt = new Set(edges.filter((edge) => !edge.to).map((edge) => edge.from));
  for (const node of nodes) {
    if (node.kind !== "route" || inDoubt.has(node)) continue;
    checkTargets(node.field, new Set(topology.links.successors(node).flatMap(({ id }) => id ?? [])), suggester);
  }
}

function checkTargets(node: YamlField, targets: ReadonlySet<string>, suggester: Suggester): void {
  const routes = mappingsIn(node.given("routes"));
  const written = [...routes.map((route) => filled(route, "to")), filled(node, "default")];
  const names = [...targets];
  const named = new Set<string>();
  for (const field of written) {
    const id = field?.string();
    if (!field || id === undefined) continue;
    if (!targets.has(id)) field.report(messages.targetHasNoEdge(id, suggester.about(id, names, "its edges lead to")));
    else if (named.has(id)) field.report(messages.targetRepeated(id));
    else named.add(id);
  }
  // A target that is missing or wrong leaves an edge unnamed, and has been reported.
  const isIntact = routes.length > 0 && named.size === written.length;
  const unnamed = names.filter((id) => !named.has(id));
  if (isIntact && unnamed.length > 0) node.reportAtStart(messages.targetsUnnamed(unnamed));
}
