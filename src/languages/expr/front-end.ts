import { isError } from "../../source/diagnostic.ts";
import { inSourceOrder } from "../faults.ts";
import type { FrontEnd } from "../front-end.ts";
import { checkExpr } from "./check.ts";
import { lowerExpr } from "./lower.ts";
import { parseExpr } from "./parse.ts";
import { typeScope } from "./scope.ts";

export const exprFrontEnd: FrontEnd = (slot, compilation) => {
  const { builder, budget, context, names } = compilation;
  const parsed = parseExpr(slot.text, compilation);
  const scope = context && typeScope(context, budget);
  const { type, declaredReads, ...checked } = checkExpr(parsed.tree, { scope, setting: "compile", budget, names });
  const faults = inSourceOrder(parsed.faults, checked.faults);
  if (faults.some(isError)) return { type, faults };
  const roots = compilation.hasSchema ? "optional" : "required";
  return { node: lowerExpr(parsed.tree, slot, builder, { setting: "compile", roots, declaredReads }), type, faults };
};
