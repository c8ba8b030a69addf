// What a condition costs in CompozyOS, whose limit is 10,000.

import { childrenOf } from "../../../ir/children.ts";
import type { Node } from "../../../ir/nodes.ts";
import type { CostTable } from "../../../ir/weight.ts";
import { type CelTree, subtreesOf } from "../../../languages/cel/tree.ts";

const LIST_COST = 10;
const MAP_COST = 30;
/** For each turn of a macro, besides its body. */
const TURN_COSTS = { all: 3, exists: 4, existsOne: 2, filter: 13, map: 12 };

/** No work costs more than this many times what it does in slotwise's own table. */
export const MOST_TIMES_OWN_COST = MAP_COST;

/** For a run. */
export const COMPOZY_COSTS: CostTable = {
  fixed: fixedCost,
  turn: ({ op }) => (op === "all" || op === "exists" ? TURN_COSTS[op] : 0),
  kept: (macro) => (macro.op === "collect" ? TURN_COSTS[macro.transform ? "map" : "filter"] : TURN_COSTS.existsOne),
  member: 0,
};

function fixedCost(node: Node): number {
  if (isLiteral(node)) return 0;
  const ofChildren = (): number => sum(childrenOf(node).map((child) => fixedCost(child as Node)));
  switch (node.op) {
    case "context":
    case "celUnknown":
    case "asInt":
    case "celResult":
      return ofChildren();
    case "celAnd":
    case "celOr":
      return fixedCost(node.left);
    case "celChoose":
      return fixedCost(node.test);
    case "all":
    case "exists":
    case "existsOne":
    case "collect":
      return 1 + fixedCost(node.source);
    case "celOperator":
      return (node.name === "in" && node.args[1].op === "celList" && isLiteral(node.args[1]) ? 0 : 1) + ofChildren();
    default:
      return (node.op === "celList" ? LIST_COST : node.op === "celMap" ? MAP_COST : 1) + ofChildren();
  }
}

function isLiteral(node: Node): boolean {
  if (node.op === "celList") return node.items.every(isLiteral);
  return node.op === "celMap"
    ? node.entries.flat().every(isLiteral)
    : node.op === "constant" || node.op === "celLiteral";
}

/** For lint: with no short-circuit and every element kept, taking a literal list at its length and any other as one element. */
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
