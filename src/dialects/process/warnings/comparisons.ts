import type { Expr, ExprOf } from "../../../languages/expr/tree.ts";
import { withStringMeant } from "../../../languages/faults.ts";
import type { Budget } from "../../../source/budget.ts";
import type { Fault } from "../../../source/diagnostic.ts";
import { isOnly, isUnknown, type Member, type Type } from "../../../types/type.ts";
import { compareNumbers, isNumeric, numberFromText, numberText } from "../../../value/number.ts";
import type { Numeric, Value } from "../../../value/value.ts";
import { constantComparison, outsideEnum } from "./messages.ts";

/** A warning for an `==` or `!=` whose sides can never be equal. */
export function comparisonWarning(expr: ExprOf<"binary">, left: Type, right: Type, budget: Budget): Fault | undefined {
  if ([left, right].some((type) => isUnknown(type) || isOnly(type, "null"))) return undefined;
  const kinds = new Set(left.members.map(kindOf));
  if (!right.members.some((member) => kinds.has(kindOf(member)))) {
    return { ...constantComparison(expr.operator, left, right), span: expr.at };
  }
  return enumWarning(expr.right, left, budget) ?? enumWarning(expr.left, right, budget);
}

function kindOf({ kind }: Member): Member["kind"] {
  return kind === "integer" ? "number" : kind;
}

function enumWarning(side: Expr, other: Type, budget: Budget): Fault | undefined {
  const literal = literalOf(side);
  if (literal === undefined) return undefined;
  const kind = typeof literal === "string" ? "string" : "number";
  const enums = other.members.flatMap((member) =>
    member.kind !== "unknown" && kindOf(member) === kind ? [member.rules?.enum] : [],
  );
  if (enums.length === 0 || !enums.every((values) => values !== undefined)) return undefined;
  budget.spend(enums.reduce((count, values) => count + values.length, 0));
  const isLiteral = (value: Value): boolean =>
    isNumeric(value) && isNumeric(literal) ? compareNumbers(value, literal) === 0 : value === literal;
  if (enums.some((values) => values.some(isLiteral))) return undefined;
  const textOf = (value: Value): string => (isNumeric(value) ? numberText(value) : String(value));
  const fault = { ...outsideEnum(textOf(literal), [...new Set(enums.flat().map(textOf))]), span: side.span };
  return typeof literal === "string" ? withStringMeant(fault) : fault;
}

/** A string, or a number with or without a sign. */
function literalOf(expr: Expr): string | Numeric | undefined {
  const isSigned = expr.kind === "unary" && expr.operator !== "!";
  const operand = isSigned ? expr.operand : expr;
  if (operand.kind !== "literal") return undefined;
  const { value } = operand;
  if (isNumeric(value)) return isSigned && expr.operator === "-" ? numberFromText(`-${numberText(value)}`) : value;
  return typeof value === "string" && !isSigned ? value : undefined;
}
