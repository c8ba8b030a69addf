// The library parses a text of the same length as the source, in which whatever it would misread or refuse has been
// written over: names, numbers, raw strings, and `==` and `!=`, which it binds too loosely. It gives the structure,
// and the words are then read from the source at the same offsets.

import type { Span } from "../../source/span.ts";

export type TokenKind = "name" | "keyword" | "number" | "string" | "symbol";

export interface Token extends Span {
  readonly kind: TokenKind;
  readonly text: string;
}

const KEYWORD = /^(?:true|false|null|in)$/;
const SPACE = /[ \t\n\r\f]+|\/\/[^\n]*/y;
const STRING_OPENER = /(?:[bB][rR]?|[rR][bB]?)?(?:'''|"""|'|")/y;
const NUMBER = /0[xX][0-9a-fA-F]+[uU]?|\d*\.\d+(?:[eE][+-]?\d+)?|\d+(?:[eE][+-]?\d+|[uU])?/y;
const WORD = /[A-Za-z_]\w*/y;
const FIELD = /[A-Za-z_]\w*|`[\w./ -]+`/y;
const SYMBOL = /[=!<>]=|&&|\|\||./suy;

/** Stops after one token more than `most`. A character that starts nothing is a symbol, for the parser to refuse. */
export function tokenize(source: string, most: number): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < source.length && tokens.length <= most; ) {
    const space = matchAt(SPACE, source, at);
    if (space === undefined) {
      const [kind, text] = readToken(source, at, tokens.at(-1));
      tokens.push({ kind, text, start: at, end: at + text.length });
      at += text.length;
    } else at += space.length;
  }
  return tokens;
}

function readToken(source: string, at: number, previous: Token | undefined): [TokenKind, string] {
  const opener = matchAt(STRING_OPENER, source, at);
  if (opener !== undefined) return ["string", source.slice(at, stringEnd(source, at, opener))];
  const isField = previous?.text === ".";
  const word = matchAt(isField ? FIELD : WORD, source, at);
  if (word !== undefined) return [!isField && KEYWORD.test(word) ? "keyword" : "name", word];
  const number = source[at] === "." && endsOperand(previous) ? undefined : matchAt(NUMBER, source, at);
  return number === undefined ? ["symbol", matchAt(SYMBOL, source, at) ?? source[at]] : ["number", number];
}

function matchAt(pattern: RegExp, source: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(source)?.[0];
}

export function endsOperand(token: Token | undefined): boolean {
  if (token === undefined) return false;
  return token.kind === "symbol" ? ")]}".includes(token.text) : token.kind === "name" || token.text !== "in";
}

/** The parts of a string literal before its content. */
export function openerOf(literal: string): { isRaw: boolean; isBytes: boolean; quote: string; length: number } {
  const opener = matchAt(STRING_OPENER, literal, 0) ?? "";
  const quote = opener.replace(/^\w*/, "");
  return { isRaw: /r/i.test(opener), isBytes: /b/i.test(opener), quote, length: opener.length };
}

/** A string that is never closed runs to the end of its line, or of the source if its quotes are triple. */
function stringEnd(source: string, start: number, opener: string): number {
  const { isRaw, quote } = openerOf(opener);
  for (let at = start + opener.length; at < source.length; at++) {
    if (source.startsWith(quote, at)) return at + quote.length;
    if (quote.length === 1 && (source[at] === "\n" || source[at] === "\r")) return at;
    if (source[at] === "\\" && !isRaw) at++;
  }
  return source.length;
}

/** The text for the library's parser. Gaps are line feeds, so that a string which was left open ends as it did. */
export function mask(tokens: readonly Token[]): string {
  let masked = "";
  for (const token of tokens) masked += "\n".repeat(token.start - masked.length) + maskToken(token);
  return masked;
}

function maskToken({ kind, text }: Token): string {
  if (kind === "name") return "_".repeat(text.length);
  if (kind === "number") return "0".repeat(text.length);
  if (kind === "string") return maskString(text);
  return text === "==" || text === "!=" ? "<=" : text;
}

function maskString(literal: string): string {
  const { isRaw, quote, length } = openerOf(literal);
  if (!isRaw) return literal;
  const isClosed = literal.length >= length + quote.length && literal.endsWith(quote);
  return `r'${"_".repeat(literal.length - 2)}`.replace(/_$/, isClosed ? "'" : "_");
}
