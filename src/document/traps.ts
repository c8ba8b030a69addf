import type { FileFault } from "../source/diagnostic.ts";
import type { Span } from "../source/span.ts";
import { type Lexeme, lexemes } from "./lexemes.ts";
import { markdownFence, noBreakSpace, unquotedSlot, type YamlMisreading } from "./messages.ts";
import { inQuotes } from "./rewrite.ts";

/** Where YAML would read something else than the author meant. Each list is in the order of the text. */
export interface Traps {
  /** Each spans a whole value that lacks its quotes. */
  readonly unquoted: readonly Unquoted[];
  /** What comes of copying from a web page: a no-break space beside a key, or a Markdown fence. */
  readonly pasted: readonly FileFault[];
  /** Keys that lack their colon, where YAML takes one inside the value for it, as in `sku { type: string }`. */
  readonly keysWithoutColon: readonly Span[];
}

export interface Unquoted extends FileFault {
  /** It takes in a comment or is a directive, so checking it as it was probably meant could report too much. */
  readonly isGuess: boolean;
}

type YamlNesting = "block" | "flow-seq-start" | "flow-map-start";

/** `!!binary` and `!!python/name` are tags, where `!!inputs.ok` and `!ready` are negations. */
const YAML_TAG = /^!(?:<|![a-z]+(?:$|[/:]))/;
const OPENING_MARKER = /(?<=\$)\{| *\{\{/y;
const FALSE_KEY = /[a-z_$][\w-]*:\u00a0|\u00a0[\u00a0 ]*(?:- )?[a-z_$][\w-]*:(?=\s)/y;
const BLOCK_MARKER = /\$\{|\{\{/;
const KEY_END = /[ \t]*:(?=\s)/y;
const COMMENT_START = /[ \t]+#/y;
// It stops at the next colon, so that no text is searched twice. A quote after the colon suggests a real mapping.
const MARKER_AFTER_COLON = /[ \t]*: +(?![ "'])(?:(?!: | #).)*?(?:\$\{|\{\{)/y;
const DIRECTIVE_NAME = /^\$(?!ref$|defs$)[A-Za-z][\w-]*$/;
const KEY_AND_OPEN_VALUE = /^([\w$-]+) +("[^"\n]*|'[^'\n]*|\{(?!\{)[^}\n]*|\[ *\{[^}\n]*)$/;
const OPENING_QUOTE = /(?<=[ \t([{,=!<>+])["']/;
const CLOSED_STRING = /(?<=[ \t([{,=!<>+])(?:"(?:[^"\\]|\\.){0,500}"|'(?:[^'\\]|\\.){0,500}')(?!\w)/g;
const LINE_REACH = 500;
const NEXT_INDENT = /[^\n]*\n( *)[^\s#]/y;

/** Reads tokens, since YAML with a trap often does not parse. In `data`, `$` is a key and a comment is a comment. */
export function findTraps(text: string, holds: "slots" | "data"): Traps {
  const unquoted: Unquoted[] = [];
  const pasted: FileFault[] = [];
  const keysWithoutColon: Span[] = [];
  const flows: YamlNesting[] = [];
  let previous: Lexeme | undefined;
  let trapEnd = 0;
  const report = (span: Span, misreading: YamlMisreading, isGuess = false): void => {
    trapEnd = span.end;
    const written = text.slice(span.start, span.end);
    const isCertain = !isGuess && !goesOnBelow(text, span);
    const fix = { title: "Put it in quotes", span, text: inQuotes(written), isCertain };
    unquoted.push({ ...unquotedSlot(written, misreading), span, isGuess, fix });
  };
  for (const token of lexemes(text)) {
    const container = flows.at(-1) ?? "block";
    const key = holds === "slots" && container === "block" ? keyWithoutColonAt(text, token, previous) : undefined;
    if (key) keysWithoutColon.push(key);
    else if (token.start >= trapEnd && token.type === "comment") {
      const lost = holds === "slots" && lostToComment(text, token, previous);
      if (lost && lost.start >= trapEnd) report(lost, 'a comment at " #"', true);
    } else if (token.start >= trapEnd && expectsValue(previous, container)) {
      const misreading =
        misreadingAt(text, token, previous, container) ??
        (holds === "slots" ? cutShort(text, token, previous, container) : undefined);
      if (misreading && (holds === "slots" || misreading !== "a mapping with the key $")) {
        const hasStrings = token.type === "scalar" && hasOpenString(text.slice(token.start, token.end));
        const span = { start: token.start, end: intendedEnd(text, token.start, container, hasStrings) };
        report(span, misreading, DIRECTIVE_NAME.test(text.slice(token.start, token.end)));
      }
    }
    const falseKey = falseKeyAt(text, token, previous);
    if (falseKey) pasted.push({ ...noBreakSpace(), span: falseKey });
    if (token.type === "scalar" && token.startsLine && text.startsWith("```", token.start)) {
      pasted.push({ ...markdownFence(), span: { start: token.start, end: token.start + 3 } });
    }
    followBrackets(flows, token);
    if (token.type !== "comment" && token.type !== "anchor") previous = token;
  }
  return { unquoted, pasted, keysWithoutColon };
}

/** Whether the next line is indented under a value's key, and so may hold more of the value. */
function goesOnBelow(text: string, { start, end }: Span): boolean {
  const from = Math.max(0, start - LINE_REACH);
  const line = text.slice(from, start).replace(/^.*\n/s, "");
  const next = /^[^\n]*\n(?: *\n)*( *)[^\s#]/.exec(text.slice(end, end + LINE_REACH));
  return next !== null && next[1].length > line.search(/[^ -]|$/) - (/^[ -]*$/.test(line) ? 1 : 0);
}

function followBrackets(flows: YamlNesting[], { type }: Lexeme): void {
  if (type === "flow-seq-start" || type === "flow-map-start") flows.push(type);
  else if (type === "flow-seq-end" || type === "flow-map-end") flows.pop();
  else if (type === "flow-error-end") flows.length = 0;
}

function mayBeKey(token: Lexeme, previous: Lexeme | undefined): boolean {
  return token.startsLine || previous?.type === "seq-item-ind";
}

function keyWithoutColonAt(text: string, token: Lexeme, previous: Lexeme | undefined): Span | undefined {
  if (token.type !== "scalar" || !token.startsLine || !isFollowedBy(KEY_END, text, token)) return undefined;
  const [, key, value] = KEY_AND_OPEN_VALUE.exec(text.slice(token.start, token.end)) ?? [];
  // The first line under a key may just as well be its value, with a string in it.
  if (!key || (previous?.type === "map-value-ind" && /^["'](?!\$[\w-]*$)/.test(value))) return undefined;
  return { start: token.start, end: token.start + key.length };
}

function falseKeyAt(text: string, token: Lexeme, previous: Lexeme | undefined): Span | undefined {
  if (token.type !== "scalar" || !mayBeKey(token, previous)) return undefined;
  FALSE_KEY.lastIndex = token.start;
  return FALSE_KEY.test(text) ? { start: token.start, end: FALSE_KEY.lastIndex } : undefined;
}

/** `text` with a harmless plain scalar of the same length in place of each span, so that the rest reads as meant. */
export function defuse(text: string, spans: readonly Span[]): string {
  const parts = spans.map(
    ({ start, end }, index) => text.slice(spans[index - 1]?.end, start) + "x".repeat(end - start),
  );
  return parts.join("") + text.slice(spans.at(-1)?.end);
}

function expectsValue(previous: Lexeme | undefined, container: YamlNesting): boolean {
  if (previous === undefined || previous.type === "map-value-ind" || previous.type === "seq-item-ind") return true;
  return container === "flow-seq-start" && (previous.type === "flow-seq-start" || previous.type === "comma");
}

function misreadingAt(
  text: string,
  token: Lexeme,
  previous: Lexeme | undefined,
  container: YamlNesting,
): YamlMisreading | undefined {
  if (token.type === "flow-map-start") return text[token.end] === "{" ? "nested mappings" : undefined;
  if (token.type === "tag") return YAML_TAG.test(text.slice(token.start, token.end)) ? undefined : "a tag";
  if (token.type !== "scalar") return undefined;
  if (token.end === token.start + 1 && text.startsWith("$:", token.start)) {
    const isKey = container === "block" && mayBeKey(token, previous) && hasSiblingKey(text, token);
    return isKey ? undefined : "a mapping with the key $";
  }
  return container !== "block" && isFollowedBy(OPENING_MARKER, text, token) ? "the start of a mapping" : undefined;
}

/** Why a plain scalar ends before the slot that it starts does. */
function cutShort(
  text: string,
  token: Lexeme,
  previous: Lexeme | undefined,
  container: YamlNesting,
): YamlMisreading | undefined {
  const isKey = isFollowedBy(KEY_END, text, token);
  if (token.type !== "scalar" || !(isKey || isFollowedBy(COMMENT_START, text, token))) return undefined;
  const kept = text.slice(token.start, token.end);
  if (kept.includes("\n")) return undefined;
  const startsDirective = isKey && DIRECTIVE_NAME.test(kept) && followsKeyOnItsLine(text, token, previous);
  if (startsDirective) return 'the end of a key at ": "';
  if (hasOpenString(kept) && closesStringLater(text, token, container)) {
    return isKey ? 'the end of a key at ": "' : 'a comment at " #"';
  }
  const isSlot =
    isKey && followsKeyOnItsLine(text, token, previous)
      ? BLOCK_MARKER.test(kept) || kept.includes(" ? ") || isFollowedBy(MARKER_AFTER_COLON, text, token)
      : hasOpenBlock(kept) && !hasOpenBlock(text.slice(token.start, intendedEnd(text, token.start, container)));
  if (!isSlot) return undefined;
  return isKey ? 'the end of a key at ": "' : 'a comment at " #"';
}

/** YAML allows no second key on a line. So the text is broken in any case, and any sign of a slot is enough to blame. */
function followsKeyOnItsLine(text: string, token: Lexeme, previous: Lexeme | undefined): boolean {
  if (previous?.type !== "map-value-ind" || previous.startsLine) return false;
  return !text.slice(previous.end, token.start).includes("\n");
}

function hasOpenBlock(written: string): boolean {
  return BLOCK_MARKER.test(written) && written.split("{").length > written.split("}").length;
}

/** Whether a quote opens a string, as in `ref == 'PR`, and nothing closes it. An apostrophe opens none. */
function hasOpenString(written: string): boolean {
  return OPENING_QUOTE.test(written.replace(CLOSED_STRING, ""));
}

function closesStringLater(text: string, token: Lexeme, container: YamlNesting): boolean {
  const end = intendedEnd(text, token.start, container, true);
  return end > token.end && !hasOpenString(text.slice(token.start, end));
}

function isFollowedBy(sticky: RegExp, text: string, token: Lexeme): boolean {
  sticky.lastIndex = token.end;
  return sticky.test(text);
}

/** A `$` with another key straight below it really is a key. */
function hasSiblingKey(text: string, key: Lexeme): boolean {
  NEXT_INDENT.lastIndex = key.end;
  return NEXT_INDENT.exec(text)?.[1].length === key.start - text.lastIndexOf("\n", key.start) - 1;
}

/** Where the author's value ends: at the line's end, at a comment, or at the punctuation of a flow collection. */
function intendedEnd(text: string, start: number, container: YamlNesting, hasStrings = false): number {
  const isExpression = hasStrings || text[start] === "!" || text.startsWith("$:", start);
  let depth = 0;
  let quote = "";
  let end = start;
  for (let at = start; at < text.length && text[at] !== "\n"; at++) {
    const unit = text[at];
    if (quote) {
      if (unit === quote && text[at - 1] !== "\\") quote = "";
    } else if ("\"'`".includes(unit) && (isExpression || depth > 0)) quote = unit;
    else if ("([{".includes(unit)) depth++;
    else if (")]}".includes(unit) && depth > 0) depth--;
    else if (depth === 0 && (text.startsWith(" # ", at) || (container !== "block" && ",]}".includes(unit)))) break;
    if (unit !== " " && unit !== "\t") end = at + 1;
  }
  return end;
}

/** The whole value, if a comment took a part of it. A remark that merely mentions a marker starts "# " and a word. */
function lostToComment(text: string, comment: Lexeme, previous: Lexeme | undefined): Span | undefined {
  if (comment.startsLine || previous === undefined) return undefined;
  const written = text.slice(comment.start, comment.end).trimEnd();
  const end = comment.start + written.length;
  const isAttached = /^#\S/.test(written) && BLOCK_MARKER.test(written);
  if (previous.type === "scalar" && (isAttached || /^# (?:\$\{|\{\{)/.test(written))) {
    return { start: previous.start, end };
  }
  return isAttached && expectsValue(previous, "block") ? { start: comment.start, end } : undefined;
}
