import { type CheckOptions, checkExpr } from "../../../languages/expr/check.ts";
import { parseExpr } from "../../../languages/expr/parse.ts";
import type { ExprSlot } from "../../../languages/expr/tree.ts";
import { tokenizerFor } from "../../../program/engine-choice.ts";
import { isError } from "../../../source/diagnostic.ts";
import { looseSlot } from "../../../source/span.ts";
import { type Type, unionOf } from "../../../types/type.ts";
import type { DialectOptions } from "../../definition.ts";
import { expressionError } from "../../type-queries.ts";

/** Parses the expression of a query, under the same rules as one in a file. */
export function parseQuestion(expression: string, { engine, limits }: DialectOptions): ExprSlot {
  const options = { tokenizer: tokenizerFor(engine), limits, bare: true, setting: "process" } as const;
  const { tree, faults } = parseExpr(expression, options);
  if (faults.length > 0) throw expressionError(looseSlot(expression), faults, limits);
  return tree;
}

/** The union of its types in some scopes. It must pass in each. */
export function typeOfQuestion(tree: ExprSlot, scopes: readonly Omit<CheckOptions, "setting">[]): Type {
  const types = scopes.map((scope) => {
    const { type, faults } = checkExpr(tree, { ...scope, setting: "process" });
    if (faults.some(isError)) throw expressionError(looseSlot(tree.source), faults, scope.budget.limits);
    return type;
  });
  return unionOf(types);
}
