import type { Node, Statement } from "./nodes.ts";

export type Part = Node | Statement;

/** The parts directly under one, in the order of evaluation. */
export function childrenOf(part: Part): readonly Part[] {
  switch (part.op) {
    case "array":
    case "celList":
      return part.items;
    case "object":
      return part.entries.map(([, member]) => member);
    case "celMap":
      return part.entries.flat();
    case "text":
      return part.body;
    case "lookupOrNull":
    case "lookupOrError":
      return [part.object, part.key];
    case "choose":
    case "celChoose":
      return [part.test, part.yes, part.no];
    case "map":
      return [part.source, part.body];
    case "all":
    case "exists":
    case "existsOne":
      return [part.source, part.test];
    case "collect":
      return [part.source, part.test, part.transform].filter((child) => child !== undefined);
    case "celCall":
      return part.args;
    case "bind":
    case "assign":
      return [part.value];
    case "if":
      return [...part.arms.flatMap((arm) => [...arm.setup, arm.test, ...arm.body]), ...part.otherwise];
    case "range":
      return [part.source, ...part.body, ...part.otherwise];
    case "call":
      return [part.argument];
    default:
      if ("object" in part) return [part.object];
      if ("operand" in part) return [part.operand];
      return "left" in part ? [part.left, part.right] : [];
  }
}
