// Finds where the tokens of a CEL expression start and end. It never fails: a character that starts no token is a token
// of its own, for the parser to refuse.

import * as io from "./token-io.ts";
import { endsLine, isDigit, isLetter, isLetterUpTo, isSign, isSpace, isWordUnit, token, Unit } from "./units.ts";

export const enum CelToken {
  /** Always the last token, and empty. */
  End,
  // From here to `Remainder`, the tokens that may follow an operand.
  RightParen,
  RightBracket,
  RightBrace,
  Comma,
  Colon,
  Question,
  // From here to `Remainder`, the binary operators, from the loosest to the tightest.
  Or,
  And,
  Equal,
  NotEqual,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  In,
  Plus,
  Minus,
  Times,
  Divide,
  Remainder,
  Not,
  Dot,
  LeftParen,
  LeftBracket,
  LeftBrace,
  /** Any word but `in`. */
  Name,
  /** A name between backticks. */
  QuotedName,
  Number,
  /** A string or bytes, with its prefix and its quotes. */
  String,
  /** It runs to the end of its line, or of the source if its quotes are triple. */
  UnclosedString,
  /** A character that starts no token. `?.` and `??` are taken whole, so that the message can name them. */
  Stray,
}

/** Every token but `End` covers at least one unit. */
export function tokenizeCel(unitAt: io.UnitReader, emit: io.TokenSink): void {
  let at: i32 = 0;
  for (let unit = unitAt(0); unit !== Unit.None; unit = unitAt(at)) {
    if (isSpace(unit) || unit === Unit.FormFeed) at++;
    else if (unit === Unit.Slash && unitAt(at + 1) === Unit.Slash) at = commentEnd(unitAt, at);
    else at = scanToken(unitAt, emit, at, unit);
  }
  emit(CelToken.End, at, at);
}

function commentEnd(unitAt: io.UnitReader, start: i32): i32 {
  let at = start;
  while (unitAt(at) !== Unit.None && unitAt(at) !== Unit.LineFeed) at++;
  return at;
}

function scanToken(unitAt: io.UnitReader, emit: io.TokenSink, start: i32, unit: i32): i32 {
  const next = unitAt(start + 1);
  if (isDigit(unit) || (unit === Unit.Dot && isDigit(next))) {
    return token(emit, CelToken.Number, start, numberEnd(unitAt, start));
  }
  if (isWordUnit(unit)) return scanWord(unitAt, emit, start);
  if (isQuote(unit)) return scanString(unitAt, emit, start, start, false);
  if (unit === Unit.Backtick) return scanQuotedName(unitAt, emit, start);
  const pair = pairKind(unit, next, unitAt(start + 2));
  return pair === CelToken.End ? token(emit, singleKind(unit), start, start + 1) : token(emit, pair, start, start + 2);
}

/** A name, or the prefix of a string: `r` for raw, `b` for bytes, or both. */
function scanWord(unitAt: io.UnitReader, emit: io.TokenSink, start: i32): i32 {
  let end = start + 1;
  while (isWordUnit(unitAt(end))) end++;
  if (end - start > 2) return token(emit, CelToken.Name, start, end);
  const first = unitAt(start);
  const last = unitAt(end - 1);
  const isRaw = isLetter(first, Unit.LowerR) || isLetter(last, Unit.LowerR);
  const isBytes = isLetter(first, Unit.LowerB) || isLetter(last, Unit.LowerB);
  const isPrefix = end - start === 1 ? isRaw || isBytes : isRaw && isBytes;
  if (isPrefix && isQuote(unitAt(end))) return scanString(unitAt, emit, start, end, isRaw);
  return token(emit, first === Unit.LowerI && last === Unit.LowerN ? CelToken.In : CelToken.Name, start, end);
}

function scanString(unitAt: io.UnitReader, emit: io.TokenSink, start: i32, open: i32, isRaw: bool): i32 {
  const quote = unitAt(open);
  const quotes = isTriple(unitAt, open) ? 3 : 1;
  let at = open + quotes;
  for (let unit = unitAt(at); quotes === 1 ? !endsLine(unit) : unit !== Unit.None; unit = unitAt(at)) {
    if (unit === quote && (quotes === 1 || isTriple(unitAt, at)))
      return token(emit, CelToken.String, start, at + quotes);
    at += unit === Unit.Backslash && !isRaw && unitAt(at + 1) !== Unit.None ? 2 : 1;
  }
  return token(emit, CelToken.UnclosedString, start, at);
}

