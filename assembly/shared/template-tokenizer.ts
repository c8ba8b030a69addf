// Finds where each token of a `{{ }}` template starts and ends. What a token holds (its escapes, its digits, the
// letters of a name) is left to the parser, which has the words for what is wrong with it.

import * as io from "./token-io.ts";
import { isDigit, isLetter, isSign, isSpace, isWordUnit, token, Unit } from "./units.ts";

export const enum TemplateToken {
  /** Always the last token. */
  End,
  /** Never empty, and already without the white space that trim markers remove. */
  Text,
  /** `{{` or `}}`, with the `-` of its trim marker. A comment gives no token. */
  Open,
  Close,
  // From here to `LeftParen`, the tokens that start an operand.
  Dot,
  /** One dot and one name. */
  Field,
  Variable,
  Word,
  Number,
  String,
  RawString,
  Character,
  LeftParen,
  RightParen,
  Pipe,
  Comma,
  Declare,
  Assign,
  /** A character that starts no token. */
  Stray,
  /** The next token is the first `}}` after it. */
  UnclosedQuote,
  // After one of these two, only `End` follows.
  UnclosedComment,
  /** The end of a comment that `}}` does not follow. */
  LooseComment,
}

/** Every token but `End` covers at least one unit. */
export function tokenizeTemplate(unitAt: io.UnitReader, emit: io.TokenSink): void {
  let at: i32 = 0;
  while (unitAt(at) !== Unit.None) {
    const open = findPair(unitAt, at, Unit.LeftBrace, Unit.LeftBrace);
    const isLast = unitAt(open) === Unit.None;
    const trims = !isLast && unitAt(open + 2) === Unit.Minus && isSpace(unitAt(open + 3));
    let textEnd = open;
    while (trims && textEnd > at && isSpace(unitAt(textEnd - 1))) textEnd--;
    if (textEnd > at) emit(TemplateToken.Text, at, textEnd);
    at = isLast ? open : scanBraces(unitAt, emit, open, trims);
  }
  emit(TemplateToken.End, at, at);
}

/** Scans an action or a comment, and gives the offset at which text goes on. */
function scanBraces(unitAt: io.UnitReader, emit: io.TokenSink, open: i32, trims: bool): i32 {
  let at = open + (trims ? 4 : 2);
  if (unitAt(at) === Unit.Slash && unitAt(at + 1) === Unit.Star) return scanComment(unitAt, emit, at);
  emit(TemplateToken.Open, open, open + (trims ? 3 : 2));
  // The white space of `{{- ` may also be that of ` -}}`.
  if (trims) at--;
  while (unitAt(at) !== Unit.None) {
    const end = closeEnd(unitAt, at);
    if (end > at) {
      emit(TemplateToken.Close, isSpace(unitAt(at)) ? at + 1 : at, end);
      return textStart(unitAt, at, end);
    }
    at = isSpace(unitAt(at)) ? at + 1 : scanToken(unitAt, emit, at);
  }
  return at;
}

function scanComment(unitAt: io.UnitReader, emit: io.TokenSink, start: i32): i32 {
  const star = findPair(unitAt, start + 2, Unit.Star, Unit.Slash);
  if (unitAt(star) === Unit.None) return giveUp(unitAt, emit, TemplateToken.UnclosedComment, start, start + 2);
  const after = star + 2;
  const end = closeEnd(unitAt, after);
  return end > after ? textStart(unitAt, after, end) : giveUp(unitAt, emit, TemplateToken.LooseComment, star, after);
}

/** The end of the `}}` or ` -}}` that starts here, or `at` if none does. */
function closeEnd(unitAt: io.UnitReader, at: i32): i32 {
  const brace = isSpace(unitAt(at)) && unitAt(at + 1) === Unit.Minus ? at + 2 : at;
  return unitAt(brace) === Unit.RightBrace && unitAt(brace + 1) === Unit.RightBrace ? brace + 2 : at;
}

function textStart(unitAt: io.UnitReader, close: i32, end: i32): i32 {
  const trims = isSpace(unitAt(close));
  let at = end;
  while (trims && isSpace(unitAt(at))) at++;
  return at;
}

