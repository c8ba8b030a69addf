// Holds the types of a call's arguments to its row of the function table.

import { PATTERN_STEPS } from "../../../assembly/shared/steps.ts";
import { NOTHING_TO_REPLACE } from "../../ir/failures.ts";
import {
  type ArgumentKind,
  type FunctionRow,
  type Parameter,
  parameterAt,
  resultType,
  type Setting,
  takesLambda,
} from "../../ir/functions/row.ts";
import type { Budget } from "../../source/budget.ts";
import type { Fault } from "../../source/diagnostic.ts";
import { compileRe2 } from "../../types/pattern.ts";
import * as types from "../../types/type.ts";
import { arraysOf, EMPTY, EMPTY_ARRAY, FAILED, sameType, type Type, withoutNull } from "../../types/type.ts";
import { argumentRule } from "./rules.ts";
import type { Expr, ExprOf } from "./tree.ts";
import * as messages from "./type-messages.ts";

/** The argument that a row refuses. It is the call as a whole when each would do, but not all together. */
export interface Refused {
  readonly position?: number;
  /** What would do but for null: the argument, or the elements of its list. */
  readonly nullable?: "argument" | "elements";
}

/**
 * With a schema, every value of an argument's type must do. Without one, types are only what the syntax tells, so an
 * argument is refused when no value of its type would do.
 */
export function refusedArgument(row: FunctionRow, given: readonly Type[], hasSchema: boolean): Refused | undefined {
  const fits = hasSchema ? isSurely : mayBe;
  for (const [position, type] of given.entries()) {
    const { takes, elements } = parameterAt(row, position);
    if (!fits(type, takes))
      return { position, nullable: hasSchema && fits(types.withoutNull(type), takes) ? "argument" : undefined };
    const element = elements && elementsOf(type);
    if (element && !types.isUnknown(element) && !fits(element, elements)) {
      return { position, nullable: hasSchema && fits(types.withoutNull(element), elements) ? "elements" : undefined };
    }
  }
  if (resultType(row, given) || (!hasSchema && given.some((type) => type.members.length > 1))) return undefined;
  const isNullAtFault = hasSchema && resultType(row, given.map(types.withoutNull));
  return isNullAtFault ? { position: given.findIndex(types.isNullable), nullable: "argument" } : {};
}

/** `textOf` gives an argument as it was written. */
export function callFault(
  row: FunctionRow,
  call: ExprOf<"call">,
  given: readonly Type[],
  { position, nullable }: Refused,
  textOf: (argument: Expr) => string,
  setting: Setting,
): Fault {
  const rule = argumentRule(row, position ?? 0);
  if (position === undefined) return { ...messages.wrongOperands(rule, given, setting), span: call.at };
  const written = call.args[position];
  const argument = written.kind === "lambda" ? written.body : written;
  const [type, { span }] = [given[position], argument];
  if (nullable === "argument") return { ...messages.nullableOperand(rule, textOf(argument), type), span };
  if (nullable) return { ...messages.nullableElements(rule, textOf(argument), elementsOf(type)), span };
  return { ...messages.wrongOperands(rule, [type], setting), span };
}

/** A literal argument with which the call would always fail. */
export function literalFault(row: FunctionRow, { args }: ExprOf<"call">, budget: Budget): Fault | undefined {
  for (const [position, argument] of args.entries()) {
    if (argument.kind !== "literal" || typeof argument.value !== "string") continue;
    const { isPattern, isNeverEmpty } = parameterAt(row, position);
    if (isNeverEmpty && argument.value === "") return { ...NOTHING_TO_REPLACE, span: argument.span };
    const pattern = isPattern ? compileRe2(argument.value) : undefined;
    if (pattern)
      budget.spend(PATTERN_STEPS * (argument.value.length + (typeof pattern === "string" ? 0 : pattern.size)));
    if (typeof pattern === "string") return { ...messages.badPattern(pattern), span: argument.span };
  }
  return undefined;
}

/** Whether the result holds only elements for which the lambda is true, so that what the lambda proves holds of them. */
export function keepsWhenTrue(row: FunctionRow): boolean {
  return row.flow !== undefined && takesLambda(row) && row.parameters[1].takes?.[0] === "boolean";
}

/** The type of a list's elements, or `refused` for a value that may be no list. */
export function elementsOf(list: Type, refused = FAILED): Type {
  if (types.isFailed(list) || types.isOpen(list)) return list;
  return types.isOnly(list, "array") ? (types.elementType(list) ?? EMPTY) : refused;
}

/** An open value is checked when the program runs, and a failed one has been reported. */
function isSurely(type: Type, kinds: Parameter["takes"]): boolean {
  if (kinds === undefined || types.isFailed(type) || types.isOpen(type)) return true;
  if (kinds.includes("integer") && types.sameType(type, types.OPEN_NUMBER)) return true;
  return type.members.every(({ kind }) => includes(kinds, kind) || (kind === "integer" && kinds.includes("number")));
}

function mayBe(type: Type, kinds: Parameter["takes"]): boolean {
  if (kinds === undefined || types.isUnknown(type) || types.isEmpty(type)) return true;
  const takesNumber = kinds.includes("number") || kinds.includes("integer");
  return types.hasKind(type, "integer", "number") && takesNumber
    ? true
    : type.members.some(({ kind }) => includes(kinds, kind));
}

function includes(kinds: readonly ArgumentKind[], kind: string): boolean {
  return kinds.some((candidate) => candidate === kind);
}

/**
 * A bare `[]`, or a list whose schema has no `items`. A fallback is not bare: `xs ?? []` is just `[]` wherever `xs` is
 * always null, as an output is at the endings that never publish it.
 */
export function lacksItems(source: Expr, type: Type): boolean {
  const lists = withoutNull(type);
  const isFallback = source.kind === "conditional" || (source.kind === "binary" && source.operator === "??");
  if (sameType(lists, EMPTY_ARRAY)) return !isFallback;
  return arraysOf(lists).some((list) => list.items === undefined);
}
