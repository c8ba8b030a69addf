// The two ways to name one value of the context and keep its type: `{{ .a.b }}` alone in a slot, and a bare `a.b`.

import { maxTreeHeight } from "../../source/limits.ts";
import type { Parsed, ParseOptions } from "../front-end.ts";
import * as messages from "./messages.ts";
import { isName } from "./tokens.ts";
import type { Field, PathOperand, Piece, Template } from "./tree.ts";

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
  if (source.length > limits.sourceLength) return { faults: [messages.tooLong(limits)] };
  const start = source.length - source.trimStart().length;
  const path = source.trim();
  const span = { start, end: start + path.length };
  const fields = splitFields(path, start);
  if (fields.length > maxTreeHeight(limits)) return { faults: [messages.chainTooLong(span, limits)] };
  const faulty = fields.find(({ name }) => !isName(name));
  if (faulty) return { faults: [messages.badBarePath(faulty.name === "" ? span : faulty.span)] };
  const reference: PathOperand = { kind: "path", base: { kind: "dot", span: { start, end: start } }, fields, span };
  const pieces: Piece[] = [{ kind: "print", value: reference, span }];
  return {
    tree: { pieces, start: { name: "$", isAssigned: false }, definitions: new Map(), reference, span },
    faults: [],
  };
}

function splitFields(path: string, offset: number): Field[] {
  let start = offset;
  return path.split(".").map((name) => {
    const span = { start, end: start + name.length };
    start = span.end + 1;
    return { name, span };
  });
}
