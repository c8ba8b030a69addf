import type { Setting } from "../../ir/functions/row.ts";
import type { Fault, Problem } from "../../source/diagnostic.ts";
import { quote, shorten } from "../../source/names.ts";
import type { Span } from "../../source/span.ts";
import { summary } from "../../types/summary.ts";
import type { Type } from "../../types/type.ts";
import { replacing, syntax } from "../faults.ts";
import { isLengthName } from "../path-messages.ts";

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
export const RANGE_HELP = "to run a body once, with dot moved to a value, use with";
export const PRINT_RULE = "text needs a value to print";
export const NULL_HELP = 'guard it with if or with, give it a fallback with | default "text", or print it with json';
export const NULL_ARGUMENT_HELP = "guard the value with if or with, or give it a fallback with default";
export const ARGUMENT_HELP =
  "nothing is converted; check the order of the arguments, of which a piped value is the last";

export function wrongTypes(span: Span, rule: string, found: readonly Type[], help = ARGUMENT_HELP): Fault {
  const message = `${rule}, but got ${[...new Set(found.map((type) => summary(type)))].join(" and ")}`;
  return { code: "type_mismatch", span, message, help };
}

export function nullUnguarded(span: Span, rule: string, operand: string): Fault {
  const help = `guard it with {{ if ${operand} }} or with, or give it a fallback with default`;
  return { code: "null_unguarded", span, message: `${rule}, but ${operand} may be null or absent`, help };
}

export function unknownVerb(span: Span, written: string): Fault {
  const help = "the verbs are %s %v %q %d %f %x %X %t and %%, with the flags - + 0 and space, a width and a precision";
  return syntax(span, `${quote(written)} is not a verb that printf has`, help);
}

export function wrongValueCount(span: Span, verbs: number, values: number): Fault {
  const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
  const message = `this format has ${counted(verbs, "verb")}, but is given ${counted(values, "value")}`;
  return syntax(span, message, "give one value for each verb, a piped one included; write %% for a percent sign");
}

/** How a root is reached from where dot has been moved: through `$`, or in a Loop, or in a sub-template. */
type WayToRoot = "start" | "loop" | "argument";

function movedDotHelp(movedBy: string, path: string, way: WayToRoot): string {
  if (way === "start") return `${movedBy} has moved dot; a root is reached with $${path}`;
  if (way === "argument") return "dot is the sub-template's argument here; to read roots, pass it the context";
  return `${movedBy} has moved dot; bind the path before it, as in {{ $name := ${path} }}, and use $name here`;
}

/** For the fault of a field that dot lacks and the context has. `span` and `path` are those of the whole path. */
export function withMovedDot(fault: Fault, movedBy: string, span: Span, path: string, way: WayToRoot): Fault {
  const explained = { ...fault, help: movedDotHelp(movedBy, path, way), meant: undefined, fix: undefined };
  return replacing(explained, way === "start" ? "$." : undefined, { start: span.start, end: span.start + 1 });
}

/** For a key that is found missing when the template runs. `parent` is as it was written. */
export function missingKeyHelp(parent: string, key: string, movedBy: string | undefined, setting: Setting): string {
  if (isLengthName(key) && parent !== ".") return `for the length of a list or a string, write len ${parent}`;
  const way = setting === "loop" ? "loop" : "start";
  const moved = movedBy === undefined ? "" : `${movedDotHelp(movedBy, `.${shorten(key)}`, way)}. Also, `;
  const unguarded = `${moved}neither if, with nor default guards a key that is missing`;
  if (setting === "loop") return `${unguarded}; give an input a default, and have a node always output the key`;
  return `${unguarded}; index does: {{ index ${parent} ${quote(key)} | default "text" }}`;
}
