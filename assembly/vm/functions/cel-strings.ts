import { Byte, byteAt } from "../../base/bytes.ts";
import { booleanCell, Cell, NONE, newInt, newText } from "../../base/cell.ts";
import { spend } from "../../base/evaluation.ts";
import { allocateText, beginText, endText, writeByte, writeBytes, writeWord } from "../../base/output.ts";
import { decoded } from "../../json/escapes.ts";
import { newArray } from "../../json/members.ts";
import { countCodePoints } from "../../json/utf8.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Kind } from "../../shared/layout.ts";
import { scanSteps } from "../../shared/steps.ts";
import { withAsciiCase } from "../../text/case.ts";
import { cutText, skipCodePoints, sliceText, trimText, writePart } from "../../text/cut.ts";
import { Match, searchPattern } from "../../text/pattern.ts";
import { findText, hasAffix, NO_LIMIT, NOT_FOUND, replaceText, splitText } from "../../text/search.ts";
import { Arguments } from "../arguments.ts";
import { countOf, elementsOf, errorOfMany, errorOfTwo, LIST, PATTERN, STRING } from "../cel/calling.ts";
import { newError, refuse } from "../cel/errors.ts";
import { chargeBoth, chargeShorter, measure } from "../cel/strings.ts";

export function celContains(text: Cell, wanted: Cell): Cell {
  const error = errorOfTwo(text, STRING, wanted, STRING);
  if (error !== NONE) return error;
  const whole = decoded(text);
  const part = decoded(wanted);
  chargeBoth(whole, part);
  return booleanCell(findText(whole, part, 0) !== NOT_FOUND);
}

function testAffix(text: Cell, affix: Cell, atEnd: bool): Cell {
  const error = errorOfTwo(text, STRING, affix, STRING);
  if (error !== NONE) return error;
  const whole = decoded(text);
  const part = decoded(affix);
  chargeShorter(whole, part);
  return booleanCell(hasAffix(whole, part, atEnd));
}

export function celStartsWith(text: Cell, prefix: Cell): Cell {
  return testAffix(text, prefix, false);
}

export function celEndsWith(text: Cell, suffix: Cell): Cell {
  return testAffix(text, suffix, true);
}

export function celMatches(text: Cell, pattern: Cell): Cell {
  const error = errorOfTwo(text, STRING, pattern, PATTERN);
  if (error !== NONE) return error;
  measure(text);
  const match = searchPattern(text, pattern);
  return match === Match.BadPattern ? newError(FailureCode.BadPattern) : booleanCell(match === Match.Yes);
}

export function celCharAt(text: Cell, index: Cell): Cell {
  const error = errorOfMany(text, NONE, NONE, index, NONE);
  if (error !== NONE) return error;
  const at = countOf(index, 0);
  return at > measure(text) || at < 0 ? newError(FailureCode.OutsideString) : sliceText(text, at, at + 1);
}

export function celSubstring(text: Cell, from: Cell, to: Cell): Cell {
  const error = errorOfMany(text, NONE, NONE, from, to);
  if (error !== NONE) return error;
  const size = measure(text);
  const start = countOf(from, 0);
  const end = countOf(to, size);
  return start < 0 || start > end || end > size ? newError(FailureCode.OutsideString) : sliceText(text, start, end);
}

export function celIndexOf(text: Cell, wanted: Cell, from: Cell): Cell {
  const error = errorOfMany(text, wanted, NONE, from, NONE);
  if (error !== NONE) return error;
  const plain = decoded(text);
  const size = measure(plain);
  const start = countOf(from, 0);
  if (start < 0) return newError(FailureCode.OutsideString);
  return positionOf(
    plain,
    start > size ? NOT_FOUND : findText(plain, decoded(wanted), skipCodePoints(plain, 0, start)),
  );
}

export function celLastIndexOf(text: Cell, wanted: Cell, from: Cell): Cell {
  const error = errorOfMany(text, wanted, NONE, from, NONE);
  if (error !== NONE) return error;
  const plain = decoded(text);
  const part = decoded(wanted);
  const size = measure(plain);
  const start = countOf(from, size);
  if (start < 0) return newError(FailureCode.OutsideString);
  if (part.length === 0) return newInt(start > size ? NOT_FOUND : start);
  if (from !== NONE && start >= size) return newInt(NOT_FOUND);
  const latest = skipCodePoints(plain, 0, start);
  let found = NOT_FOUND;
  for (let at = findText(plain, part, 0); at !== NOT_FOUND && at <= latest; at = findText(plain, part, at + 1)) {
    spend(1);
    found = at;
  }
  return positionOf(plain, found);
}

