import { type CheckOptions, checkExpr } from "../../../languages/expr/check.ts";
import { parseExpr } from "../../../languages/expr/parse.ts";
import type { ExprSlot } from "../../../languages/expr/tree.ts";
import { tokenizerFor } from "../../../program/program.ts";
import { type Fault, isError, slotDiagnostic } from "../../../source/diagnostic.ts";
import { SlotwiseError } from "../../../source/error.ts";
import { looseSlot } from "../../../source/span.ts";
import { type Type, unionOf } from "../../../types/type.ts";
import type { DialectOptions } from "../../definition.ts";

/** A bare expression that is asked about, held to the rules of one in a file. */
export function parseQuestion(expression: string, { engine, limits }: DialectOptions): ExprSlot {
  const options = { tokenizer: tokenizerFor(engine), limits, bare: true, moneyFunctions: false };
  const { tree, faults } = parseExpr(expression, options);
  if (!tree) throw refusal(expression, faults);
  return tree;
}

/** The union of its types in some scopes. It must pass in each. */
export function typeOfQuestion(tree: ExprSlot, scopes: readonly CheckOptions[]): Type {
  const types = scopes.map((scope) => {
    const { type, faults } = checkExpr(tree, scope);
    if (faults.some(isError)) throw refusal(tree.source, faults);
    return type;
  });
  return unionOf(types);
}

function refusal(expression: string, faults: readonly Fault[]): SlotwiseError {
  const slot = looseSlot(expression);
  return new SlotwiseError(
    "compile",
    faults.filter(isError).map((fault) => slotDiagnostic(fault, slot)),
  );
}
