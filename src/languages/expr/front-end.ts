import { isError } from "../../source/diagnostic.ts";
import { FAILED } from "../../types/type.ts";
import type { FrontEnd } from "../front-end.ts";
import { checkExpr } from "./check.ts";
import { lowerExpr } from "./lower.ts";
import { parseExpr } from "./parse.ts";
import { typeScope } from "./scope.ts";

export const exprFrontEnd: FrontEnd = (slot, compilation) => {
  const { builder, budget, context } = compilation;
  const parsed = parseExpr(slot.text, compilation);
  if (!parsed.tree) return { type: FAILED, faults: parsed.faults };
  const { type, faults } = checkExpr(parsed.tree, { scope: context && typeScope(context), setting: "compile", budget });
  if (faults.some(isError)) return { type, faults };
  return { node: lowerExpr(parsed.tree, slot, builder, context ? "optional" : "required"), type, faults };
};
