import { Byte, byteAt, compareBytes, copyBytes, sameBytes } from "../base/bytes.ts";
import { BOOL_KEY, booleanCell, Cell, newInt, newText } from "../base/cell.ts";
import { spend } from "../base/evaluation.ts";
import { allocateText, beginText, endText, writeByte, writeBytes, writeWord } from "../base/output.ts";
import { Flag, Kind } from "../shared/layout.ts";
import { textSteps } from "../shared/steps.ts";
import { decoded } from "./escapes.ts";
import { countCodePoints, threeByteAt } from "./utf8.ts";

/** Two bodies side by side are the body of the two strings joined, so nothing is decoded. */
export function concatenate(left: Cell, right: Cell): Cell {
  const length = left.length + right.length;
  const text = allocateText(length);
  copyBytes(text, left.start, left.length);
  copyBytes(text + left.length, right.start, right.length);
  return newText(Kind.String, (left.flags | right.flags) & Flag.Escaped, text, length);
}

export function sameString(left: Cell, right: Cell): bool {
  const one = decoded(left);
  const other = decoded(right);
  if (one.length !== other.length) return false;
  spend(textSteps(one.length));
  return sameBytes(one.start, other.start, one.length);
}

export function compareStrings(left: Cell, right: Cell): i32 {
  const one = decoded(left);
  const other = decoded(right);
  spend(textSteps(min(one.length, other.length)));
  return compareBytes(one.start, one.length, other.start, other.length);
}

export function codePointLength(text: Cell): i32 {
  const plain = decoded(text);
  spend(textSteps(plain.length));
  return countCodePoints(plain.start, plain.length);
}

/** A member's key as a value. */
export function keyOf(member: Cell): Cell {
  if (!member.has(Flag.KeyEscaped)) return newText(Kind.String, 0, member.key, member.keyLength);
  if (member.hasTypedKey) {
    const isBool = byteAt(member.key) === BOOL_KEY;
    return isBool ? booleanCell(byteAt(member.key + 1) !== 0) : newInt(bswap(load<i64>(member.key, 1)) ^ i64.MIN_VALUE);
  }
  const outer = beginText();
  writeEscaped(member.key, member.keyLength, false);
  return endText(outer);
}

const SURROGATE_LEAD = 0xed;
const SEPARATOR_LEAD = 0xe2;
const LINE_SEPARATOR = 0x2028;
const PARAGRAPH_SEPARATOR = 0x2029;
const NO_ESCAPE: i32 = -1;

/**
 * Writes decoded bytes as the body of a JSON string. `asJsonText` is for the template function `json`: it also escapes
 * what HTML and JavaScript could misread, and escapes everything once more, as its text is itself inside a string.
 */
export function writeEscaped(start: usize, length: i32, asJsonText: bool): void {
  spend(textSteps(length));
  const end = start + length;
  let plainFrom = start;
  let at = start;
  while (at < end) {
    const unit = unitToEscape(at, asJsonText);
    if (unit === NO_ESCAPE) {
      at++;
      continue;
    }
    writeBytes(plainFrom, at - plainFrom);
    writeEscape(unit, asJsonText);
    at += unit < 0x80 ? 1 : 3;
    plainFrom = at;
  }
  writeBytes(plainFrom, end - plainFrom);
}

// @inline
function unitToEscape(at: usize, asJsonText: bool): i32 {
  const byte = byteAt(at);
  if (byte < Byte.Space || byte === Byte.Quote || byte === Byte.Backslash) return byte;
  if (byte === SURROGATE_LEAD && byteAt(at + 1) >= 0xa0) return threeByteAt(at);
  if (!asJsonText) return NO_ESCAPE;
  if (byte === Byte.LessThan || byte === Byte.GreaterThan || byte === Byte.Ampersand) return byte;
  const point = byte === SEPARATOR_LEAD ? threeByteAt(at) : 0;
  return point === LINE_SEPARATOR || point === PARAGRAPH_SEPARATOR ? point : NO_ESCAPE;
}

/** By control character, from backspace to carriage return. A vertical tab has no letter. */
const LETTERS = memory.data<i32>([Byte.B, Byte.T, Byte.N, Byte.U, Byte.F, Byte.R]);
const BACKSPACE = 0x08;
const TWO_BACKSLASHES: u64 = 0x5c5c;

function writeEscape(unit: i32, twice: bool): void {
  writeWord(TWO_BACKSLASHES, twice ? 2 : 1);
  if (unit === Byte.Quote || unit === Byte.Backslash) {
    if (twice) writeByte(Byte.Backslash);
    writeByte(unit);
    return;
  }
  const letter = unit >= BACKSPACE && unit <= Byte.Return ? load<i32>(LETTERS + (unit - BACKSPACE) * 4) : Byte.U;
  writeByte(letter);
  if (letter !== Byte.U) return;
  for (let shift = 12; shift >= 0; shift -= 4) {
    const digit = (unit >> shift) & 15;
    writeByte(digit < 10 ? Byte.Zero + digit : Byte.A + digit - 10);
  }
}
