import type { Guard, Node, Statement, Variable } from "./nodes.ts";

export type Part = Node | Statement;

/** The parts directly under one, in the order of evaluation. A new kind of part does not compile until it is here. */
export function childrenOf(part: Part): readonly Part[] {
  switch (part.op) {
    case "constant":
    case "context":
    case "variable":
    case "celLiteral":
    case "celUnknown":
    case "literal":
    case "break":
    case "continue":
      return [];
    case "fieldOrFail":
    case "fieldOrNull":
    case "fieldOrError":
    case "hasField":
    case "elementOrNull":
      return [part.object];
    case "lookupOrNull":
    case "lookupOrError":
      return [part.object, part.key];
    case "not":
    case "negate":
    case "plus":
    case "asInt":
    case "conform":
    case "asOptional":
    case "celResult":
    case "printScalar":
    case "printAny":
      return [part.operand];
    case "add":
    case "subtract":
    case "multiply":
    case "divide":
    case "remainder":
    case "equal":
    case "notEqual":
    case "less":
    case "lessOrEqual":
    case "greater":
    case "greaterOrEqual":
    case "and":
    case "or":
    case "coalesce":
    case "celAnd":
    case "celOr":
      return [part.left, part.right];
    case "array":
    case "celList":
      return part.items;
    case "object":
      return part.entries.map(([, member]) => member);
    case "celMap":
      return part.entries.flat();
    case "text":
      return part.body;
    case "choose":
    case "celChoose":
      return [part.test, part.yes, part.no];
    case "call":
      return part.lambda ? [...part.args, part.lambda.body] : part.args;
    case "celBind":
      return [part.value, part.body];
    case "celOperator":
      return part.args;
    case "all":
    case "exists":
    case "existsOne":
      return [part.source, part.test];
    case "collect":
      return [part.source, part.test, part.transform].filter((child) => child !== undefined);
    case "bind":
    case "assign":
      return [part.value];
    case "if":
      return [...part.arms.flatMap((arm) => [...arm.setup, arm.test, ...arm.body]), ...part.otherwise];
    case "range":
      return [part.source, ...part.body, ...part.otherwise];
    case "invoke":
      return [part.argument];
  }
}

/** What every kind of loop has. Its source is its first child, and the other children may read its element. */
export interface LoopView {
  readonly source: Node;
  readonly element: Variable;
  readonly guard?: Guard;
}

export function loopOf(part: Part): LoopView | undefined {
  switch (part.op) {
    case "call": {
      const { args, lambda, guard } = part;
      return lambda && { source: args[0], element: lambda.element, guard };
    }
    case "all":
    case "exists":
    case "existsOne":
    case "collect":
    case "range":
      return part;
    default:
      return undefined;
  }
}
