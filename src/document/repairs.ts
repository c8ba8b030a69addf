// Half-typed YAML is read by finishing it as its author would, and parsing it again.

import type { FileFault } from "../source/diagnostic.ts";
import type { Span } from "../source/span.ts";
import { type Lexeme, lexemes } from "./lexemes.ts";
import { keyWithoutColon, unclosedBracket, unclosedQuote } from "./messages.ts";
import type { Edit } from "./patched-text.ts";

/** One change that gets the parser past a syntax error. */
export interface Repair {
  /** What is unfinished: a key without its colon, a quote, some brackets, or a value that cannot be read at all. */
  readonly mends: "key" | "quote" | "brackets" | "value";
  readonly fault: FileFault;
  readonly edit: Edit;
  /** The text that is unfinished. */
  readonly span: Span;
}

const PROSE_BELOW = / *\n\s*(?![\s#&*[-]|\{(?!\{)|\S+:\s)/y;
const KEY_BEFORE_VALUE = /^ *(?:- +)*[\w$-]+: +(?=\S)/;

/** The repair for the first syntax error of the document at `within`, if one is known. */
export function findRepair(text: string, within: Span, error: FileFault): Repair | undefined {
  const at = error.span.start;
  const open: Lexeme[] = [];
  let previous: Lexeme | undefined;
  for (const token of lexemes(text, within)) {
    if (token.type === "comment") continue;
    if (token.type === "flow-error-end" || token.type === "doc-end") break;
    const isJustPast = previous !== undefined && previous.end <= at && at <= token.start && open.length === 0;
    if (previous && isJustPast && standsAbove(text, previous, token)) return addColon(text, firstLine(text, previous));
    // An error inside brackets that are closed later is no fault of the brackets.
    if (token.start > at && open.length === 0) break;
    const repair = token.start <= at ? repairOfToken(text, token, previous, open.length > 0, at) : undefined;
    if (repair) return repair;
    if (token.type === "flow-seq-start" || token.type === "flow-map-start") open.push(token);
    if (token.type === "flow-seq-end" || token.type === "flow-map-end") {
      const inner = open.at(-1);
      if (inner && previous && token.start <= at && closerOf(inner) !== text[token.start]) {
        return closeBrackets([inner], previous.end);
      }
      open.pop();
    }
    previous = token;
  }
  if (open.length > 0 && previous) return closeBrackets(open, previous.end);
  return replaceValue(text, error);
}

function repairOfToken(
  text: string,
  token: Lexeme,
  previous: Lexeme | undefined,
  inBrackets: boolean,
  errorAt: number,
): Repair | undefined {
  const isQuoted = token.type === "double-quoted-scalar" || token.type === "single-quoted-scalar";
  if (isQuoted) return closeQuote(text, token, inBrackets, errorAt);
  const mayBeKey = token.type === "scalar" && !inBrackets && (token.startsLine || previous?.type === "seq-item-ind");
  if (!mayBeKey || token.start !== errorAt) return undefined;
  const span = firstLine(text, token);
  return text.slice(span.end, token.end + 1).trimStart()[0] === ":" ? undefined : addColon(text, span);
}

export function addColon(text: string, key: Span): Repair {
  // Lines of prose under the key would not parse as a plain value, so they are taken as a block.
  PROSE_BELOW.lastIndex = key.end;
  const insert = PROSE_BELOW.test(text) ? ": |" : ":";
  return { mends: "key", fault: { ...keyWithoutColon(), span: key }, edit: { at: key.end, insert }, span: key };
}

/** Whether a word stands alone on its line, right above another token. A comment between them hides the fault. */
function standsAbove(text: string, word: Lexeme, next: Lexeme): boolean {
  const columnOf = ({ start }: Lexeme): number => start - text.lastIndexOf("\n", start);
  return word.type === "scalar" && word.startsLine && next.startsLine && columnOf(word) === columnOf(next);
}

/** Inside brackets, a quote that is left open runs on to the next one, and the parser stumbles just after that. */
function closeQuote(text: string, token: Lexeme, inBrackets: boolean, errorAt: number): Repair | undefined {
  const written = text.slice(token.start, token.end);
  const hasRunOn = written.includes("\n") && (errorAt === token.end || (inBrackets && errorAt === token.start));
  if (!hasRunOn && isClosed(written)) return undefined;
  const line = text.slice(token.start, firstLine(text, token).end);
  const value = inBrackets ? withoutPunctuation(line) : hasRunOn ? line : written.trimEnd();
  const span = { start: token.start, end: token.start + value.length };
  const mark = written[0];
  // A backslash at the end would escape the quote, so a second one goes before it.
  const insert = isClosed(value + mark) ? mark : `\\${mark}`;
  return { mends: "quote", fault: { ...unclosedQuote(mark), span }, edit: { at: span.end, insert }, span };
}

function isClosed(written: string): boolean {
  const [mark] = written;
  const unescaped = written.slice(1).replace(mark === '"' ? /\\./gs : /''/g, "");
  return unescaped.endsWith(mark);
}

/** Leaves out the commas and closing brackets at the end of a line, which belong to the collections around it. */
function withoutPunctuation(line: string): string {
  let end = line.length;
  while (" ,]}".includes(line[end - 1])) end--;
  return line.slice(0, end);
}

function closeBrackets(open: readonly Lexeme[], end: number): Repair {
  const innermost = open[open.length - 1];
  return {
    mends: "brackets",
    fault: { ...unclosedBracket(closerOf(innermost)), span: { start: innermost.start, end: innermost.end } },
    edit: { at: end, insert: ` ${open.map(closerOf).reverse().join("")}` },
    span: { start: open[0].start, end },
  };
}

function closerOf({ type }: Lexeme): string {
  return type === "flow-seq-start" ? "]" : "}";
}

/** Where the error lies in the value of a `key: value` line, the rest of that line is given up. */
function replaceValue(text: string, error: FileFault): Repair | undefined {
  const at = error.span.start;
  const line = firstLine(text, { start: text.lastIndexOf("\n", at - 1) + 1, end: text.length });
  const key = KEY_BEFORE_VALUE.exec(text.slice(line.start, line.end));
  const span = { start: line.start + (key?.[0].length ?? 0), end: line.end };
  if (!key || at < span.start) return undefined;
  const length = span.end - span.start;
  return { mends: "value", fault: error, edit: { at: span.start, remove: length, insert: "x".repeat(length) }, span };
}

/** As much of a span as is on its first line, without the blanks at the end. */
function firstLine(text: string, { start, end }: Span): Span {
  const lineEnd = text.indexOf("\n", start);
  return { start, end: start + text.slice(start, lineEnd === -1 ? end : Math.min(end, lineEnd)).trimEnd().length };
}
