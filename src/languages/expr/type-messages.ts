import type { Fault, Problem } from "../../source/diagnostic.ts";
import { quote } from "../../source/names.ts";
import type { Span } from "../../source/span.ts";
import { fallbackFor, summary } from "../../types/summary.ts";
import { hasKind, isExactlyNull, isUnknown, type Type } from "../../types/type.ts";
import { replacing } from "../faults.ts";
import { fallbackHelp, type Wording } from "./rules.ts";

const DECLARE_HELP = "declare its type in the schema; until then it can only be passed on or compared";

function unresolvable(message: string, help: string | undefined): Problem {
  return { code: "unresolvable_path", message, help };
}

/** `span` is that of the whole key, which follows a dot. */
export function hyphenatedKey(problem: Problem, span: Span, source: string): Fault {
  const key = source.slice(span.start, span.end);
  const brackets = `\`-\` subtracts here; a key that holds one goes in brackets: \`[${quote(key)}]\``;
  const fault = { ...problem, span, help: problem.help ? `${brackets}; ${problem.help}` : brackets };
  return replacing(fault, `[${JSON.stringify(key)}]`, { start: span.start - 1, end: span.end });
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
  const fallback = fallbackFor(type) ?? rule.fallback;
  const help = `${fallbackHelp(operand, fallback)}, or test \`${operand} != null\` first`;
  return { code: "nullable_value", message: `${rule.words}, but ${operand} ${state}`, help };
}

export function nullableElements(rule: Wording, list: string, element: Type): Problem {
  const help = `give each a fallback: \`map(${list}, x => x ?? ${fallbackFor(element) ?? "0"})\``;
  return { code: "nullable_value", message: `${rule.words}, but an element of ${list} may be null`, help };
}

export function wrongOperands(rule: Wording, types: readonly Type[]): Problem {
  const message = `${rule.words}, but got ${types.map((type) => summary(type)).join(" and ")}`;
  return { code: "type_mismatch", message, help: types.some(isUnknown) ? DECLARE_HELP : rule.help };
}
