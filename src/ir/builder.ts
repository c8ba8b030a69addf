import type { Shape } from "../value/shape.ts";
import type { FunctionRow } from "./functions/row.ts";
import type { Call, Ir, Node, Routine, Site, Variable } from "./nodes.ts";

/** What the slots of one program share while they are lowered. */
export class IrBuilder {
  /** A front end reserves a routine's number by pushing it; the body may be filled afterwards. */
  readonly routines: Routine[] = [];
  #variables = 0;

  newVariable(): Variable {
    return this.#variables++;
  }

  finish(root: Node): Ir {
    return { root, routines: this.routines, variables: this.#variables };
  }
}

/** Takes the arguments in written order. */
export function callNode(callee: FunctionRow, written: readonly Node[], site: Site): Call {
  const args = callee.subjectIsLast ? [...written.slice(-1), ...written.slice(0, -1)] : written;
  return { op: "call", callee, args, site };
}

export function shapeNode(shape: Shape<Node>): Node {
  switch (shape.kind) {
    case "slot":
      return shape.slot;
    case "constant":
      return { op: "constant", value: shape.value };
    case "array":
      return { op: "array", items: shape.items.map(shapeNode) };
    case "object":
      return { op: "object", entries: shape.entries.map(([key, member]) => [key, shapeNode(member)]) };
  }
}
