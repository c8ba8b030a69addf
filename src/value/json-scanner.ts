import { JsonFault } from "../../assembly/shared/json-faults.ts";
import { jsonError } from "../source/json-error.ts";

export const enum Char {
  Tab = 0x09,
  LineFeed = 0x0a,
  Return = 0x0d,
  Space = 0x20,
  Quote = 0x22,
  Plus = 0x2b,
  Comma = 0x2c,
  Minus = 0x2d,
  Point = 0x2e,
  Zero = 0x30,
  Nine = 0x39,
  Colon = 0x3a,
  UpperE = 0x45,
  OpenBracket = 0x5b,
  Backslash = 0x5c,
  CloseBracket = 0x5d,
  LowerE = 0x65,
  LowerF = 0x66,
  LowerN = 0x6e,
  LowerT = 0x74,
  OpenBrace = 0x7b,
  CloseBrace = 0x7d,
}

// Each function takes the offset at which a token starts, checks the token, and gives the offset after it.

const ESCAPE = /\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/y;

export function spaceEnd(text: string, start: number): number {
  let at = start;
  for (; at < text.length; at++) {
    const char = text.charCodeAt(at);
    if (char > Char.Space) break;
    if (char !== Char.Space && char !== Char.LineFeed && char !== Char.Return && char !== Char.Tab) break;
  }
  return at;
}

export function stringEnd(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length) {
    const char = text.charCodeAt(at);
    if (char === Char.Quote) return at + 1;
    if (char < Char.Space) break;
    at = char === Char.Backslash ? escapeEnd(text, at) : at + 1;
  }
  throw jsonError(JsonFault.UnclosedString, text, at);
}

function escapeEnd(text: string, start: number): number {
  ESCAPE.lastIndex = start;
  if (!ESCAPE.test(text)) throw jsonError(JsonFault.BadEscape, text, start);
  return ESCAPE.lastIndex;
}

export function numberEnd(text: string, start: number): number {
  let at = charAt(text, start) === Char.Minus ? start + 1 : start;
  at = charAt(text, at) === Char.Zero ? at + 1 : digitsEnd(text, at);
  if (charAt(text, at) === Char.Point) at = digitsEnd(text, at + 1);
  const marker = charAt(text, at);
  if (marker !== Char.LowerE && marker !== Char.UpperE) return at;
  const sign = charAt(text, at + 1);
  return digitsEnd(text, sign === Char.Plus || sign === Char.Minus ? at + 2 : at + 1);
}

function digitsEnd(text: string, start: number): number {
  let at = start;
  while (isDigit(charAt(text, at))) at++;
  if (at === start) throw jsonError(JsonFault.BadNumber, text, at);
  return at;
}

export function wordEnd(text: string, start: number, word: string): number {
  if (!text.startsWith(word, start)) throw jsonError(JsonFault.ExpectedValue, text, start);
  return start + word.length;
}

export function isDigit(char: number): boolean {
  return char >= Char.Zero && char <= Char.Nine;
}

/** Zero past the end: one read out of bounds would make the runtime slow down every later one. */
export function charAt(text: string, at: number): number {
  return at < text.length ? text.charCodeAt(at) : 0;
}
