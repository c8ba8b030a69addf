// One validating pass over JSON text that writes a tape of cells. Strings and numbers stay spans of the text.
// The text is followed by a zero byte, which no rule accepts, so no loop here needs to test for the end.

import { Arena, growTo } from "../base/arena.ts";
import { Byte, byteAt, isDigit, LOWER_CASE, WORD_ALSE, WORD_NULL, WORD_TRUE } from "../base/bytes.ts";
import { Cell, MEMBER_SIZE, NONE } from "../base/cell.ts";
import { fail } from "../base/run.ts";
import { Why } from "../shared/failures.ts";
import { JsonFault } from "../shared/json-faults.ts";
import { FLAGS_SHIFT, Flag, Kind } from "../shared/layout.ts";
import { decode, escapedUnit, escapeLength, NOT_AN_ESCAPE } from "./escapes.ts";

export class Scanner {
  /** Faults are reported as offsets from here. */
  static start: usize = 0;
  /** Where the last value ended. */
  static end: usize = 0;
  /** In NDJSON a line feed ends the record, and is not white space. */
  static inLines: bool = false;
  /** The first address that is known not to be UTF-8. */
  static badUtf8: usize = 0;
  static hasEscapedKey: bool = false;
}

/** Loaded, since the engine would rebuild a constant vector on every turn. */
const SPLATS = memory.data<u8>([0x02, u8(Byte.Space), u8(Byte.Backslash)]);

export function refuseJson(fault: JsonFault, at: usize): void {
  fail(Why.InvalidJson, at >= Scanner.badUtf8 ? JsonFault.NotUtf8 : fault, i32(at - Scanner.start));
}

// @inline
export function skipSpace(start: usize): usize {
  let at = start;
  let byte = byteAt(at);
  while (
    byte === Byte.Space ||
    (byte === Byte.LineFeed && !Scanner.inLines) ||
    byte === Byte.Tab ||
    byte === Byte.Return
  ) {
    byte = byteAt(++at);
  }
  return at;
}

/** The first quote, backslash or control character from `start` on. */
// @inline
function nextStop(start: usize, flip: v128, space: v128, backslash: v128): usize {
  let at = start;
  while (true) {
    const block = v128.load(at);
    // Flipping bit 1 turns a quote into a space and keeps control characters below it: one comparison finds both.
    const flipped = v128.xor(block, flip);
    const low = i8x16.eq(i8x16.min_u(flipped, space), flipped);
    const stops = i8x16.bitmask(v128.or(low, i8x16.eq(block, backslash)));
    if (stops !== 0) return at + ctz(stops);
    at += 16;
  }
}

/** The closing quote of a string whose first stop is something else. */
function escapedStringEnd(firstStop: usize): usize {
  let at = firstStop;
  while (byteAt(at) !== Byte.Quote) {
    if (byteAt(at) !== Byte.Backslash) refuseJson(JsonFault.UnclosedString, at);
    if (escapedUnit(at) === NOT_AN_ESCAPE) refuseJson(JsonFault.BadEscape, at);
    at = nextStop(
      at + escapeLength(at),
      v128.load8_splat(SPLATS),
      v128.load8_splat(SPLATS, 1),
      v128.load8_splat(SPLATS, 2),
    );
  }
  return at;
}

/** The end of one or more digits. */
// @inline
function digitsEnd(start: usize): usize {
  if (!isDigit(byteAt(start))) refuseJson(JsonFault.BadNumber, start);
  let at = start + 1;
  while (isDigit(byteAt(at))) at++;
  return at;
}

// @inline
function scanNumber(cell: Cell, start: usize): usize {
  let flags = 0;
  let at = start + usize(byteAt(start) === Byte.Minus);
  at = byteAt(at) === Byte.Zero ? at + 1 : digitsEnd(at);
  if (byteAt(at) === Byte.Point) {
    flags = Flag.HasFraction;
    at = digitsEnd(at + 1);
  }
  if ((byteAt(at) | LOWER_CASE) === Byte.E) {
    flags |= Flag.HasExponent;
    const sign = byteAt(at + 1);
    at = digitsEnd(at + 1 + usize(sign === Byte.Minus || sign === Byte.Plus));
  }
  cell.header |= Kind.NumberText | (flags << FLAGS_SHIFT);
  cell.start = start;
  cell.length = i32(at - start);
  return at;
}

/** The address up to which cells may be written without another look. */
function tapeRoom(cell: usize, tapeLimit: u64): usize {
  if (u64(cell) >= tapeLimit) fail(Why.ContextValues);
  if (cell + MEMBER_SIZE > Arena.ceiling) growTo(cell + MEMBER_SIZE);
  return usize(min(u64(Arena.ceiling - MEMBER_SIZE) + 1, tapeLimit));
}

