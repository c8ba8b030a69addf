// Which programs the core runs: all but CEL with time, bytes, uint, types, computed patterns or computed map keys.

import { Op } from "../../../assembly/shared/opcodes.ts";
import { childrenOf, type Part } from "../../ir/children.ts";
import type { CelFunction, Ir, NodeOf } from "../../ir/nodes.ts";
import { compileRe2 } from "../../types/pattern.ts";
import type { Pattern } from "../../types/schema.ts";
import { isOrdering } from "./orders.ts";

export const CEL_FUNCTIONS: Partial<Record<CelFunction, Op>> = {
  add: Op.CelAdd,
  subtract: Op.CelSubtract,
  multiply: Op.CelMultiply,
  divide: Op.CelDivide,
  remainder: Op.CelRemainder,
  equal: Op.CelEqual,
  notEqual: Op.CelNotEqual,
  in: Op.CelIn,
  not: Op.CelNot,
  negate: Op.CelNegate,
  size: Op.CelSize,
  contains: Op.CelContains,
  startsWith: Op.CelStartsWith,
  endsWith: Op.CelEndsWith,
  int: Op.CelInt,
  double: Op.CelDouble,
  string: Op.CelString,
  dyn: Op.Move,
};

export function runsInCore({ root, resultSchema }: Ir): boolean {
  return resultSchema === undefined && isSupported(root);
}

function isSupported(part: Part): boolean {
  return isSupportedAlone(part) && childrenOf(part).every(isSupported);
}

function isSupportedAlone(part: Part): boolean {
  switch (part.op) {
    case "celLiteral":
      return part.literal.type === "int" || part.literal.type === "double";
    case "call":
      return !part.callee.isTsOnly;
    case "celCall":
      return part.name in CEL_FUNCTIONS || isOrdering(part.name) || literalPattern(part) !== undefined;
    case "celMap":
      return new Set(writtenKeys(part)).size === part.entries.length;
    default:
      return true;
  }
}

/** The keys that are string literals. */
export function writtenKeys(map: NodeOf<"celMap">): string[] {
  return map.entries.flatMap(([key]) => (key.op === "constant" && typeof key.value === "string" ? [key.value] : []));
}

export function literalPattern({ name, args: [, source] }: NodeOf<"celCall">): Pattern | undefined {
  if (name !== "matches" || source.op !== "constant" || typeof source.value !== "string") return undefined;
  const pattern = compileRe2(source.value);
  return typeof pattern === "string" ? undefined : pattern;
}