function scanToken(unitAt: io.UnitReader, emit: io.TokenSink, start: i32): i32 {
  const unit = unitAt(start);
  const next = unitAt(start + 1);
  if (unit === Unit.DoubleQuote) return scanQuoted(unitAt, emit, TemplateToken.String, start);
  if (unit === Unit.Backtick) return scanQuoted(unitAt, emit, TemplateToken.RawString, start);
  if (unit === Unit.SingleQuote) return scanQuoted(unitAt, emit, TemplateToken.Character, start);
  if (startsNumber(unit, next)) return token(emit, TemplateToken.Number, start, numberEnd(unitAt, start + 1));
  if (unit === Unit.Dot && isNamePart(next)) return token(emit, TemplateToken.Field, start, nameEnd(unitAt, start + 1));
  if (unit === Unit.Dollar) return token(emit, TemplateToken.Variable, start, nameEnd(unitAt, start + 1));
  if (isNamePart(unit)) return token(emit, TemplateToken.Word, start, nameEnd(unitAt, start + 1));
  if (unit === Unit.Colon && next === Unit.Equals) return token(emit, TemplateToken.Declare, start, start + 2);
  return token(emit, punctuation(unit), start, start + 1);
}

function punctuation(unit: i32): TemplateToken {
  if (unit === Unit.Dot) return TemplateToken.Dot;
  if (unit === Unit.Bar) return TemplateToken.Pipe;
  if (unit === Unit.Comma) return TemplateToken.Comma;
  if (unit === Unit.LeftParen) return TemplateToken.LeftParen;
  if (unit === Unit.RightParen) return TemplateToken.RightParen;
  return unit === Unit.Equals ? TemplateToken.Assign : TemplateToken.Stray;
}

function scanQuoted(unitAt: io.UnitReader, emit: io.TokenSink, kind: TemplateToken, start: i32): i32 {
  const quote = unitAt(start);
  const isRaw = kind === TemplateToken.RawString;
  let isEscaped: bool = false;
  let at = start + 1;
  while (unitAt(at) !== Unit.None && (isRaw || unitAt(at) !== Unit.LineFeed)) {
    const unit = unitAt(at++);
    if (unit === quote && !isEscaped) return token(emit, kind, start, at);
    isEscaped = !isRaw && !isEscaped && unit === Unit.Backslash;
  }
  emit(TemplateToken.UnclosedQuote, start, start + 1);
  return findPair(unitAt, start + 1, Unit.RightBrace, Unit.RightBrace);
}

function startsNumber(unit: i32, next: i32): bool {
  if (isSign(unit)) return isDigit(next) || next === Unit.Dot;
  return isDigit(unit) || (unit === Unit.Dot && isDigit(next));
}

/** Takes all that could belong to a number, so that `2i` and `1.2.3` are each one faulty token. */
function numberEnd(unitAt: io.UnitReader, from: i32): i32 {
  let at = from;
  while (isNamePart(unitAt(at)) || unitAt(at) === Unit.Dot || (isSign(unitAt(at)) && isExponent(unitAt(at - 1)))) at++;
  return at;
}

function nameEnd(unitAt: io.UnitReader, from: i32): i32 {
  let at = from;
  while (isNamePart(unitAt(at))) at++;
  return at;
}

/** The offset of two units in a row, or the end of the source. */
function findPair(unitAt: io.UnitReader, from: i32, first: i32, second: i32): i32 {
  let at = from;
  let unit = unitAt(at);
  while (unit !== Unit.None && !(unit === first && unitAt(at + 1) === second)) unit = unitAt(++at);
  return at;
}

/** Emits a token after which nothing can be read, and gives the end of the source. */
function giveUp(unitAt: io.UnitReader, emit: io.TokenSink, kind: TemplateToken, start: i32, end: i32): i32 {
  let at = token(emit, kind, start, end);
  while (unitAt(at) !== Unit.None) at++;
  return at;
}

function isExponent(unit: i32): bool {
  return isLetter(unit, Unit.LowerE) || isLetter(unit, Unit.LowerP);
}

function isNamePart(unit: i32): bool {
  return isWordUnit(unit) || unit > Unit.LastAscii;
}
