// Go's `printf`, with exact numbers.

import { allocate } from "../../base/arena.ts";
import { Byte, byteAt, isDigit } from "../../base/bytes.ts";
import { Cell } from "../../base/cell.ts";
import { fail, spend } from "../../base/evaluation.ts";
import { beginText, checkValueLength, endText, writeByte, writeBytes } from "../../base/output.ts";
import { isWhole, roundDecimal } from "../../decimal/arithmetic.ts";
import { LIMB_DIGITS } from "../../decimal/long.ts";
import { toLong } from "../../decimal/parse.ts";
import { decoded } from "../../json/escapes.ts";
import { codePointLength } from "../../json/strings.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Flag, Kind, SHORT_DIGITS } from "../../shared/layout.ts";
import { DIRECTIVE_STEPS, MAX_PADDING, scanSteps } from "../../shared/steps.ts";
import { sliceText, writePart } from "../../text/cut.ts";
import { goQuoted, writeHex } from "../../text/escape.ts";
import { writeRepeated } from "../../text/pad.ts";
import { Arguments } from "../arguments.ts";
import { printAny, printedAny } from "../text.ts";
import { requireDecimal, requireString } from "./kinds.ts";

const enum Verb {
  Percent = 0x25,
  UpperHex = 0x58,
  Decimal = 0x64,
  Fixed = 0x66,
  Quoted = 0x71,
  Text = 0x73,
  Truth = 0x74,
  Value = 0x76,
  Hex = 0x78,
}

const enum FormatFlag {
  Minus = 1,
  Plus = 2,
  Zero = 4,
  Space = 8,
}

const NO_PRECISION: i32 = -1;
const DEFAULT_PLACES: i32 = 6;
/** No number that arithmetic takes has more places, so rounding to more changes nothing. */
const MOST_PLACES: i32 = 2000;

/** The directive that is being written, and the reader's offset in the format. No call of `printf` is inside another. */
class Directive {
  static at: i32 = 0;
  static flags: i32 = 0;
  static width: i32 = 0;
  static precision: i32 = 0;
}

export function printFormatted(given: Arguments): Cell {
  const format = requireString(given.at(0));
  const plain = decoded(format);
  spend(scanSteps(plain.length));
  const outer = beginText();
  let used = 1;
  let from = 0;
  for (let at = 0; at < plain.length; at++) {
    if (byteAt(plain.start + at) !== Verb.Percent) continue;
    spend(DIRECTIVE_STEPS);
    if (at > from) writePart(format, plain, from, at);
    const verb = readDirective(plain, at + 1);
    at = Directive.at;
    from = at + 1;
    if (verb === Verb.Percent) writeByte(Verb.Percent);
    else if (used === given.count) fail(FailureCode.BadFormat);
    else writeValue(verb, given.at(used++));
  }
  if (used < given.count) fail(FailureCode.BadFormat);
  writePart(format, plain, from, plain.length);
  return endText(outer);
}

// @inline
function currentByte(format: Cell): i32 {
  return Directive.at < format.length ? byteAt(format.start + Directive.at) : -1;
}

/** Gives the verb, and leaves `Directive.at` on it. */
function readDirective(format: Cell, start: i32): i32 {
  Directive.at = start;
  Directive.flags = 0;
  for (let flag = flagOf(currentByte(format)); flag !== 0; flag = flagOf(currentByte(format))) {
    Directive.flags |= flag;
    Directive.at++;
  }
  Directive.width = readCount(format);
  Directive.precision = NO_PRECISION;
  if (currentByte(format) === Byte.Point) {
    Directive.at++;
    Directive.precision = readCount(format);
  }
  return currentByte(format);
}

// @inline
function flagOf(byte: i32): i32 {
  if (byte > Byte.Zero) return 0;
  if (byte === Byte.Minus) return FormatFlag.Minus;
  if (byte === Byte.Plus) return FormatFlag.Plus;
  if (byte === Byte.Zero) return FormatFlag.Zero;
  return byte === Byte.Space ? FormatFlag.Space : 0;
}

/** A count that is too large to pad to stays too large. */
function readCount(format: Cell): i32 {
  let count: i64 = 0;
  for (; isDigit(currentByte(format)); Directive.at++) {
    count = min<i64>(count * 10 + (currentByte(format) - Byte.Zero), 2 * MAX_PADDING);
  }
  return i32(count);
}

// @inline
function hasFlag(flag: FormatFlag): bool {
  return (Directive.flags & flag) !== 0;
}

function writeValue(verb: i32, value: Cell): void {
  if (verb === Verb.Text || verb === Verb.Value || verb === Verb.Quoted) writeText(verb, value);
  else if (verb === Verb.Decimal || verb === Verb.Hex || verb === Verb.UpperHex) writeWhole(verb, value);
  else if (verb === Verb.Fixed) writeFixed(value);
  else if (verb !== Verb.Truth) fail(FailureCode.BadFormat);
  else if (value.isBoolean) writePadded(printedAny(value), false);
  else fail(FailureCode.WrongKind, value.header);
}

function writeText(verb: i32, value: Cell): void {
  if (verb !== Verb.Quoted && Directive.width === 0 && Directive.precision === NO_PRECISION) {
    printAny(value);
    return;
  }
  let text = printedAny(value);
  if (Directive.precision !== NO_PRECISION) text = sliceText(text, 0, Directive.precision);
  if (verb === Verb.Quoted) text = goQuoted(text, hasFlag(FormatFlag.Plus));
  writePadded(text, value.isNumber && text.length > 0 && byteAt(text.start) === Byte.Minus);
}

