// The two ways to name one value of the context and keep its type: `{{ .a.b }}` alone in a slot, and a bare `a.b`.

import type { Fault } from "../../source/diagnostic.ts";
import { maxTreeHeight } from "../../source/limits.ts";
import type { Parsed, ParseOptions } from "../front-end.ts";
import * as messages from "./syntax-messages.ts";
import { isName } from "./tokens.ts";
import type { Name, Operand, PathOperand, Piece, Template } from "./tree.ts";

const BEFORE_PATH = /^[ \t\r\n]*\{\{[ \t\r\n]*$/;
const AFTER_PATH = /^[ \t\r\n]*\}\}[ \t\r\n]*$/;

/** Judged on the source, because the tree no longer shows trim markers, parentheses or comments. */
export function directReference(source: string, pieces: readonly Piece[]): PathOperand | undefined {
  const action = pieces.find((piece) => piece.kind !== "text");
  if (action?.kind !== "print" || action.value.kind !== "path") return undefined;
  const { base, span } = action.value;
  const isPlain = base.kind === "dot" && base.span.start === span.start;
  const isAlone = BEFORE_PATH.test(source.slice(0, span.start)) && AFTER_PATH.test(source.slice(span.end));
  return isPlain && isAlone ? action.value : undefined;
}

/** Reads `nodes.a.output.b` as the template `{{ .nodes.a.output.b }}`. */
export function parseBarePath(source: string, { limits }: Pick<ParseOptions, "limits">): Parsed<Template> {
  if (source.length > limits.sourceLength) return unreadable(source, messages.tooLong(limits));
  const start = source.length - source.trimStart().length;
  const path = source.trim();
  const span = { start, end: start + path.length };
  const names = splitFields(path, start);
  if (names.length > maxTreeHeight(limits)) return unreadable(source, messages.chainTooLong(span, limits));
  const faulty = names.find(({ name }) => !isName(name));
  const fields = faulty ? [...names.slice(0, names.indexOf(faulty)), { ...faulty, name: "" }] : names;
  const reference: PathOperand = { kind: "path", base: { kind: "dot", span: { start, end: start } }, fields, span };
  const faults = faulty ? [messages.badBarePath(faulty.name === "" ? span : faulty.span)] : [];
  return { tree: { ...printing(reference, source), reference }, faults };
}

/** For a source of which nothing can be read. */
export function unreadable(source: string, fault: Fault): Parsed<Template> {
  return { tree: printing({ kind: "missing", parts: [], span: fault.span }, source), faults: [fault] };
}

function printing(value: Operand, source: string): Template {
  const { span } = value;
  const start = { name: "$", span, visibleIn: span, isAssigned: false };
  return { pieces: [{ kind: "print", value, span }], start, definitions: new Map(), source, span };
}

function splitFields(path: string, offset: number): Name[] {
  let start = offset;
  return path.split(".").map((name) => {
    const span = { start, end: start + name.length };
    start = span.end + 1;
    return { name, span };
  });
}
