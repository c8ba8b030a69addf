// A tree of arithmetic as a flat list, in which a part that is written twice appears once. Both engines take the list
// from here and reuse no other result of arithmetic, so that they do the same work and spend steps alike.

import { isNumeric, numberText } from "../value/number.ts";
import type { Arithmetic, Node, Site } from "./nodes.ts";

export type Operator = Arithmetic | "negate" | "plus";

const OPERATORS: readonly Operator[] = ["add", "subtract", "multiply", "divide", "remainder", "negate", "plus"];

export function isFormula(part: { readonly op: string }): part is Node & { readonly op: Operator } {
  return OPERATORS.some((op) => op === part.op);
}

/** `left` and `right` are positions of earlier terms, and the same for a sign. */
export interface OperatorTerm {
  readonly op: Operator;
  readonly left: number;
  readonly right: number;
  readonly site: Site;
}

export type Term = OperatorTerm | { readonly op: "operand"; readonly node: Node };

/** In the order of evaluation, so the last is the result. */
export function termsOf(root: Node): Term[] {
  const terms: Term[] = [];
  const positions = new Map<string | Node, number>();

  function once(identity: string | Node, term: Term): number {
    const position = positions.get(identity) ?? terms.push(term) - 1;
    positions.set(identity, position);
    return position;
  }

  function operation(op: Operator, left: number, right: number, site: Site): number {
    return once(`${op} ${left} ${right}`, { op, left, right, site });
  }

  function add(node: Node): number {
    if (!isFormula(node)) return once(spellingOf(node) ?? node, { op: "operand", node });
    if ("left" in node) return operation(node.op, add(node.left), add(node.right), node.site);
    const operand = add(node.operand);
    return operation(node.op, operand, operand, node.site);
  }

  add(root);
  return terms;
}

/**
 * A text that equal operands share, for a number or a path. Operands are used whole, so reads of one path have the same
 * guards.
 */
function spellingOf(node: Node): string | undefined {
  switch (node.op) {
    case "constant":
      return isNumeric(node.value) ? numberText(node.value) : undefined;
    case "context":
      return "context";
    case "variable":
      return `variable ${node.variable}`;
    case "fieldOrFail":
    case "fieldOrNull":
    case "elementOrNull": {
      const parent = spellingOf(node.object);
      return parent && `${parent}[${JSON.stringify("key" in node ? node.key : node.index)}]`;
    }
    default:
      return undefined;
  }
}