/** With `hasSign`, the text starts with a minus that goes before any zeros. */
function writePadded(text: Cell, hasSign: bool): void {
  const skipped = i32(hasSign);
  const length = Directive.width === 0 ? skipped : codePointLength(text);
  const after = writeLead(hasSign ? Byte.Minus : 0, length - skipped, hasFlag(FormatFlag.Zero));
  writeBytes(text.start + skipped, text.length - skipped);
  writeRepeated(Byte.Space, after);
}

/** Writes the padding and the sign, if it is not 0, for a body of this length. Gives the spaces that go after the body. */
// @inline
function writeLead(sign: i32, length: i64, withZeros: bool): i64 {
  const padding = Directive.width - length - i64(sign !== 0);
  const isBefore = !hasFlag(FormatFlag.Minus);
  if (isBefore && !withZeros) writeRepeated(Byte.Space, padding);
  if (sign !== 0) writeByte(sign);
  if (isBefore && withZeros) writeRepeated(Byte.Zero, padding);
  return isBefore ? 0 : padding;
}

// @inline
function signOf(isBelowZero: bool): i32 {
  if (isBelowZero) return Byte.Minus;
  return hasFlag(FormatFlag.Plus) ? Byte.Plus : hasFlag(FormatFlag.Space) ? Byte.Space : 0;
}

/**
 * Whether a number is still the text that it was read from, and that is plain decimal and no negative zero. Most are,
 * and then need neither parsing nor printing.
 */
// @inline
function isPlainText(value: Cell): bool {
  if (value.kind !== Kind.NumberText || value.has(Flag.HasExponent)) return false;
  return byteAt(value.start) !== Byte.Minus || byteAt(value.start + 1) !== Byte.Zero;
}

function wholeText(value: Cell): Cell {
  const decimal = requireDecimal(value);
  if (!isWhole(decimal)) fail(FailureCode.NotWhole);
  if (decimal.kind === Kind.LongDecimal) {
    // An exponent can stand for more digits than any output holds.
    const zeros = toLong(decimal).exponent * LIMB_DIGITS;
    if (zeros > MAX_PADDING) fail(FailureCode.OutputLength);
    checkValueLength(usize(zeros));
  }
  return printedAny(decimal);
}

function writeWhole(verb: i32, value: Cell): void {
  const text = isPlainText(value) && !value.has(Flag.HasFraction) ? value : wholeText(value);
  const minus = i32(byteAt(text.start) === Byte.Minus);
  let start = text.start + minus;
  let length = text.length - minus;
  if (verb !== Verb.Decimal) {
    const hex = hexOf(start, length, verb === Verb.UpperHex);
    start = hex.start;
    length = hex.length;
  }
  const precision = Directive.precision;
  // As in Go, zero has no digits, and no sign, at a precision of 0.
  if (precision === 0 && byteAt(start) === Byte.Zero) length = 0;
  const withZeros = hasFlag(FormatFlag.Zero) && precision === NO_PRECISION;
  const after = writeLead(length === 0 ? 0 : signOf(minus !== 0), max(length, precision), withZeros);
  writeRepeated(Byte.Zero, precision - length);
  writeBytes(start, length);
  writeRepeated(Byte.Space, after);
}

/** Multiplies the digits into 32-bit words, nine at a time. */
function hexOf(digits: usize, length: i32, inUpperCase: bool): Cell {
  spend((i64(length) * length) >> 7);
  const words = allocate(usize(length / LIMB_DIGITS + 1) << 2);
  let end = words;
  for (let at = 0; at < length; ) {
    let carry: u64 = 0;
    let factor: u64 = 1;
    for (let left = LIMB_DIGITS; left > 0 && at < length; left--, factor *= 10) {
      carry = carry * 10 + (byteAt(digits + at++) - Byte.Zero);
    }
    for (let word = words; word < end; word += 4, carry >>= 32) {
      carry += u64(load<u32>(word)) * factor;
      store<u32>(word, u32(carry));
    }
    if (carry === 0 && end > words) continue;
    store<u32>(end, u32(carry));
    end += 4;
  }
  const outer = beginText();
  const highest = load<u32>(end - 4);
  writeHex(highest, 8 - (i32(clz(highest | 1)) >> 2), inUpperCase);
  for (let word = end - 4; word > words; word -= 4) writeHex(load<u32>(word - 4), 8, inUpperCase);
  return endText(outer);
}

/** The offset of a number's point, or its length if it has none. */
// @inline
function pointIn(text: Cell): i32 {
  let at = 0;
  while (at < text.length && byteAt(text.start + at) !== Byte.Point) at++;
  return at;
}

function writeFixed(value: Cell): void {
  const places = Directive.precision === NO_PRECISION ? DEFAULT_PLACES : Directive.precision;
  let text = value;
  let point = isPlainText(value) && value.length <= SHORT_DIGITS ? pointIn(value) : -1;
  if (point < 0 || value.length - point - 1 > places) {
    text = printedAny(roundDecimal(requireDecimal(value), min(places, MOST_PLACES)));
    point = pointIn(text);
  }
  const minus = i32(byteAt(text.start) === Byte.Minus);
  const length = i64(point - minus) + (places > 0 ? places + 1 : 0);
  const after = writeLead(signOf(minus !== 0), length, hasFlag(FormatFlag.Zero));
  writeBytes(text.start + minus, text.length - minus);
  const lacksPoint = places > 0 && point === text.length;
  if (lacksPoint) writeByte(Byte.Point);
  writeRepeated(Byte.Zero, length - (text.length - minus) - i64(lacksPoint));
  writeRepeated(Byte.Space, after);
}
