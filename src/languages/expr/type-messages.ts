import type { Setting } from "../../ir/functions/row.ts";
import type { Fault, Problem } from "../../source/diagnostic.ts";
import { quote, shorten } from "../../source/names.ts";
import { appendKey } from "../../source/path.ts";
import { fallbackFor, summary } from "../../types/summary.ts";
import { hasKind, isExactlyNull, isUnknown, type ScalarName, type Type } from "../../types/type.ts";
import { replacing, spanOf } from "../faults.ts";
import { isLengthName, lengthHelp } from "../path-messages.ts";
import type { HyphenatedKey } from "./hyphen.ts";
import { fallbackHelp, helpOf, type Wording } from "./rules.ts";

const DECLARE_HELP = "declare its type in the schema; until then it can only be passed on or compared";

function unresolvable(message: string, help: string | undefined): Problem {
  return { code: "unresolvable_path", message, help };
}

export function hyphenatedKey(problem: Problem, key: HyphenatedKey): Fault {
  const [span, brackets] = [spanOf(key), hyphenHelp(key)];
  if (key.isRoot) return { code: problem.code, message: problem.message, help: brackets, span };
  const fault = { ...problem, span, help: problem.help ? `${brackets}; ${problem.help}` : brackets };
  return replacing(fault, `[${JSON.stringify(key.text)}]`, { start: span.start - 1, end: span.end });
}

export function hyphenHelp({ text, isRoot }: HyphenatedKey): string {
  const brackets = `[${quote(text)}]`;
  return isRoot
    ? `\`-\` subtracts here; to read a key that holds one, name the record with the option root (--as r) and write \`r${brackets}\``
    : `\`-\` subtracts here; a key that holds one goes in brackets: \`${brackets}\``;
}

/** For a block such as `${HOME}`, which may be meant for a shell or another template. */
export function literalBlockHelp(path: string): string {
  return `write \`$\${${path}}\` to keep the text \`\${${path}}\``;
}

/** The words for a field that turns out to be read from a list, or for the length of a string. */
export function fieldOfList(parent: string, key: string): { readonly rule: string; readonly help: string } {
  const rule = `the key ${quote(key)} is read from an object`;
  if (isLengthName(key)) return { rule, help: lengthHelp("expr", parent) };
  const [one, each] = [`${parent}[0]`, "x"].map((object) => appendKey(object, shorten(key)));
  return { rule, help: `read it from one element with \`${one}\`, or from each with \`map(${parent}, x => ${each})\`` };
}

export function negativeIndex(list: string, fromEnd: string): Problem {
  const index = `len(${list}) - ${fromEnd}`;
  const help = `to count from the end, write \`${list}[${index}]\``;
  return { code: "unresolvable_path", message: "a list has no element at a negative index", help };
}

export function neverEqual(operator: "==" | "!=", left: Type, right: Type): Problem {
  const either = (...kinds: ScalarName[]): boolean => hasKind(left, ...kinds) || hasKind(right, ...kinds);
  const message = `\`${operator}\` is always ${operator === "!="}, as ${summary(left)} never equals ${summary(right)}`;
  const help = either("string")
    ? either("boolean")
      ? 'nothing is converted; compare the string with a string, such as `== "false"`'
      : "nothing is converted: `number(s)` reads a string as a number, and `string(n)` prints one"
    : "compare values of one kind";
  const ofList = hasKind(left, "array") || hasKind(right, "array");
  return { code: "type_mismatch", message, help: ofList ? "to search a list, write `contains(xs, x)`" : help };
}

export function badPattern(reason: string): Problem {
  const help = /\(\?<?[=!]|\\[1-9]/.test(reason)
    ? "RE2 has no lookaround or backreferences; join two calls with `&&`, or put `!` before one"
    : "to match such a character itself, put `\\` before it in a string between backticks, or use `contains`";
  return { code: "invalid_syntax", message: `the pattern is not a valid RE2 expression: ${reason}`, help };
}

export function notIndexable(parent: string, type: Type): Problem {
  const help = hasKind(type, "object") ? "read a field by its name" : "only an array has elements";
  return unresolvable(`${parent} is ${summary(type)}, so it has no elements`, isUnknown(type) ? DECLARE_HELP : help);
}

export function noComputedKey(parent: string, type: Type): Problem {
  const help = "that takes an array, or a map: an object with additionalProperties and no properties";
  return unresolvable(
    `${parent} is ${summary(type)}, so it takes no computed key`,
    isUnknown(type) ? DECLARE_HELP : help,
  );
}

export function undeclaredElements(source: string, name: string): Problem {
  const help = "declare `items` in its schema";
  return {
    code: "type_mismatch",
    message: `the elements of ${source} have no type, so \`${name}\` cannot read them`,
    help,
  };
}

export function nullableOperand(rule: Wording, operand: string, type: Type): Problem {
  const state = isExactlyNull(type) ? "is always null here" : "may be null";
  const fallback = rule.isFallbackFixed ? rule.fallback : (fallbackFor(type) ?? rule.fallback);
  const help = `${fallbackHelp(operand, fallback)}, or test \`${operand} != null\` first`;
  return { code: "nullable_value", message: `${rule.words}, but ${operand} ${state}`, help };
}

export function nullableElements(rule: Wording, list: string, element: Type): Problem {
  const each = `map(${list}, x => x ?? ${fallbackFor(element) ?? "0"})`;
  const help = `leave them out with \`filter(${list}, x => x != null)\`, or give each a fallback: \`${each}\``;
  return { code: "nullable_value", message: `${rule.words}, but an element of ${list} may be null`, help };
}

export function wrongOperands(rule: Wording, types: readonly Type[], setting: Setting): Problem {
  const message = `${rule.words}, but got ${types.map((type) => summary(type)).join(" and ")}`;
  return { code: "type_mismatch", message, help: types.some(isUnknown) ? DECLARE_HELP : helpOf(rule, setting) };
}
