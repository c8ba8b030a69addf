import { allocate } from "../base/arena.ts";
import { Byte, byteAt, isDigit, LOWER_CASE } from "../base/bytes.ts";
import { Cell, newText } from "../base/cell.ts";
import { spend } from "../base/evaluation.ts";
import { Flag, Kind } from "../shared/layout.ts";
import { textSteps } from "../shared/steps.ts";
import { storeCodePoint } from "./utf8.ts";

export const NOT_AN_ESCAPE: i32 = -1;
const HIGH_SURROGATE = 0xd800;
const LOW_SURROGATE = 0xdc00;
const SURROGATE_MASK = 0xfc00;

/** The UTF-16 unit that the escape at `at` stands for. */
// @inline
export function escapedUnit(at: usize): i32 {
  const letter = byteAt(at + 1);
  switch (letter) {
    case Byte.Quote:
    case Byte.Backslash:
    case Byte.Slash:
      return letter;
    case Byte.N:
      return Byte.LineFeed;
    case Byte.T:
      return Byte.Tab;
    case Byte.R:
      return Byte.Return;
    case Byte.B:
      return 0x08;
    case Byte.F:
      return 0x0c;
    case Byte.U:
      return fourHexDigits(at + 2);
    default:
      return NOT_AN_ESCAPE;
  }
}

// @inline
export function escapeLength(at: usize): usize {
  return byteAt(at + 1) === Byte.U ? 6 : 2;
}

// @inline
function fourHexDigits(start: usize): i32 {
  let unit = 0;
  for (let at = start; at < start + 4; at++) {
    const byte = byteAt(at);
    const letter = (byte | LOWER_CASE) - Byte.A;
    if (!isDigit(byte) && u32(letter) > 5) return NOT_AN_ESCAPE;
    unit = (unit << 4) | (isDigit(byte) ? byte - Byte.Zero : letter + 10);
  }
  return unit;
}

/** A string's own bytes, to compare, count or search. The result is not fit to be written as it is. */
// @inline
export function decoded(text: Cell): Cell {
  return text.has(Flag.Escaped) ? decode(text.start, text.length) : text;
}

export function decode(start: usize, length: i32): Cell {
  spend(textSteps(length));
  const bytes = allocate(length);
  const end = start + length;
  let to = bytes;
  let at = start;
  while (at < end) {
    const block = v128.load(at);
    const plain = min(usize(ctz(i8x16.bitmask(i8x16.eq(block, i8x16.splat(u8(Byte.Backslash)))) | 0x10000)), end - at);
    v128.store(to, block);
    at += plain;
    to += plain;
    if (at === end || byteAt(at) !== Byte.Backslash) continue;
    let point = escapedUnit(at);
    at += escapeLength(at);
    const mayPair = (point & SURROGATE_MASK) === HIGH_SURROGATE && at < end && byteAt(at) === Byte.Backslash;
    if (mayPair && (escapedUnit(at) & SURROGATE_MASK) === LOW_SURROGATE) {
      point = 0x10000 + ((point - HIGH_SURROGATE) << 10) + (escapedUnit(at) - LOW_SURROGATE);
      at += escapeLength(at);
    }
    to = storeCodePoint(to, point);
  }
  return newText(Kind.String, 0, bytes, i32(to - bytes));
}
