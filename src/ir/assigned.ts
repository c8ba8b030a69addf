import { childrenOf, type Part } from "./children.ts";
import type { Ir, Variable } from "./nodes.ts";

/** The variables that an `assign` changes, anywhere in a program. */
export function assignedVariables({ root, routines }: Ir): Set<Variable> {
  const assigned = new Set<Variable>();
  const visit = (part: Part): void => {
    if (part.op === "assign") assigned.add(part.variable);
    childrenOf(part).forEach(visit);
  };
  visit(root);
  for (const { body } of routines) body.forEach(visit);
  return assigned;
}
