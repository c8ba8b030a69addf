import type { FunctionRow, Setting } from "../../ir/functions/row.ts";
import { ruleOf } from "../../ir/functions/words.ts";
import type { Fault } from "../../source/diagnostic.ts";
import { quote, shorten } from "../../source/names.ts";
import type { Span } from "../../source/span.ts";
import { syntax } from "../faults.ts";
import { hasNoFields, lengthHelp } from "../path-messages.ts";
import { operatorNamed } from "./operators.ts";

/** A piece of the source, on one line and cut to fit a message. */
export function excerpt(source: string, span: Span): string {
  return shorten(source.slice(span.start, span.end)).replace(/\s+/g, " ");
}

// Each rule below is the first half of a message. The checker or an engine adds ", but got …".

export function callRule({ name, callee }: { readonly name: string; readonly callee?: FunctionRow }): string {
  if (callee) return ruleOf(callee);
  const { symbol, takes } = operatorNamed(name);
  return `\`${symbol}\` takes ${takes}`;
}

export function logicRule(kind: "and" | "or"): string {
  return `\`${kind === "and" ? "&&" : "||"}\` takes two bools`;
}

export function macroRule(name: string): string {
  return `\`${name}\` takes a list or a map, and a test that gives a bool`;
}

export const CHOOSE_RULE = "`?` takes a bool before it";
export const MAP_KEY_RULE = "a map key is a string, an int, a uint or a bool";
export const RESULT_RULE = "the result must be a JSON value";
export const NULL_HELP = "rule null out first: x != null && …";
export const SELECT_RULE = "only a map has fields";
export const INDEX_RULE = "`[]` takes a list and an int, or a map and one of its keys";

export const HELP = {
  mixedNumbers: "CEL does not mix a constant int and double: write 2.0 for 2",
  unsigned: "CEL does not mix kinds of number: write 2u for 2, or convert with int(x), uint(x) or double(x)",
  remainder: "convert the double with int(x)",
  index: "convert the index with int(x)",
  substring: "to search a string, write text.contains(part)",
  time: "read the string with timestamp(x) or duration(x) first",
  optional: "take the value out of the optional first, with orValue(other) or value()",
  convert: "convert a string to a number with double(x) or int(x), or a number to a string with string(x)",
} as const;

export function mismatch(span: Span, rule: string, found: readonly string[], help?: string): Fault {
  return { code: "type_mismatch", span, message: `${rule}, but got ${found.join(" and ")}`, help };
}

export const OPTIONAL_ENTRY_RULE = "a `?` in a list or a map takes an optional";
export const OPTIONAL_ENTRY_HELP = "write [?a.?b] or {?'k': a.?b}";

export function nullUnguarded(span: Span, written: string, isElement: boolean): Fault {
  const help = isElement
    ? "leave the nulls out first: xs.filter(x, x != null)"
    : `test it first: ${written} != null && …`;
  return {
    code: "null_unguarded",
    span,
    message: `${isElement ? "an element of " : ""}${written} may be null here`,
    help,
  };
}

export function intQuotient(span: Span): Fault {
  return {
    code: "type_mismatch",
    span,
    message: "`/` on two ints drops the fraction, so 7 / 10 would be 0",
    help: "write a * 1.0 / b for the exact quotient, or int(a) / b to drop the fraction",
  };
}

export function badPattern(span: Span, source: string, reason: string): Fault {
  const help = /\(\?<?[=!]|\\[1-9k]/.test(source)
    ? "RE2 has no lookaround and no backreferences"
    : "escape a character that is meant as itself, as in r'\\[', or search for plain text with contains";
  return syntax(span, `this is not an RE2 pattern: ${reason}`, help);
}

export function asksForLength(key: string): boolean {
  return key === "length" || key === "size";
}

/** For a key that is found missing when the condition runs, where the parent may also be a map. */
export function missingLengthHelp(parent: string): string {
  return `for the length of a list or a string, write size(${parent})`;
}

export function hasLastHelp(setting: Setting): string {
  return `has tests only the last field; write ${setting === "compile" ? "has(a.?b.c) or " : ""}has(a.b) && has(a.b.c)`;
}

export function lengthAsField(span: Span, parent: string, what: string, key: string): Fault {
  return { code: "unresolvable_path", span, message: hasNoFields(parent, what, key), help: lengthHelp("cel", parent) };
}

/** `parent` is absent for a root. */
export function missingKeyHelp(parent: string | undefined, key: string, setting: Setting): string {
  const isName = /^[A-Za-z_]\w*$/.test(key);
  const name = shorten(key);
  if (parent === undefined && setting !== "compile") return "put it in the context";
  if (parent === undefined)
    return `if the key may be missing, test it first with has(${isName ? name : `\`${name}\``})`;
  const test = isName ? `has(${parent}.${name})` : `${quote(key)} in ${parent}`;
  const optional = isName ? `${parent}.?${name}` : `${parent}[?${quote(key)}]`;
  return `if the key may be missing, test it first with ${test}${setting === "compile" ? `, or write ${optional}.orValue(…)` : ""}`;
}

export function missingEntryHelp(setting: Setting): string {
  return `if the key may be missing, test it first with key in x${setting === "compile" ? ", or write x[?key].orValue(…)" : ""}`;
}

export function notBool(span: Span, found: string, mayBeBool: boolean): Fault {
  const help = mayBeBool ? "add == true, or declare the value as a boolean" : "compare it, as in x > 0 or x != ''";
  return { code: "condition_not_bool", span, message: `a condition must be a bool, but this is ${found}`, help };
}

export function tooCostly(span: Span, limit: number): Fault {
  return {
    code: "condition_too_costly",
    span,
    message: `the estimated cost of this condition is over the limit (limits.cost is ${limit})`,
    help: "nest fewer macros or shorten the literal lists, or raise limits.cost",
  };
}
