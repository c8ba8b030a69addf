// The fixed part of the two budgets. Both engines take it from here, so they charge alike.

import {
  CONTAINER_STEPS,
  DIVISION_STEPS,
  MEMBER_BUILD_STEPS,
  NUMBER_STEPS,
  RANGE_TURN_STEPS,
  TURN_STEPS,
  textSteps,
} from "../../assembly/shared/steps.ts";
import { childrenOf, type Part } from "./children.ts";
import type { MacroNode, Node } from "./nodes.ts";

/** The steps that one turn of a loop, or one call of a routine, costs. Inner loops charge for their own turns. */
export function turnSteps(body: readonly (Part | undefined)[]): number {
  return body.reduce((total, part) => total + (part ? stepsOf(part) : 0), TURN_STEPS);
}

export function rangeTurnSteps(body: readonly Part[]): number {
  return turnSteps(body) + RANGE_TURN_STEPS - TURN_STEPS;
}

function stepsOf(part: Part): number {
  const sum = (parts: readonly Part[]): number => parts.reduce((total, child) => total + stepsOf(child), 0);
  switch (part.op) {
    case "literal":
      return 1 + textSteps(part.text.length);
    case "call":
      return (part.callee.steps ?? 1) + sum(part.args);
    case "collect":
      return CONTAINER_STEPS + stepsOf(part.source);
    case "all":
    case "exists":
    case "existsOne":
      return 1 + stepsOf(part.source);
    case "range":
      return 1 + stepsOf(part.source) + sum(part.otherwise);
    default: {
      const children = childrenOf(part);
      return ownSteps(part, children.length) + sum(children);
    }
  }
}

function ownSteps(part: Part, children: number): number {
  switch (part.op) {
    case "array":
    case "object":
    case "celList":
    case "celMap":
    case "text":
      return CONTAINER_STEPS + children * MEMBER_BUILD_STEPS;
    case "divide":
      return DIVISION_STEPS;
    case "add":
    case "subtract":
    case "multiply":
    case "remainder":
    case "negate":
    case "plus":
    case "celOperator":
      return NUMBER_STEPS;
    default:
      return 1 + ("key" in part && typeof part.key === "string" ? textSteps(part.key.length) : 0);
  }
}

/** What the work of a CEL program costs. Scanning a string costs the same in every table. */
export interface CostTable {
  /** The part of a node that always runs. */
  fixed(node: Node): number;
  /** Each turn of a macro, besides its body. */
  turn(macro: MacroNode): number;
  /** Each element that a `collect` keeps or an `existsOne` counts, besides its transform. */
  kept(macro: MacroNode): number;
  /** Each element of the list that `in` is given. */
  readonly member: number;
}

/** The table that both engines hold to `limits.cost`. */
export const OWN_COSTS: CostTable = { fixed: fixedCost, turn: () => 1, kept: () => 0, member: 1 };

/**
 * The CEL cost of the part of a node that always runs. An engine charges it on entering the root, the right of `&&`
 * and `||`, a branch, and a macro's test or transform. On top come 1 for each turn, 1 for each element that `in` is
 * given, and 1 for each 10 code points that an operation scans.
 */
export function fixedCost(node: Node): number {
  switch (node.op) {
    case "constant":
    case "celLiteral":
    case "celUnknown":
    case "context":
      return 0;
    case "asInt":
    case "conform":
    case "asOptional":
    case "celResult":
      return fixedCost(node.operand);
    case "celAnd":
    case "celOr":
      return 1 + fixedCost(node.left);
    case "celChoose":
      return 1 + fixedCost(node.test);
    case "all":
    case "exists":
    case "existsOne":
    case "collect":
      return 1 + fixedCost(node.source);
    default:
      return childrenOf(node).reduce((total, child) => total + fixedCost(child as Node), 1);
  }
}
