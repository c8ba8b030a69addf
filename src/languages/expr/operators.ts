import { BOOLEAN, EMPTY, hasKind, INTEGER, isEmpty, isOnly, NUMBER, STRING, type Type } from "../../types/type.ts";
import type { BinaryOperator, MoneyFunction, UnaryOperator } from "./tree.ts";

// Each gives the type of a result, or undefined when the operands are refused. Results carry no `enum` or bounds.

const isNumeric = (type: Type): boolean => isOnly(type, "integer", "number");

export function blockType(value: Type): Type | undefined {
  return isOnly(value, "string", "integer", "number", "boolean") ? STRING : undefined;
}

export function testType(test: Type): Type | undefined {
  return isOnly(test, "boolean") ? BOOLEAN : undefined;
}

export function unaryType(operator: UnaryOperator, operand: Type): Type | undefined {
  return operator === "!" ? testType(operand) : arithmeticType(operand, operand);
}

export function binaryType(
  operator: Exclude<BinaryOperator, "??"> | MoneyFunction,
  left: Type,
  right: Type,
): Type | undefined {
  switch (operator) {
    case "&&":
    case "||":
      return testType(left) && testType(right);
    case "==":
    case "!=":
      return hasKind(left, "array", "object") && hasKind(right, "array", "object") ? undefined : BOOLEAN;
    case "+":
      return arithmeticType(left, right) ?? (isOnly(left, "string") && isOnly(right, "string") ? STRING : undefined);
    case "-":
    case "*":
      return arithmeticType(left, right);
    case "/":
      return arithmeticType(left, right) && NUMBER;
    case "%":
      return isOnly(left, "integer") && isOnly(right, "integer") ? INTEGER : undefined;
    case "round":
    case "fixed":
      if (!isNumeric(left) || !isOnly(right, "integer")) return undefined;
      return operator === "round" ? NUMBER : STRING;
    default:
      return arithmeticType(left, right) && BOOLEAN;
  }
}

function arithmeticType(left: Type, right: Type): Type | undefined {
  if (!isNumeric(left) || !isNumeric(right)) return undefined;
  // An estimate that is still empty may yet become a string, so it must not commit the result to a number.
  if (isEmpty(left) || isEmpty(right)) return EMPTY;
  return isOnly(left, "integer") && isOnly(right, "integer") ? INTEGER : NUMBER;
}

/** What an operator gives whenever it gives anything, for a slot that has no schema. */
export function assumedType(operator: BinaryOperator | MoneyFunction | "!"): Type | undefined {
  if (operator === "+" || operator === "??") return undefined;
  if (operator === "fixed") return STRING;
  if (operator === "%") return INTEGER;
  return ["-", "*", "/", "round"].includes(operator) ? NUMBER : BOOLEAN;
}
