import type { CelFunction } from "../../ir/nodes.ts";
import type { Fault } from "../../source/diagnostic.ts";
import { type Limits, limitExceeded } from "../../source/limits.ts";
import { quote, shorten, suggest } from "../../source/names.ts";
import type { Span } from "../../source/span.ts";
import { syntax } from "../faults.ts";
import { callableNames, isFunction, SIGNATURES } from "./functions.ts";

/** A piece of the source, on one line and cut to fit a message. */
export function excerpt(source: string, span: Span): string {
  return shorten(source.slice(span.start, span.end)).replace(/\s+/g, " ");
}

export function tooLong(limits: Limits): Fault {
  return { ...limitExceeded("sourceLength", limits, "the length of this condition"), span: { start: 0, end: 1 } };
}

export function tooManyTokens(limits: Limits): Fault {
  const problem = limitExceeded("sourceLength", limits, "the number of tokens in this condition");
  return { ...problem, span: { start: 0, end: 1 } };
}

export function tooDeep(span: Span, limits: Limits): Fault {
  return { ...limitExceeded("sourceDepth", limits, "the nesting of this condition"), span };
}

export function chainTooLong(span: Span, limits: Limits): Fault {
  return { ...limitExceeded("sourceDepth", limits, "the length of this chain of operations"), span };
}

export function emptyCondition(span: Span): Fault {
  return syntax(span, "the condition is empty", "write a CEL expression, such as inputs.count > 0");
}

export function templateInCondition(span: Span): Fault {
  const help = "write the path with no braces and no leading dot, such as nodes.review.output.ok == true";
  return syntax(span, "a condition is CEL, and cannot hold a {{ }} template", help);
}

export function unexpectedEnd(span: Span, last: string): Fault {
  return syntax(span, `the condition ends too early, after ${quote(last)}`, "finish the expression");
}

export function unclosedBracket(span: Span, opener: string): Fault {
  const closer = ")]}"["([{".indexOf(opener)];
  return syntax(span, `this ${quote(opener)} is never closed`, `add ${quote(closer)}`);
}

const TOKEN_HELP: Readonly<Record<string, string>> = {
  "=": "compare with ==",
  "&": "join conditions with &&",
  "|": "join conditions with ||",
  and: "write && for and",
  or: "write || for or",
  $: "a path starts with its root, such as inputs.name",
  "`": "a string takes single or double quotes",
  "?": "CEL has no ?. or ??; write has(a.b) ? a.b : fallback",
};

export function unexpectedToken(span: Span, text: string, previous: string | undefined, wantsValue: boolean): Fault {
  return syntax(span, `unexpected ${quote(text)}`, tokenHelp(text, previous, wantsValue));
}

function tokenHelp(text: string, previous: string | undefined, wantsValue: boolean): string {
  if (previous === "not" || (text === "not" && !wantsValue)) return "negate with !, as in !(a in b)";
  if (Object.hasOwn(TOKEN_HELP, text)) return TOKEN_HELP[text];
  if (previous === ".") return "a field name goes here; write a[0] for an element and a['any key'] for other keys";
  if (text === "." && wantsValue) return "in a condition, a path has no leading dot";
  return wantsValue ? "a value goes here" : "an operator, a comma or a closing bracket goes here";
}

export function unclosedString(span: Span): Fault {
  return syntax(span, "this string is never closed", "close it on the same line, or use triple quotes");
}

export function badEscape(span: Span): Fault {
  const help = "write \\\\ for a backslash, or use a raw string such as r'\\d+'";
  return syntax(span, "this is not an escape that CEL allows here", help);
}

export function numberOutOfRange(span: Span): Fault {
  const help = "an int has 64 bits, as has a uint (1u); a double (1.0) reaches 1.79e308";
  return syntax(span, "this number is outside the range of its type", help);
}

export function reservedWord(span: Span, word: string): Fault {
  return syntax(span, `${quote(word)} is a reserved word in CEL`, "it can only be a field name, after a dot");
}

export function trailingComma(span: Span): Fault {
  return syntax(span, "a call cannot end in a comma", "remove it");
}

export function unknownFunction(span: Span, name: string): Fault {
  const meant = name === "len" || name === "length" ? "size" : name === "includes" ? "contains" : undefined;
  const help = meant ? `did you mean ${quote(meant)}?` : suggest(name, callableNames(), "the functions are");
  return syntax(span, `there is no function ${quote(name)}`, help);
}

export function wrongCall(span: Span, name: string, forms: readonly string[]): Fault {
  return syntax(span, `${quote(name)} is not called this way`, `write ${forms.join(" or ")}`);
}

export function hasNeedsField(span: Span): Fault {
  return syntax(span, "has() takes a field after a dot", "write has(a.b), or 'b' in a for any other key");
}

export function macroNeedsName(span: Span, form: string): Fault {
  return syntax(span, "the first argument of a macro names its variable", `write ${form}`);
}

// A rule is completed by ", but got …", whether the checker or an engine finds it broken.

export function callRule(name: CelFunction): string {
  const { forms, takes } = SIGNATURES[name];
  return `\`${isFunction(name) ? name : forms[0]}\` takes ${takes}`;
}

export function logicRule(kind: "and" | "or"): string {
  return `\`${kind === "and" ? "&&" : "||"}\` takes two bools`;
}

export function macroRule(name: string): string {
  return `\`${name}\` takes a list or a map, and a test that gives a bool`;
}

export const CHOOSE_RULE = "`?` takes a bool before it";
export const HAS_RULE = "`has` takes a field of a map";
export const MAP_KEY_RULE = "a map key is a string, an int, a uint or a bool";
export const RESULT_RULE = "the result must be a JSON value";
export const NULL_HELP = "rule null out first: x != null && …";
export const SELECT_RULE = "only a map has fields";
export const INDEX_RULE = "`[]` takes a list and an int, or a map and one of its keys";

export const CURES = {
  mixedNumbers: "CEL does not mix ints and doubles: write 2.0 for 2, or convert with double(x) or int(x)",
  unsigned: "CEL does not mix kinds of number: write 2u for 2, or convert with int(x), uint(x) or double(x)",
  remainder: "convert the double with int(x)",
  index: "convert the index with int(x)",
  membership: "write value in list",
  substring: "write text.contains(part)",
  time: "read the string with timestamp(x) or duration(x) first",
  convert: "convert one side with string(x), int(x) or double(x)",
} as const;

export function mismatch(span: Span, rule: string, found: readonly string[], help?: string): Fault {
  return { code: "type_mismatch", span, message: `${rule}, but got ${found.join(" and ")}`, help };
}

export function badPattern(span: Span, reason: string): Fault {
  return syntax(span, `this is not an RE2 pattern: ${reason}`, "RE2 has no lookaround and no backreferences");
}

export function enumMismatch(span: Span, written: string, allowed: readonly string[]): Fault {
  const message = `${quote(written)} is not one of the values that this field can have`;
  return { code: "enum_mismatch", severity: "warning", span, message, help: suggest(written, allowed, "they are") };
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
