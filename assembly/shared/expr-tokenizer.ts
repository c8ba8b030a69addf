// Finds where the tokens of an expression slot start and end. It never fails: what a number or a string means, and
// whether it is well formed, is the parser's business.

import * as io from "./token-io.ts";
import { endsLine, isDigit, isLetter, isSign, isSpace, isWordUnit, token, Unit } from "./units.ts";

export const enum ExprToken {
  /** Always the last token, and empty. */
  End,
  /** Text outside blocks, with its `$$` still doubled. */
  Text,
  Marker,
  BlockOpen,
  BlockClose,
  Name,
  /** With any name characters that follow it. */
  Number,
  /** In any of the three quotes. */
  String,
  UnclosedString,
  /** An operator, a bracket, or any other single character. */
  Symbol,
}

/** Emits at most one token for each unit of the text, and `End`. */
export function tokenizeExpr(unitAt: io.UnitReader, emit: io.TokenSink, bare: bool): void {
  let at = skipSpace(unitAt, 0);
  if (unitAt(at) === Unit.Dollar && unitAt(at + 1) === Unit.Colon) {
    emit(ExprToken.Marker, at, at + 2);
    at = scanExpression(unitAt, emit, at + 2, false);
  } else {
    at = bare ? scanExpression(unitAt, emit, at, false) : scanText(unitAt, emit);
  }
  emit(ExprToken.End, at, at);
}

function scanText(unitAt: io.UnitReader, emit: io.TokenSink): i32 {
  let start = 0;
  let at = 0;
  while (unitAt(at) !== Unit.None) {
    if (opensBlock(unitAt, at)) {
      if (at > start) emit(ExprToken.Text, start, at);
      emit(ExprToken.BlockOpen, at, at + 2);
      at = scanExpression(unitAt, emit, at + 2, true);
      start = at;
    } else {
      at += unitAt(at) === Unit.Dollar && unitAt(at + 1) === Unit.Dollar ? 2 : 1;
    }
  }
  if (at > start) emit(ExprToken.Text, start, at);
  return at;
}

/** Returns the offset after the block's `}`, or the end of the text. */
function scanExpression(unitAt: io.UnitReader, emit: io.TokenSink, from: i32, inBlock: bool): i32 {
  let braces = 0;
  let at = skipSpace(unitAt, from);
  while (unitAt(at) !== Unit.None) {
    const unit = unitAt(at);
    if (inBlock && unit === Unit.RightBrace && braces === 0) {
      emit(ExprToken.BlockClose, at, at + 1);
      return at + 1;
    }
    if (unit === Unit.LeftBrace) braces++;
    else if (unit === Unit.RightBrace) braces--;
    at = skipSpace(unitAt, scanToken(unitAt, emit, at));
  }
  return at;
}

function scanToken(unitAt: io.UnitReader, emit: io.TokenSink, at: i32): i32 {
  const unit = unitAt(at);
  if (unit === Unit.DoubleQuote || unit === Unit.SingleQuote) return scanString(unitAt, emit, at);
  if (unit === Unit.Backtick) return scanRawString(unitAt, emit, at);
  if (isDigit(unit) || (unit === Unit.Dot && isDigit(unitAt(at + 1)))) {
    return token(emit, ExprToken.Number, at, numberEnd(unitAt, at));
  }
  if (isNameUnit(unit)) return token(emit, ExprToken.Name, at, nameEnd(unitAt, at));
  return token(emit, ExprToken.Symbol, at, at + symbolLength(unit, unitAt(at + 1), unitAt(at + 2)));
}

function scanString(unitAt: io.UnitReader, emit: io.TokenSink, start: i32): i32 {
  const quote = unitAt(start);
  let at = start + 1;
  while (!endsLine(unitAt(at))) {
    if (unitAt(at) === quote) return token(emit, ExprToken.String, start, at + 1);
    at += unitAt(at) === Unit.Backslash && !endsLine(unitAt(at + 1)) ? 2 : 1;
  }
  return token(emit, ExprToken.UnclosedString, start, at);
}

function scanRawString(unitAt: io.UnitReader, emit: io.TokenSink, start: i32): i32 {
  let at = start + 1;
  while (unitAt(at) !== Unit.None) {
    if (unitAt(at) !== Unit.Backtick) at++;
    else if (unitAt(at + 1) === Unit.Backtick) at += 2;
    else return token(emit, ExprToken.String, start, at + 1);
  }
  return token(emit, ExprToken.UnclosedString, start, at);
}

function numberEnd(unitAt: io.UnitReader, start: i32): i32 {
  let at = digitsEnd(unitAt, start);
  if (unitAt(at) === Unit.Dot) at = digitsEnd(unitAt, at + 1);
  const hasSignedExponent = isLetter(unitAt(at), Unit.LowerE) && isSign(unitAt(at + 1));
  return nameEnd(unitAt, hasSignedExponent ? at + 2 : at);
}

function digitsEnd(unitAt: io.UnitReader, start: i32): i32 {
  let at = start;
  while (isDigit(unitAt(at)) || unitAt(at) === Unit.Underscore) at++;
  return at;
}

function nameEnd(unitAt: io.UnitReader, start: i32): i32 {
  let at = start;
  while (isNameUnit(unitAt(at))) at++;
  return at;
}

/** `===`, `!==` and `**` are not operators, but are taken whole so that the message can name them. */
function symbolLength(first: i32, second: i32, third: i32): i32 {
  if (second === Unit.Equals) {
    if (first === Unit.Equals || first === Unit.Bang) return third === Unit.Equals ? 3 : 2;
    return first === Unit.Less || first === Unit.Greater ? 2 : 1;
  }
  if (first === Unit.Equals) return second === Unit.Greater ? 2 : 1;
  const mayDouble = first === Unit.Ampersand || first === Unit.Bar || first === Unit.Question || first === Unit.Star;
  return mayDouble && second === first ? 2 : 1;
}

function skipSpace(unitAt: io.UnitReader, start: i32): i32 {
  let at = start;
  while (isSpace(unitAt(at))) at++;
  return at;
}

function opensBlock(unitAt: io.UnitReader, at: i32): bool {
  return unitAt(at) === Unit.Dollar && unitAt(at + 1) === Unit.LeftBrace;
}

function isNameUnit(unit: i32): bool {
  return isWordUnit(unit) || unit === Unit.Dollar || unit > Unit.LastAscii;
}
