// Finds the row of the function table that a call means, and says what is wrong with one that has none.

import { arityOf, type FunctionRow, type Setting, takesCount, takesLambda } from "../../ir/functions/row.ts";
import { functionNames, rowsNamed } from "../../ir/functions/table.ts";
import { series } from "../../ir/functions/words.ts";
import type { Fault } from "../../source/diagnostic.ts";
import { nearestName, quote } from "../../source/names.ts";
import { replacing, syntax } from "../faults.ts";
import type { Expr, ExprOf } from "./tree.ts";
import { operandsOf } from "./walk.ts";

/** What to write in place of a function that other languages have. */
const INSTEAD: ReadonlyMap<string, string> = /* @__PURE__ */ new Map([["not", "write `!`"]]);

export function rowOfCall({ name, args }: ExprOf<"call">): FunctionRow | undefined {
  const lambdaAt = args.findIndex((argument) => argument.kind === "lambda");
  return rowsNamed("expr", name).find(
    (row) => takesCount(row, args.length) && lambdaAt === (takesLambda(row) ? args.length - 1 : -1),
  );
}

/** The faults that need no types: a function that does not exist here, or is given too few or too many arguments. */
export function callFaults(expr: Expr, setting: Setting, faults: Fault[] = []): Fault[] {
  const fault = expr.kind === "call" ? faultOfCall(expr, setting) : undefined;
  if (fault) faults.push(fault);
  for (const operand of operandsOf(expr)) callFaults(operand, setting, faults);
  return faults;
}

/** Such as `slice(x, from, to?)`. */
export function usageOf({ name, parameters }: FunctionRow): string {
  const written = parameters.map(({ name, isOptional, repeats }) => name + (repeats ? ", …" : isOptional ? "?" : ""));
  return `${name}(${written.join(", ")})`;
}

function faultOfCall(call: ExprOf<"call">, setting: Setting): Fault | undefined {
  const rows = rowsNamed("expr", call.name);
  if (rows.length === 0) return unknownFunction(call, setting);
  if (!rows.some((row) => row.allowed.includes(setting))) {
    const help = "its only function is `map`; compute this in the service that gives or receives the value";
    return syntax(call.at, `genroc has no ${call.name}(), so a process file cannot use it`, help);
  }
  return rowOfCall(call) ? undefined : wrongArguments(call, rows);
}

function unknownFunction({ name, at }: ExprOf<"call">, setting: Setting): Fault {
  const names = functionNames("expr", setting);
  // A name that another setting allows is no slip of the pen, so it is looked for among all of them.
  const nearest = nearestName(name, functionNames("expr", "compile"));
  const guess = nearest !== undefined && names.includes(nearest) ? `did you mean ${quote(nearest)}? ` : "";
  const all = names.length === 1 ? `the only function here is ${names[0]}` : `the functions are ${names.join(", ")}`;
  const instead = setting === "compile" || name === "not" ? INSTEAD.get(name) : undefined;
  return replacing(
    syntax(at, `there is no function ${quote(name)}`, instead ?? guess + all),
    guess && !instead ? nearest : undefined,
  );
}

function wrongArguments({ name, args, at }: ExprOf<"call">, rows: readonly FunctionRow[]): Fault {
  const lambdas = rows.some(takesLambda) ? ", where f is a lambda such as `x => x.id` or `(x, i) => i`" : "";
  const help = `write ${rows.map((row) => `\`${usageOf(row)}\``).join(" or ")}${lambdas}`;
  const row = rows.find((candidate) => takesCount(candidate, args.length));
  if (!row) return syntax(at, `\`${name}\` takes ${countsOf(rows)}, but got ${args.length}`, help);
  const stray = args.find((argument, position) => argument.kind === "lambda" && !row.parameters[position]?.isLambda);
  if (stray) return syntax(stray.span, `\`${name}\` takes no lambda here`, help);
  return syntax(args[args.length - 1].span, `\`${name}\` takes a lambda here`, help);
}

function countsOf(rows: readonly FunctionRow[]): string {
  const arities = rows.map(arityOf);
  const [least, most] = [Math.min(...arities.map(([count]) => count)), Math.max(...arities.map(([, count]) => count))];
  if (most === Infinity) return `${least} or more arguments`;
  const counts = Array.from({ length: most - least + 1 }, (_, more) => String(least + more));
  return `${series(counts, "or")} argument${most === 1 ? "" : "s"}`;
}
