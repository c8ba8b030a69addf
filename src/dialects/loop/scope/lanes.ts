// The roots that a fan-out adds: `item`, `index`, `progress` and its aliases.

import type { Reached } from "../../../languages/path-scope.ts";
import { typePlace } from "../../../languages/type-place.ts";
import { arrayOf, INTEGER } from "../../../types/type.ts";
import type { LoopNode } from "../model.ts";
import type { LoopPart } from "../parts.ts";
import { isLaneRoot } from "../tables/roots.ts";
import { progressPlace } from "./nodes.ts";
import type { Outputs } from "./outputs.ts";
import type { Places } from "./places.ts";

/** The fan-out that gives a slot a lane root or an alias, if one does. */
export function providerOf(name: string, { scope, owner, slot }: LoopPart): LoopNode | undefined {
  const { node, graph } = owner;
  if (scope !== "node" || !node) return undefined;
  const { fanOuts } = graph.topology;
  const isOwn = name === "item" || name === "index" || node.fanOut?.aliases.some((alias) => alias.name === name);
  if (slot?.role === "laneFilter" && isOwn) return node;
  return fanOuts.declaring(name, node) ?? (isLaneRoot(name) ? fanOuts.nearest(node) : undefined);
}

/** Whether a root is `index` or an alias of it. */
export function isIndexRoot(name: string, reader: LoopPart): boolean {
  const aliases = providerOf(name, reader)?.fanOut?.aliases;
  return aliases !== undefined && (aliases.findLast((alias) => alias.name === name)?.of ?? name) === "index";
}

export function readLaneRoot(name: string, reader: LoopPart, places: Places, outputs: Outputs): Reached | undefined {
  const provider = providerOf(name, reader);
  if (!provider?.fanOut) return mayLackAnEdge(name, reader) ? places.reported : undefined;
  const alias = provider.fanOut.aliases.findLast((declared) => declared.name === name);
  if (alias?.isFaulty) return places.reported;
  const root = alias?.of ?? name;
  if (root === "index") return places.typed(INTEGER);
  if (root === "progress") return { place: progressPlace(places) };
  const element = outputs.elementOf(provider);
  // A filter sees the elements before they are batched.
  const isBatch = provider.fanOut.batchSize > 1 && provider !== reader.owner.node;
  return { place: typePlace(isBatch ? arrayOf(element) : element, places.budget, "open") };
}

/** Whether a fault of the edges, which has been reported, may be all that keeps a name from this slot. */
function mayLackAnEdge(name: string, { scope, owner: { node, graph } }: LoopPart): boolean {
  const { fanOuts } = graph.topology;
  if (scope !== "node" || !node || graph.topology.isPlaced(node)) return false;
  return isLaneRoot(name) ? fanOuts.all.length > 0 : fanOuts.hasAlias(name);
}
