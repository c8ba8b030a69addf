// What a condition costs in CompozyOS, whose limit is 10,000.

import { type CelTree, subtreesOf } from "../../../languages/cel/tree.ts";

const LIST_COST = 10;
const MAP_COST = 30;
/** For each turn of a macro, besides its body. */
const TURN_COSTS = { all: 3, exists: 4, existsOne: 2, filter: 13, map: 12 };

/** With no short-circuit and every element kept, taking a literal list at its length and any other as one element. */
export function estimatedCost(tree: CelTree): number {
  if (isConstant(tree)) return 0;
  if (tree.kind === "has") return estimatedCost(tree.path);
  const costs = subtreesOf(tree).map(estimatedCost);
  if (!("source" in tree)) return ownCost(tree) + sum(costs);
  const turns = lengthOf(tree.source);
  const turn = TURN_COSTS[tree.kind !== "collect" ? tree.kind : tree.transform ? "map" : "filter"];
  // An empty list must not multiply a cost that has grown to infinity.
  return 1 + costs[0] + (turns === 0 ? 0 : turns * (turn + sum(costs.slice(1))));
}

function ownCost(tree: CelTree): number {
  if (tree.kind === "and" || tree.kind === "or" || tree.kind === "choose") return 0;
  if (tree.kind === "call" && tree.name === "in" && tree.args[1].kind === "list" && isConstant(tree.args[1])) return 0;
  return tree.kind === "list" ? LIST_COST : tree.kind === "map" ? MAP_COST : 1;
}

function isConstant(tree: CelTree): boolean {
  if (tree.kind === "list" || tree.kind === "map") return subtreesOf(tree).every(isConstant);
  return tree.kind === "constant" || tree.kind === "literal";
}

function lengthOf(tree: CelTree): number {
  if (tree.kind === "list") return tree.items.length;
  return tree.kind === "map" ? tree.entries.length : 1;
}

function sum(costs: readonly number[]): number {
  return costs.reduce((total, cost) => total + cost, 0);
}
