import type { Fault, Problem } from "../../source/diagnostic.ts";
import { quote, shorten } from "../../source/names.ts";
import type { Span } from "../../source/span.ts";

function unresolvable(message: string, help: string): Problem {
  return { code: "unresolvable_path", message, help };
}

export function fieldOnVariable(span: Span, variable: string): Fault {
  const help = "bind the whole path instead, such as {{ $slug := .inputs.slug }}, or read the field from dot";
  return { ...unresolvable(`fields of the variable ${shorten(variable)} cannot be checked`, help), span };
}

export function fieldOnResult(span: Span): Fault {
  const help = "read the field from a plain path, such as .nodes.review.output.summary";
  return { ...unresolvable("fields of a computed value cannot be checked", help), span };
}

export function fieldOfComputedDot(span: Span, keyword: string): Fault {
  const help = `give ${keyword} a plain path such as .a.b, or use only a bare . inside it`;
  return {
    ...unresolvable(`this field cannot be checked, because the ${keyword} around it is not over a path`, help),
    span,
  };
}

export function argumentNotContext(span: Span, name: string): Fault {
  const help = "pass . from outside any with or range, and write whole paths in the sub-template";
  return {
    ...unresolvable(`the sub-template ${quote(name)} can be checked only if it is given the context`, help),
    span,
  };
}

export const RANGE_RULE = "`range` takes a list, an object or a whole number";
export const KEYED_RANGE_RULE = "`range` with two variables takes a list or an object";
export const PRINT_RULE = "text needs a value to print";
export const NULL_HELP = 'guard it with if or with, give it a fallback with | default "text", or print it with json';
export const NULL_ARGUMENT_HELP = "guard the value with if or with, or give it a fallback with default";

export function wrongType(span: Span, rule: string, found: string): Fault {
  return { code: "type_mismatch", span, message: `${rule}, but this is ${found}` };
}
