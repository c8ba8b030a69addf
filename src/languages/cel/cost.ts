import { type CelTree, subtreesOf } from "./tree.ts";

/** The cost with no short-circuit, taking a literal list at its length and any other as one element. */
export function staticCost(tree: CelTree): number {
  if (tree.kind === "constant" || tree.kind === "literal") return 0;
  if (tree.kind === "has" && tree.path.kind === "root") return 1;
  const costs = subtreesOf(tree).map(staticCost);
  if ("source" in tree) {
    const turns = lengthOf(tree.source);
    // An empty list must not multiply a cost that has grown to infinity.
    return 1 + costs[0] + (turns === 0 ? 0 : turns * (1 + sum(costs.slice(1))));
  }
  return 1 + sum(costs) + (tree.kind === "call" && tree.name === "in" ? lengthOf(tree.args[1]) : 0);
}

function lengthOf(tree: CelTree): number {
  if (tree.kind === "list") return tree.items.length;
  return tree.kind === "map" ? tree.entries.length : 1;
}

function sum(costs: readonly number[]): number {
  return costs.reduce((total, cost) => total + cost, 0);
}