function scanQuotedName(unitAt: io.UnitReader, emit: io.TokenSink, start: i32): i32 {
  let at = start + 1;
  while (!endsLine(unitAt(at))) {
    if (unitAt(at++) === Unit.Backtick) return token(emit, CelToken.QuotedName, start, at);
  }
  return token(emit, CelToken.UnclosedString, start, at);
}

function numberEnd(unitAt: io.UnitReader, start: i32): i32 {
  let at = start;
  if (unitAt(at) === Unit.Zero && isLetter(unitAt(at + 1), Unit.LowerX) && isHexDigit(unitAt(at + 2))) {
    at += 2;
    while (isHexDigit(unitAt(at))) at++;
  } else {
    const wholeEnd = digitsEnd(unitAt, at);
    at = unitAt(wholeEnd) === Unit.Dot && isDigit(unitAt(wholeEnd + 1)) ? digitsEnd(unitAt, wholeEnd + 1) : wholeEnd;
    const exponent = isSign(unitAt(at + 1)) ? at + 2 : at + 1;
    if (isLetter(unitAt(at), Unit.LowerE) && isDigit(unitAt(exponent))) at = digitsEnd(unitAt, exponent);
    if (at > wholeEnd) return at;
  }
  return isLetter(unitAt(at), Unit.LowerU) ? at + 1 : at;
}

function digitsEnd(unitAt: io.UnitReader, start: i32): i32 {
  let at = start;
  while (isDigit(unitAt(at))) at++;
  return at;
}

/** The token that two units make, or `End` if they make none. */
function pairKind(first: i32, second: i32, third: i32): CelToken {
  if (second === Unit.Equals) {
    if (first === Unit.Equals) return CelToken.Equal;
    if (first === Unit.Bang) return CelToken.NotEqual;
    if (first === Unit.Less) return CelToken.LessOrEqual;
    if (first === Unit.Greater) return CelToken.GreaterOrEqual;
  }
  if (first === Unit.Ampersand && second === first) return CelToken.And;
  if (first === Unit.Bar && second === first) return CelToken.Or;
  if (first === Unit.Question && (second === first || (second === Unit.Dot && !isDigit(third)))) return CelToken.Stray;
  const isSurrogatePair = first >> 10 === 0x36 && second >> 10 === 0x37;
  return isSurrogatePair ? CelToken.Stray : CelToken.End;
}

function singleKind(unit: i32): CelToken {
  if (unit === Unit.Dot) return CelToken.Dot;
  if (unit === Unit.LeftParen) return CelToken.LeftParen;
  if (unit === Unit.RightParen) return CelToken.RightParen;
  if (unit === Unit.Comma) return CelToken.Comma;
  if (unit === Unit.LeftBracket) return CelToken.LeftBracket;
  if (unit === Unit.RightBracket) return CelToken.RightBracket;
  if (unit === Unit.LeftBrace) return CelToken.LeftBrace;
  if (unit === Unit.RightBrace) return CelToken.RightBrace;
  if (unit === Unit.Less) return CelToken.Less;
  if (unit === Unit.Greater) return CelToken.Greater;
  if (unit === Unit.Bang) return CelToken.Not;
  if (unit === Unit.Plus) return CelToken.Plus;
  if (unit === Unit.Minus) return CelToken.Minus;
  if (unit === Unit.Star) return CelToken.Times;
  if (unit === Unit.Slash) return CelToken.Divide;
  if (unit === Unit.Percent) return CelToken.Remainder;
  if (unit === Unit.Question) return CelToken.Question;
  return unit === Unit.Colon ? CelToken.Colon : CelToken.Stray;
}

function isQuote(unit: i32): bool {
  return unit === Unit.SingleQuote || unit === Unit.DoubleQuote;
}

function isTriple(unitAt: io.UnitReader, at: i32): bool {
  return unitAt(at + 1) === unitAt(at) && unitAt(at + 2) === unitAt(at);
}

function isHexDigit(unit: i32): bool {
  return isDigit(unit) || isLetterUpTo(unit, Unit.LowerF);
}