/** Reads one value into the arena, and leaves its end in `Scanner.end`. */
export function scan(start: usize, maxDepth: u32, maxValues: u32): Cell {
  const flip = v128.load8_splat(SPLATS);
  const space = v128.load8_splat(SPLATS, 1);
  const backslash = v128.load8_splat(SPLATS, 2);
  const tape = Arena.top;
  const tapeLimit = u64(tape) + u64(maxValues) * MEMBER_SIZE;
  let room = tapeRoom(tape, tapeLimit);
  let next = tape;
  let at = start;
  // While a container is open, its `start` is its parent and its `length` the parent's closing bracket.
  let open = NONE;
  let closer = 0;
  let previous = NONE;
  let depthLeft = maxDepth;
  Scanner.hasEscapedKey = false;

  while (true) {
    if (next >= room) room = tapeRoom(next, tapeLimit);
    const cell = changetype<Cell>(next);
    next += MEMBER_SIZE;
    cell.previous = previous;
    previous = cell;
    let header = 0;

    if (closer === Byte.CloseBrace) {
      if (byteAt(at) !== Byte.Quote) {
        at = skipSpace(at);
        if (byteAt(at) !== Byte.Quote) refuseJson(JsonFault.ExpectedKey, at);
      }
      const key = at + 1;
      at = nextStop(key, flip, space, backslash);
      if (byteAt(at) !== Byte.Quote) {
        at = escapedStringEnd(at);
        header = Flag.KeyEscaped << FLAGS_SHIFT;
        Scanner.hasEscapedKey = true;
      }
      cell.key = key;
      cell.keyLength = i32(at - key);
      if (byteAt(++at) !== Byte.Colon) {
        at = skipSpace(at);
        if (byteAt(at) !== Byte.Colon) refuseJson(JsonFault.ExpectedColon, at);
      }
      at++;
    }

    let byte = byteAt(at);
    if (byte <= Byte.Space) {
      at = skipSpace(at);
      byte = byteAt(at);
    }
    if (byte === Byte.Quote) {
      const text = at + 1;
      at = nextStop(text, flip, space, backslash);
      if (byteAt(at) !== Byte.Quote) {
        at = escapedStringEnd(at);
        header |= Flag.Escaped << FLAGS_SHIFT;
      }
      cell.header = header | Kind.String;
      cell.start = text;
      cell.length = i32(at - text);
      at++;
    } else if (isDigit(byte) || byte === Byte.Minus) {
      cell.header = header;
      at = scanNumber(cell, at);
    } else if ((byte | LOWER_CASE) === Byte.OpenBrace) {
      if (depthLeft-- === 0) fail(Why.DataDepth);
      cell.header = header | (byte === Byte.OpenBrace ? Kind.Object : Kind.Array);
      cell.start = changetype<usize>(open);
      cell.length = closer;
      open = cell;
      // In ASCII each closing bracket is two after its opening one.
      closer = byte + 2;
      previous = NONE;
      if (byteAt(++at) <= Byte.Space) at = skipSpace(at);
      if (byteAt(at) !== closer) continue;
    } else {
      const word = load<u32>(at);
      const isFalse = byte === Byte.F && load<u32>(at, 1) === WORD_ALSE;
      if (word !== WORD_NULL && word !== WORD_TRUE && !isFalse) refuseJson(JsonFault.ExpectedValue, at);
      cell.header = header | (isFalse ? Kind.False : word === WORD_TRUE ? Kind.True : Kind.Null);
      at += 4 + usize(isFalse);
    }

    while (true) {
      if (open === NONE) return finish(tape, next, at);
      byte = byteAt(at++);
      if (byte === Byte.Comma) break;
      if (byte === closer) {
        const closed = open;
        open = closed.last;
        closer = closed.length;
        closed.start = changetype<usize>(previous);
        closed.length = 0;
        previous = closed;
        depthLeft++;
      } else {
        const stray = at - 1;
        at = skipSpace(stray);
        if (at === stray) refuseJson(JsonFault.ExpectedCommaOrClose, at);
      }
    }
  }
}

function finish(tape: usize, tapeEnd: usize, end: usize): Cell {
  Arena.top = tapeEnd;
  Scanner.end = end;
  if (Scanner.hasEscapedKey) decodeKeys(tape, tapeEnd);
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

/** A program holds a constant list or object as its JSON text, since containers are changed as they are used. */
export function constantValue(constant: Cell): Cell {
  return constant.isContainer ? scan(constant.start, u32.MAX_VALUE, u32.MAX_VALUE) : constant;
}
