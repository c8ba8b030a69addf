import type { CelTree } from "../../../languages/cel/tree.ts";
import type { Place } from "../../../languages/path-scope.ts";
import type { Fault } from "../../../source/diagnostic.ts";
import { tooCostly } from "../messages/conditions.ts";
import type { LoopPart } from "../parts.ts";
import { isIndexRoot } from "../scope/lanes.ts";
import { estimatedCost } from "./cel-cost.ts";
import { ReadChecker } from "./cel-reads.ts";
import { StandardChecker } from "./cel-types.ts";

/** What CompozyOS makes of a condition that has no fault in slotwise. */
export function publishingFaults(tree: CelTree, reader: LoopPart, scope: Place, maxCost: number): Fault[] {
  const isCounter = (root: string): boolean => root === "generation" || isIndexRoot(root, reader);
  const types = new StandardChecker(isCounter);
  types.checkCondition(tree);
  const reads = new ReadChecker(scope, isCounter, types.numbers);
  reads.visit(tree);
  const cost = estimatedCost(tree) > maxCost ? [tooCostly(tree.span, maxCost)] : [];
  return [...types.faults, ...reads.faults, ...cost];
}
