// One validating pass over JSON text that writes a tape of cells. Strings and numbers stay spans of the text.
// The text is followed by a zero byte, which no rule accepts, so no loop here needs to test for the end.

import { Arena, growTo } from "../base/arena.ts";
import { Byte, byteAt, isDigit, LOWER_CASE, WORD_ALSE, WORD_NULL, WORD_TRUE } from "../base/bytes.ts";
import { Cell, MEMBER_SIZE, NONE } from "../base/cell.ts";
import { fail, noteFailure } from "../base/evaluation.ts";
import { FailureCode } from "../shared/failures.ts";
import { JsonFault } from "../shared/json-faults.ts";
import { Flag, Kind } from "../shared/layout.ts";
import { decode, escapedUnit, escapeLength, NOT_AN_ESCAPE } from "./escapes.ts";
import { markStops, mostValues, nearStop, nextStop } from "./stops.ts";

export class Scanner {
  /** Faults are reported as offsets from here. */
  static start: usize = 0;
  /** Where the last value ended. */
  static end: usize = 0;
  /** In NDJSON a line feed ends the record, and is not white space. */
  static inLines: bool = false;
  /** False once the text has been refused. */
  static isSound: bool = true;
}

/** Zeros, which no rule accepts. */
const DEAD_END: usize = memory.data(64, 16) + 16;

/**
 * Notes the first fault of a text, and gives an address to go on from. Every open container is refused there at once, so
 * the scan returns without unwinding the core, and no loop has a failure to test for.
 */
export function refuseJson(fault: JsonFault, at: usize): usize {
  if (Scanner.isSound) Scanner.isSound = noteFailure(FailureCode.InvalidJson, fault, i32(at - Scanner.start));
  return DEAD_END;
}

const SPACES: u64 = 0x2020202020202020;
const SPACE = memory.data<u8>([u8(Byte.Space)]);
// Two bytes of text as one little-endian word.
const QUOTE_COLON = Byte.Quote | (Byte.Colon << 8);
const COMMA_QUOTE = Byte.Comma | (Byte.Quote << 8);

let tapeNext: usize = 0;
let tapeLimit: usize = 0;
let depthLeft: u32 = 0;
let hasEscapedKey = false;

export function skipSpace(start: usize): usize {
  let at = start;
  while (true) {
    const byte = byteAt(at);
    if (byte > Byte.Space) return at;
    if (byte !== Byte.Space && (byte === Byte.LineFeed ? Scanner.inLines : byte !== Byte.Tab && byte !== Byte.Return))
      return at;
    // The indentation that follows goes in one step.
    at += 1 + (usize(ctz(load<u64>(at, 1) ^ SPACES)) >> 3);
  }
}

/** `skipSpace` with no call for the usual gaps: none, a space, or a line feed and its indentation. */
// @inline
function skipGap(start: usize): usize {
  const first = byteAt(start);
  if (first > Byte.Space) return start;
  if (first === Byte.Space && byteAt(start + 1) > Byte.Space) return start + 1;
  if (first !== Byte.LineFeed || Scanner.inLines) return skipSpace(start);
  const at = start + 1 + ctz(~i8x16.bitmask(i8x16.eq(v128.load(start, 1), v128.load8_splat(SPACE))));
  return byteAt(at) > Byte.Space ? at : skipSpace(at);
}

/** The closing quote of a string that is long or has escapes. The cell is marked with `escaped` if it has. */
function closingQuote(cell: Cell, start: usize, stops: usize, escaped: Flag): usize {
  let at = nextStop(stops, start);
  while (byteAt(at) !== Byte.Quote) {
    if (byteAt(at) !== Byte.Backslash) return refuseJson(JsonFault.UnclosedString, at);
    if (escapedUnit(at) === NOT_AN_ESCAPE) return refuseJson(JsonFault.BadEscape, at);
    cell.mark(escaped);
    at = nextStop(stops, at + escapeLength(at));
  }
  return at;
}

