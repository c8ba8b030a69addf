// Finds the row of the function table that a call means, and says what is wrong with one that has none.

import { arityOf, type FunctionRow, type Setting, takesCount, takesLambda } from "../../ir/functions/row.ts";
import { functionNames, rowsNamed } from "../../ir/functions/table.ts";
import { series } from "../../ir/functions/words.ts";
import type { Fault } from "../../source/diagnostic.ts";
import { nearestName, quote } from "../../source/names.ts";
import { replacing, syntax } from "../faults.ts";
import type { Expr, ExprOf } from "./tree.ts";
import { operandsOf } from "./walk.ts";

/** What to write in place of the functions that other languages have, whose names are given in lower case. */
const INSTEAD: Readonly<Record<string, string>> = {
  "length size count": "`len(x)`",
  "avg average mean": "`sum(xs) / len(xs)`",
  "reduce total sumby": "`sum(xs, x => x.price)` for a total",
  "sort sorted orderby": "`sortBy(xs, x => x)`",
  "some exists": "`any(xs, x => x.ok)`",
  every: "`all(xs, x => x.ok)`",
  "select where": "`filter(xs, x => x.ok)`",
  "includes indexof has": "`contains(x, y)`; a key is tested with `o.key != null`",
  "first last at": "`xs[0]`, or `xs[len(xs) - 1]`",
  "concat flat": "`flatten([a, b])` for lists, or `a + b` for strings",
  "substring substr": "`slice(s, from, to)`",
  "tolowercase tolower lowercase": "`lower(s)`",
  "touppercase toupper uppercase": "`upper(s)`",
  replaceall: "`replace(s, old, new)`",
  "parsefloat parseint tonumber float double decimal int": "`number(s)`, and `floor(n)` for a whole number",
  "tostring str": "`string(x)`",
  "tofixed format": "`fixed(n, places)`",
  "coalesce default ifnull": "`a ?? b`",
  "if iif": "`c ? a : b`",
  "now date today": "the time into the context: an expression reads no clock",
};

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

function insteadOf(name: string): string | undefined {
  const names = Object.keys(INSTEAD).find((words) => words.split(" ").includes(name.toLowerCase()));
  return names && `write ${INSTEAD[names]}`;
}

/** The way out for `x.name(…)`. */
export function methodHelp(name: string, setting: Setting): string {
  const rows = rowsNamed("expr", name).filter((row) => row.allowed.includes(setting));
  if (rows.length > 0) return `give the value as the first argument: ${usagesOf(rows)}`;
  return (setting === "compile" && insteadOf(name)) || listOfFunctions(setting);
}

function listOfFunctions(setting: Setting): string {
  const names = functionNames("expr", setting);
  return names.length === 1 ? `the only function here is ${names[0]}` : `the functions are ${names.join(", ")}`;
}

function usagesOf(rows: readonly FunctionRow[]): string {
  const lambdas = rows.some(takesLambda) ? ", where f is a lambda such as `x => x.id` or `(x, i) => i`" : "";
  return rows.map((row) => `\`${usageOf(row)}\``).join(" or ") + lambdas;
}

function unknownFunction({ name, at }: ExprOf<"call">, setting: Setting): Fault {
  const fault = (help: string): Fault => syntax(at, `there is no function ${quote(name)}`, help);
  const instead = name === "not" ? "write `!`" : setting === "compile" && insteadOf(name);
  if (instead) return fault(instead);
  // A slip for `max` is none for `map`, so the nearest name is looked for among those that this setting lacks too.
  const nearest = nearestName(name, functionNames("expr", "compile"));
  if (nearest === undefined || !functionNames("expr", setting).includes(nearest))
    return fault(listOfFunctions(setting));
  return replacing(fault(`did you mean ${quote(nearest)}? ${listOfFunctions(setting)}`), nearest);
}

function wrongArguments({ name, args, at }: ExprOf<"call">, rows: readonly FunctionRow[]): Fault {
  const help = `write ${usagesOf(rows)}`;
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
