// Calls of the functions of expressions and templates, generated from the table, so that a new row is tried with no change here.
import fc from "fast-check";
import { rowsOf } from "../../src/ir/functions/table.ts";

export const exprRows = rowsOf("expr");

/** `argumentOf(parameter)` gives the arbitrary source of one argument, or of a lambda's body. */
export function callsOf(row, argumentOf, spell = (args) => `${row.name}(${args.join(", ")})`) {
  const parts = row.parameters.map((parameter) => {
    const one = argumentOf(parameter).map((source) => (parameter.isLambda ? `(x, at) => ${source}` : source));
    return fc.array(one, { minLength: parameter.isOptional ? 0 : 1, maxLength: parameter.repeats ? 4 : 1 });
  });
  return fc.tuple(...parts).map((args) => spell(args.flat()));
}
