// Which programs the core runs: all but CEL with uint, bytes, type values or the calendar methods.

import { childrenOf, type Part } from "../../ir/children.ts";
import type { Ir } from "../../ir/nodes.ts";

export function runsInCore({ root, resultSchema }: Ir): boolean {
  return resultSchema === undefined && isSupported(root);
}

function isSupported(part: Part): boolean {
  if (part.op === "celLiteral") return !["uint", "bytes", "type"].includes(part.literal.type);
  return !(part.op === "call" && part.callee.isTsOnly) && childrenOf(part).every(isSupported);
}
