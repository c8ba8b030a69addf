import type { FunctionRow, Setting } from "../../ir/functions/row.ts";
import { functionNames } from "../../ir/functions/table.ts";
import { celFormOf } from "../../ir/functions/words.ts";
import type { Fault } from "../../source/diagnostic.ts";
import { type Limits, limitExceeded } from "../../source/limits.ts";
import { quote, shorten, suggestName } from "../../source/names.ts";
import type { Span } from "../../source/span.ts";
import { OPERATOR_MEANT, replacing, syntax } from "../faults.ts";
import type { HyphenatedWords } from "./hyphens.ts";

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
  return syntax(span, "the condition is empty", "write a CEL expression, such as x > 0");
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
};

/** For JavaScript's `?.` and `??`. */
export function nullOperator(span: Span, text: string, isPlain: boolean): Fault {
  const optional = isPlain ? "" : " or, with optional values, a.?b.orValue(other)";
  return syntax(span, `CEL has no ${text}`, `write has(a.b) ? a.b : other${optional}`);
}

export function unexpectedToken(span: Span, text: string, previous: string | undefined, wantsValue: boolean): Fault {
  const fault = syntax(span, `unexpected ${quote(text)}`, tokenHelp(text, previous, wantsValue));
  return replacing(fault, replacementOf(text, previous, wantsValue));
}

function replacementOf(text: string, previous: string | undefined, wantsValue: boolean): string | undefined {
  if (!wantsValue) return OPERATOR_MEANT.get(text);
  return text === "." || (text === "=" && /^[=!]=$/.test(previous ?? "")) ? "" : undefined;
}

function tokenHelp(text: string, previous: string | undefined, wantsValue: boolean): string {
  if (previous === "not" || (text === "not" && !wantsValue)) return "negate with !, as in !(a in b)";
  if (Object.hasOwn(TOKEN_HELP, text)) return TOKEN_HELP[text];
  if (previous === ".") return "a field name goes here; write a[0] for an element and a['any key'] for other keys";
  if (text === "." && wantsValue) return "in a condition, a path has no leading dot";
  return wantsValue ? "a value goes here" : "an operator, a comma or a closing bracket goes here";
}

export function unclosedString(span: Span, text: string): Fault {
  if (text.startsWith("`")) return syntax(span, "this name is never closed", "end it with a backtick on the same line");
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

export function reservedWord(span: Span, word: string, mayBeQuoted: boolean): Fault {
  const help = mayBeQuoted ? `put a key of that name between backticks: \`${word}\`` : "it can only follow a dot";
  return syntax(span, `${quote(word)} is a reserved word in CEL`, help);
}

export function trailingComma(span: Span): Fault {
  return syntax(span, "a call cannot end in a comma", "remove it");
}

/** What other languages call CEL's functions. */
const OTHER_NAMES: Readonly<Record<string, string>> = {
  len: "size",
  length: "size",
  includes: "contains",
  any: "exists",
  some: "exists",
  every: "all",
  number: "double",
  lower: "lowerAscii",
  toLowerCase: "lowerAscii",
  upper: "upperAscii",
  toUpperCase: "upperAscii",
  slice: "substring",
  replaceAll: "replace",
  abs: "math.abs",
  floor: "math.floor",
  ceil: "math.ceil",
  round: "math.round",
  greatest: "math.greatest",
  least: "math.least",
  bind: "cel.bind",
};

export function unknownFunction(span: Span, name: string, setting: Setting): Fault {
  if (name === "now")
    return syntax(span, "CEL has no clock", "put the time in the context, and read it with timestamp(now)");
  const names = functionNames("cel", setting);
  const known = names.find((candidate) => candidate === OTHER_NAMES[name]);
  const { help, meant = known } = known
    ? { help: `did you mean ${quote(known)}?` }
    : suggestName(name, names, "the functions are");
  return replacing(syntax(span, `there is no function ${quote(name)}`, help), meant);
}

export function wrongCall(span: Span, rows: readonly FunctionRow[]): Fault {
  const { name } = rows[0];
  const several = name === "max" ? ["math.greatest(a, b)"] : name === "min" ? ["math.least(a, b)"] : [];
  return syntax(
    span,
    `${quote(name)} is not called this way`,
    `write ${[...rows.map(celFormOf), ...several].join(" or ")}`,
  );
}

export function notInPlainLibrary(span: Span, name: string, engine: string): Fault {
  const help =
    "its CEL has no extensions; use the standard functions, or compute the value in a node and read its output";
  return syntax(span, `the CEL of ${engine} does not have ${quote(name)}`, help);
}

export function hasNeedsField(span: Span, hyphenated: HyphenatedWords | undefined): Fault {
  const key =
    hyphenated?.parent === undefined
      ? undefined
      : `${quote(hyphenated.words.join("-"))} in ${shorten(hyphenated.parent)}`;
  const help = key ? `\`-\` subtracts; for one key, write ${key}` : "write has(a.b), or 'b' in a for any other key";
  return syntax(span, "has() takes a field after a dot", help);
}

export function macroNeedsName(span: Span, macro: FunctionRow): Fault {
  return syntax(span, "the first argument of a macro names its variable", `write ${celFormOf(macro)}`);
}

export function notInPlainCel(span: Span, what: string, engine: string): Fault {
  const help =
    "write has(a.b) ? a.b : other for a field that may be missing, and a['any key'] for a key that is no name";
  return syntax(span, `the CEL of ${engine} does not have ${what}`, help);
}
