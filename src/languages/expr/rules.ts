import type { BinaryOperator, MoneyFunction, UnaryOperator } from "./tree.ts";

// What each form takes, in the words that both the checker and a failed evaluation use.

export const BLOCK_RULE = "a `${ }` block takes a string, a number or a boolean";
export const CHOICE_RULE = "`? :` takes a boolean condition";
export const MAP_RULE = "`map` takes an array";
export const LOOKUP_RULE = "`[ ]` takes a whole number on an array and a string on an object";

export function unaryRule(operator: UnaryOperator): string {
  return `\`${operator}\` takes ${operator === "!" ? "a boolean" : "a number"}`;
}

export function binaryRule(operator: BinaryOperator | MoneyFunction): string {
  return `\`${operator}\` takes ${operandsOf(operator)}`;
}

function operandsOf(operator: BinaryOperator | MoneyFunction): string {
  switch (operator) {
    case "??":
      return "any two values";
    case "&&":
    case "||":
      return "two booleans";
    case "==":
    case "!=":
      return "at most one array or object";
    case "+":
      return "two numbers or two strings";
    case "%":
      return "two whole numbers";
    case "round":
    case "fixed":
      return "a number and a whole number of places";
    default:
      return "two numbers";
  }
}

export function fallbackHelp(operand: string, fallback: string): string {
  return `give it a fallback: \`(${operand} ?? ${fallback})\``;
}
