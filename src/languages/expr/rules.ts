// What each form takes and gives. The checker applies these, and a failed evaluation uses the same words.

import { type FunctionRow, parameterAt, type Setting } from "../../ir/functions/row.ts";
import { ruleOf } from "../../ir/functions/words.ts";
import {
  BOOLEAN,
  EMPTY,
  hasKind,
  INTEGER,
  isEmpty,
  isOnly,
  isOpen,
  isUnknown,
  NUMBER,
  OPEN,
  OPEN_NUMBER,
  STRING,
  sameType,
  type Type,
  withoutNull,
} from "../../types/type.ts";
import type { BinaryOperator, UnaryOperator } from "./tree.ts";

/** How a refusal is put, when compiling and when an evaluation fails. */
export interface Wording {
  /** Goes before ", but got …". */
  readonly words: string;
  /** What to suggest after `??` for an operand that is null. */
  readonly fallback: string;
  /** The fallback holds whatever the operand's type is, as in `number(s ?? 0)`. */
  readonly isFallbackFixed?: boolean;
  /** The way out for an operand of another kind. */
  readonly help: string;
  /** A better way out, for wherever the library of functions may be used. */
  readonly libraryHelp?: string;
}

export interface TypeRule extends Wording {
  /** The type of the result, without `enum` or bounds. Undefined when the operands are refused. */
  result(...operands: Type[]): Type | undefined;
  /** The type of the result if the operation succeeds. It is used when there is no schema to type the operands. */
  readonly assumed?: Type;
}

const NO_COERCION = "nothing is converted; give it a value of that type";
const CONVERSIONS = "nothing is converted: `number(s)` reads a string as a number, and `string(n)` prints one";
const NO_TRUTHINESS = 'there is no truthiness; compare instead: `n != 0`, `s != ""`, `x != null`';

const isNumeric = (type: Type): boolean => isOnly(type, "integer", "number");
const isInteger = (type: Type): boolean => isOnly(type, "integer");
const isString = (type: Type): boolean => isOnly(type, "string");
const isBoolean = (type: Type): boolean => isOnly(type, "boolean");
const mayBeContainer = (type: Type): boolean => hasKind(type, "array", "object");

function sumType(...operands: Type[]): Type | undefined {
  if (!operands.every(isNumeric)) return undefined;
  // While types are being solved, an empty operand may yet become a string, so the result is not yet taken for a
  // number.
  if (operands.some(isEmpty)) return EMPTY;
  if (operands.every(isInteger)) return INTEGER;
  return operands.every((type) => isInteger(type) || sameType(type, OPEN_NUMBER)) ? OPEN_NUMBER : NUMBER;
}

function plainRule(words: string, gives: Type, accepts: (...operands: Type[]) => boolean): TypeRule {
  const result = (...operands: Type[]): Type | undefined => (accepts(...operands) ? gives : undefined);
  return { words, fallback: "0", help: NO_COERCION, libraryHelp: CONVERSIONS, result, assumed: gives };
}

function logicRule(words: string): TypeRule {
  const result = (...operands: Type[]): Type | undefined => (operands.every(isBoolean) ? BOOLEAN : undefined);
  return { words, fallback: "false", help: NO_TRUTHINESS, result, assumed: BOOLEAN };
}

export const BLOCK_RULE: TypeRule = {
  words: "a `${ }` block takes a string, a number or a boolean",
  fallback: '""',
  help: "read a field or an element of it; a whole array or object can be passed on with `$:`",
  libraryHelp: 'read a field of it, print a list with `join(xs, ", ")`, or pass it on whole with `$:`',
  result: (value) => (isOnly(value, "string", "integer", "number", "boolean") ? STRING : undefined),
};

export const CHOICE_RULE: TypeRule = /* @__PURE__ */ logicRule("`? :` takes a boolean condition");

/** For a computed key into an array, or else into a map, whose values have this type. */
export function lookupRule(isArray: boolean, value: Type): TypeRule {
  const words = "`[ ]` takes a whole number on an array and a string on an object";
  return { ...plainRule(words, value, isArray ? isInteger : isString), fallback: isArray ? "0" : '""' };
}

export function unaryRule(operator: UnaryOperator): TypeRule {
  if (operator === "!") return logicRule("`!` takes a boolean");
  return { ...plainRule(`\`${operator}\` takes a number`, NUMBER, isNumeric), result: sumType };
}