function positionOf(plain: Cell, offset: i32): Cell {
  return newInt(offset === NOT_FOUND ? NOT_FOUND : countCodePoints(plain.start, offset));
}

function changeAsciiCase(text: Cell, toUpper: bool): Cell {
  if (text.kind !== Kind.String) return refuse(text);
  const plain = decoded(text);
  measure(plain);
  return withAsciiCase(text, plain, toUpper);
}

export function celLowerAscii(text: Cell): Cell {
  return changeAsciiCase(text, false);
}

export function celUpperAscii(text: Cell): Cell {
  return changeAsciiCase(text, true);
}

export function celTrim(text: Cell): Cell {
  if (text.kind !== Kind.String) return refuse(text);
  measure(text);
  return trimText(text);
}

export function celReplace(given: Arguments): Cell {
  const count = given.count > 3 ? given.at(3) : NONE;
  const error = errorOfMany(given.at(0), given.at(1), given.at(2), count, NONE);
  if (error !== NONE) return error;
  measure(given.at(0));
  const limit = countOf(count, -1);
  return replaceText(given.at(0), given.at(1), given.at(2), limit < 0 ? NO_LIMIT : limit);
}

export function celSplit(text: Cell, separator: Cell, count: Cell): Cell {
  const error = errorOfMany(text, separator, NONE, count, NONE);
  if (error !== NONE) return error;
  measure(text);
  const limit = countOf(count, -1);
  return limit === 0 ? newArray(0) : splitText(text, separator, limit < 0 ? NO_LIMIT : limit);
}

export function celJoin(list: Cell, separator: Cell): Cell {
  const error = errorOfTwo(list, LIST, separator, STRING);
  if (error !== NONE) return error;
  const parts = elementsOf(list);
  for (let position = 0; position < parts.count; position++) {
    if (parts.at(position).kind !== Kind.String) return refuse(parts.at(position));
  }
  const outer = beginText();
  for (let position = 0; position < parts.count; position++) {
    if (position > 0 && separator !== NONE) writeBytes(separator.start, separator.length);
    writeBytes(parts.at(position).start, parts.at(position).length);
  }
  return endText(outer);
}

export function celReverse(text: Cell): Cell {
  if (text.kind !== Kind.String) return refuse(text);
  const plain = decoded(text);
  spend(measure(plain));
  const reversed = allocateText(plain.length);
  for (let from = 0; from < plain.length; ) {
    const to = skipCodePoints(plain, from, 1);
    for (let at = from; at < to; at++) store<u8>(reversed + plain.length - to + at - from, byteAt(plain.start + at));
    from = to;
  }
  return cutText(text, newText(Kind.String, 0, reversed, plain.length), 0, plain.length);
}

/** The letters of the escapes from the bell to the carriage return, "abtnvfr", as a little-endian word. */
const ESCAPE_LETTERS: u64 = 0x7266766e746261;
const BELL = 0x07;
/** As they are written in the body of a JSON string. */
const BACKSLASH: u64 = 0x5c5c;
const QUOTE: u64 = 0x225c;

export function celQuote(text: Cell): Cell {
  if (text.kind !== Kind.String) return refuse(text);
  const plain = decoded(text);
  measure(plain);
  spend(scanSteps(plain.length));
  const outer = beginText();
  writeWord(QUOTE, 2);
  let from = 0;
  for (let at = 0; at < plain.length; at++) {
    const byte = byteAt(plain.start + at);
    const isControl = byte >= BELL && byte <= Byte.Return;
    if (!isControl && byte !== Byte.Quote && byte !== Byte.Backslash) continue;
    spend(1);
    writePart(text, plain, from, at);
    writeWord(BACKSLASH, 2);
    if (isControl) writeByte(u32(ESCAPE_LETTERS >> (8 * (byte - BELL))));
    else writeWord(byte === Byte.Quote ? QUOTE : BACKSLASH, 2);
    from = at + 1;
  }
  writePart(text, plain, from, plain.length);
  writeWord(QUOTE, 2);
  return endText(outer);
}