/** How many of the next eight bytes are digits. Testing them at once costs no mispredicted branch. */
// @inline
function leadingDigits(at: usize): usize {
  const values = load<u64>(at) ^ 0x3030303030303030;
  // Adding 0x76 carries into a byte's top bit when its value is above 9.
  return usize(ctz((values | (values + 0x7676767676767676)) & 0x8080808080808080)) >> 3;
}

function digitsEnd(start: usize): usize {
  let at = start;
  while (isDigit(byteAt(at))) at += leadingDigits(at);
  if (at === start) return refuseJson(JsonFault.BadNumber, start);
  return at;
}

// @inline
function shortDigitsEnd(start: usize): usize {
  const count = leadingDigits(start);
  return count - 1 < 7 ? start + count : digitsEnd(start);
}

// @inline
function scanNumber(cell: Cell, start: usize, digits: usize): usize {
  cell.kind = u8(Kind.NumberText);
  cell.start = start;
  let at = byteAt(digits) === Byte.Zero ? digits + 1 : shortDigitsEnd(digits);
  if (byteAt(at) === Byte.Point) {
    cell.mark(Flag.HasFraction);
    at = shortDigitsEnd(at + 1);
  }
  if ((byteAt(at) | LOWER_CASE) === Byte.E) {
    cell.mark(Flag.HasExponent);
    const sign = byteAt(at + 1);
    at = digitsEnd(at + 1 + usize(sign === Byte.Minus || sign === Byte.Plus));
  }
  cell.length = i32(at - cell.start);
  return at;
}

// @inline
function scanString(cell: Cell, start: usize, stops: usize): usize {
  cell.kind = u8(Kind.String);
  cell.start = start;
  let end = nearStop(stops, start);
  if (byteAt(end) !== Byte.Quote) end = closingQuote(cell, start, stops, Flag.Escaped);
  cell.length = i32(end - cell.start);
  return end + 1;
}

/** Like every `scan` function, it fills a cell and gives the address after what it read. */
function scanValue(cell: Cell, start: usize, stops: usize): usize {
  const at = byteAt(start) > Byte.Space ? start : skipSpace(start);
  const byte = byteAt(at);
  if (byte === Byte.OpenBrace) return scanObject(cell, at + 1, stops);
  if (byte === Byte.Quote) return scanString(cell, at + 1, stops);
  if (byte === Byte.OpenBracket) return scanArray(cell, at + 1, stops);
  if (load<u32>(at) === WORD_NULL) return at + 4;
  if (load<u32>(at) === WORD_TRUE) return scanned(cell, Kind.True, at + 4);
  if (byte === Byte.F && load<u32>(at, 1) === WORD_ALSE) return scanned(cell, Kind.False, at + 5);
  if (byte !== Byte.Minus && !isDigit(byte)) return refuseJson(JsonFault.ExpectedValue, at);
  return scanNumber(cell, at, at + usize(byte === Byte.Minus));
}

function scanned(cell: Cell, kind: Kind, end: usize): usize {
  cell.kind = u8(kind);
  return end;
}

/** The new cell is null, and has no flags. */
// @inline
function nextCell(previous: Cell): Cell {
  const cell = tapeNext;
  if (cell >= tapeLimit) fail(FailureCode.ContextValues);
  tapeNext = cell + MEMBER_SIZE;
  store<u64>(cell, u64(changetype<usize>(previous)) << 32);
  return changetype<Cell>(cell);
}

// @inline
function enter(container: Cell, kind: Kind): void {
  if (depthLeft-- === 0) fail(FailureCode.DataDepth);
  container.kind = u8(kind);
}

// @inline
function leave(container: Cell, last: Cell, closer: usize): usize {
  depthLeft++;
  container.integer = changetype<usize>(last);
  return closer + 1;
}

function scanArray(array: Cell, start: usize, stops: usize): usize {
  enter(array, Kind.Array);
  let at = byteAt(start) > Byte.Space ? start : skipSpace(start);
  if (byteAt(at) === Byte.CloseBracket) return leave(array, NONE, at);
  let element = NONE;
  do {
    element = nextCell(element);
    at = scanValue(element, at, stops);
    if (byteAt(at) <= Byte.Space) at = skipSpace(at);
  } while (byteAt(at++) === Byte.Comma);
  if (byteAt(--at) !== Byte.CloseBracket) return refuseJson(JsonFault.ExpectedCommaOrClose, at);
  return leave(array, element, at);
}