export function binaryRule(operator: Exclude<BinaryOperator, "??">, setting: Setting): TypeRule {
  const takes = (operands: string): string => `\`${operator}\` takes ${operands}`;
  const onNumbers = (gives: Type): TypeRule =>
    plainRule(takes("two numbers"), gives, (...operands) => operands.every(isNumeric));
  switch (operator) {
    case "&&":
    case "||":
      return logicRule(takes("two booleans"));
    case "==":
    case "!=": {
      const rule = plainRule(takes("at most one array or object"), BOOLEAN, (...sides) => !sides.every(mayBeContainer));
      const help = "compare their fields or elements, or compare one of them with null";
      return { ...rule, help, libraryHelp: `${help}; an empty one has \`len(x) == 0\`` };
    }
    case "+":
      return {
        words: takes("two numbers or two strings"),
        fallback: "0",
        help: "to join text with other values, interpolate: `order ${id}`",
        libraryHelp:
          "interpolate text, as in `order ${id}`; read a number from a string with `number(s)`; join lists with `flatten([a, b])`",
        result: (...operands) => sumType(...operands) ?? (operands.every(isString) ? STRING : undefined),
      };
    case "-":
    case "*":
      return { ...onNumbers(NUMBER), result: sumType };
    case "/":
      return onNumbers(NUMBER);
    case "%":
      return plainRule(takes("two whole numbers"), INTEGER, (...operands) => operands.every(isInteger));
    default: {
      const areAlike = (...sides: Type[]): boolean => sides.every(isNumeric) || sides.every(isString);
      return setting === "process"
        ? onNumbers(BOOLEAN)
        : plainRule(takes("two numbers or two strings"), BOOLEAN, areAlike);
    }
  }
}

/** The result where operands are open, and so checked when the program runs: what the rule gives for any that would do. */
export function openResult(rule: TypeRule, operands: readonly Type[]): Type | undefined {
  const results = [INTEGER, STRING, BOOLEAN].flatMap((kind) => {
    const guess = (type: Type): Type => (isOpen(type) ? kind : sameType(type, OPEN_NUMBER) ? INTEGER : type);
    return rule.result(...operands.map(guess)) ?? [];
  });
  if (results.length === 0) return undefined;
  if (results.some((result) => !sameType(result, results[0]))) return OPEN;
  return results[0] === INTEGER && !rule.assumed?.members.includes(INTEGER.members[0]) ? OPEN_NUMBER : results[0];
}

const DEFAULTS: Readonly<Record<string, string>> = { array: "[]", object: "{}", string: '""', boolean: "false" };

const KIND_HELP: Readonly<Record<string, string>> = {
  array: "give it a list, such as `[x]`",
  integer: "make it whole with `floor(n)` or `ceil(n)`; `number(s)` reads a string as a number",
};

/** For the argument at a position of a call. */
export function argumentRule(row: FunctionRow, position: number): Wording {
  const { takes, fallback } = parameterAt(row, position);
  const kind = takes?.[0] ?? "number";
  const help = kind === "boolean" ? NO_TRUTHINESS : (row.help ?? KIND_HELP[kind] ?? CONVERSIONS);
  const libraryHelp = help === KIND_HELP.array ? `${help}, \`values(o)\` of an object or \`split(s, ",")\`` : undefined;
  return {
    words: ruleOf(row),
    fallback: fallback ?? DEFAULTS[kind] ?? "0",
    isFallbackFixed: !!fallback,
    help,
    libraryHelp,
  };
}

export function helpOf(rule: Wording, setting: Setting): string {
  return (setting === "compile" && rule.libraryHelp) || rule.help;
}

export function fallbackHelp(operand: string, fallback: string): string {
  return `give it a fallback: \`(${operand} ?? ${fallback})\``;
}

/** Whether two values can never be equal. A test for null is not held to this, since it does no harm. */
export function areNeverEqual(left: Type, right: Type): boolean {
  if ([left, right].some((side) => isUnknown(side) || isEmpty(withoutNull(side)))) return false;
  if (hasKind(left, "integer", "number") && hasKind(right, "integer", "number")) return false;
  return !hasKind(right, ...new Set(left.members.map(({ kind }) => kind)));
}
