// The UTF-16 units that the tokenizers tell apart, and the scans that they share.

import * as io from "./token-io.ts";

export const enum Unit {
  None = -1,
  Tab = 0x09,
  LineFeed = 0x0a,
  FormFeed = 0x0c,
  Return = 0x0d,
  Space = 0x20,
  Bang = 0x21,
  DoubleQuote = 0x22,
  Dollar = 0x24,
  Percent = 0x25,
  Ampersand = 0x26,
  SingleQuote = 0x27,
  LeftParen = 0x28,
  RightParen = 0x29,
  Star = 0x2a,
  Plus = 0x2b,
  Comma = 0x2c,
  Minus = 0x2d,
  Dot = 0x2e,
  Slash = 0x2f,
  Zero = 0x30,
  Nine = 0x39,
  Colon = 0x3a,
  Less = 0x3c,
  Equals = 0x3d,
  Greater = 0x3e,
  Question = 0x3f,
  LeftBracket = 0x5b,
  Backslash = 0x5c,
  RightBracket = 0x5d,
  Underscore = 0x5f,
  Backtick = 0x60,
  LowerA = 0x61,
  LowerB = 0x62,
  LowerE = 0x65,
  LowerF = 0x66,
  LowerI = 0x69,
  LowerN = 0x6e,
  LowerP = 0x70,
  LowerR = 0x72,
  LowerU = 0x75,
  LowerX = 0x78,
  LowerZ = 0x7a,
  LeftBrace = 0x7b,
  Bar = 0x7c,
  RightBrace = 0x7d,
  LastAscii = 0x7f,
}

/** Whether a unit is this lower-case letter, in either case. */
export function isLetter(unit: i32, lower: i32): bool {
  return (unit | 0x20) === lower;
}

/** Whether a unit is a letter from `a` to this lower-case one, in either case. */
export function isLetterUpTo(unit: i32, last: i32): bool {
  return (unit | 0x20) >= Unit.LowerA && (unit | 0x20) <= last;
}

export function isSpace(unit: i32): bool {
  return unit === Unit.Space || unit === Unit.Tab || unit === Unit.LineFeed || unit === Unit.Return;
}

export function endsLine(unit: i32): bool {
  return unit === Unit.None || unit === Unit.LineFeed || unit === Unit.Return;
}

export function isDigit(unit: i32): bool {
  return unit >= Unit.Zero && unit <= Unit.Nine;
}

export function isSign(unit: i32): bool {
  return unit === Unit.Plus || unit === Unit.Minus;
}

/** An ASCII letter, a digit or `_`. */
export function isWordUnit(unit: i32): bool {
  return isLetterUpTo(unit, Unit.LowerZ) || isDigit(unit) || unit === Unit.Underscore;
}

/** Emits a token, and gives its end. */
export function token(emit: io.TokenSink, kind: i32, start: i32, end: i32): i32 {
  emit(kind, start, end);
  return end;
}