function scanObject(object: Cell, start: usize, stops: usize): usize {
  enter(object, Kind.Object);
  let at = start;
  if (byteAt(at) !== Byte.Quote) {
    at = skipGap(at);
    if (byteAt(at) === Byte.CloseBrace) return leave(object, NONE, at);
    if (byteAt(at) !== Byte.Quote) return refuseJson(JsonFault.ExpectedKey, at);
  }
  let member = NONE;
  let key = at + 1;
  while (true) {
    // Compact JSON goes round this loop alone, and its commonest values cost no call.
    do {
      member = nextCell(member);
      member.key = key;
      at = nearStop(stops, key);
      member.keyLength = i32(at - key);
      at = load<u16>(at) === QUOTE_COLON ? at + 2 : scanUnusualKey(member, stops);
      let byte = byteAt(at);
      if (byte === Byte.Space) byte = byteAt(++at);
      if (byte === Byte.Quote) at = scanString(member, at + 1, stops);
      else if (isDigit(byte)) at = scanNumber(member, at, at);
      else if (byte === Byte.OpenBrace) at = scanObject(member, at + 1, stops);
      else at = scanValue(member, at, stops);
      key = at + 2;
    } while (load<u16>(at) === COMMA_QUOTE);
    at = skipGap(at);
    if (byteAt(at) === Byte.CloseBrace) return leave(object, member, at);
    if (byteAt(at) !== Byte.Comma) return refuseJson(JsonFault.ExpectedCommaOrClose, at);
    at = skipGap(at + 1);
    if (byteAt(at) !== Byte.Quote) return refuseJson(JsonFault.ExpectedKey, at);
    key = at + 1;
  }
}

/** A key that is long, has escapes, or has white space before its colon. */
function scanUnusualKey(member: Cell, stops: usize): usize {
  const end = closingQuote(member, member.key, stops, Flag.KeyEscaped);
  member.keyLength = i32(end - member.key);
  if (member.has(Flag.KeyEscaped)) hasEscapedKey = true;
  const colon = skipSpace(end + 1);
  if (byteAt(colon) !== Byte.Colon) return refuseJson(JsonFault.ExpectedColon, colon);
  return colon + 1;
}

/** Reads one value into the arena, and leaves its end in `Scanner.end`. `stops` marks its text. */
export function scan(start: usize, stops: usize, maxDepth: u32, maxValues: u32): Cell {
  const tape = Arena.top;
  const room = u64(tape) + u64(maxValues) * MEMBER_SIZE;
  if (room > Arena.ceiling) growTo(room);
  tapeNext = tape;
  tapeLimit = usize(room);
  depthLeft = maxDepth;
  hasEscapedKey = false;
  Scanner.isSound = true;
  Scanner.end = scanValue(nextCell(NONE), start, stops);
  Arena.top = tapeNext;
  if (hasEscapedKey && Scanner.isSound) decodeKeys(tape, tapeNext);
  return changetype<Cell>(tape);
}

/** Afterwards every key can be compared by its bytes. */
function decodeKeys(tape: usize, tapeEnd: usize): void {
  for (let at = tape; at < tapeEnd; at += MEMBER_SIZE) {
    const member = changetype<Cell>(at);
    if (!member.has(Flag.KeyEscaped)) continue;
    const key = decode(member.key, member.keyLength);
    member.key = key.start;
    member.keyLength = key.length;
  }
}

/**
 * A constant list or object is stored as JSON text and scanned on use, because reading a container writes to its cells.
 */
export function constantValue(constant: Cell): Cell {
  if (!constant.isContainer) return constant;
  const end = constant.start + constant.length;
  return scan(constant.start, markStops(constant.start, end), u32.MAX_VALUE, mostValues(constant.start, end));
}
