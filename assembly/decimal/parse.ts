import { Byte, byteAt, isDigit, LOWER_CASE } from "../base/bytes.ts";
import { Cell, NONE, newCell, newShort, newText } from "../base/cell.ts";
import { fail, spend } from "../base/evaluation.ts";
import { FailureCode } from "../shared/failures.ts";
import { Flag, Kind, SHORT_DIGITS } from "../shared/layout.ts";
import { scanSteps, textSteps } from "../shared/steps.ts";
import { LIMB_DIGITS, Long, limbOfPower, longOf, newLong, powerOfTen, trim } from "./long.ts";

const MAX_EXPONENT: i64 = 999_999_999_999_999;

// @inline
export function longCell(long: Long): Cell {
  return newCell(Kind.LongDecimal, changetype<usize>(long));
}

/** Any number but a double, as a short or a long decimal. */
// @inline
export function toDecimal(number: Cell): Cell {
  return number.kind === Kind.ShortDecimal ? number : convert(number);
}

function convert(number: Cell): Cell {
  if (number.kind === Kind.NumberText) return parseNumber(number);
  if (number.kind !== Kind.Int) return number;
  const isShort = u64(abs(number.integer)) < powerOfTen(SHORT_DIGITS);
  return isShort ? newShort(number.integer, 0) : longCell(longOf(number.integer, 0));
}

// @inline
export function toLong(decimal: Cell): Long {
  return decimal.kind === Kind.LongDecimal
    ? changetype<Long>(decimal.start)
    : longOf(decimal.integer, decimal.exponent);
}

// @inline
function parseNumber(text: Cell): Cell {
  const negative = byteAt(text.start) === Byte.Minus;
  const start = text.start + usize(negative);
  const end = text.start + text.length;
  if (text.has(Flag.HasExponent) || i32(end - start) > SHORT_DIGITS + i32(text.has(Flag.HasFraction))) {
    return longCell(parseLong(start, end, negative));
  }
  if (end - start <= 8) return parseWord(start, i32(end - start), negative);
  let coefficient: i64 = 0;
  let exponent = 0;
  for (let at = start; at < end; at++) {
    const byte = byteAt(at);
    if (byte === Byte.Point) exponent = i32(at + 1 - end);
    else coefficient = coefficient * 10 + (byte - Byte.Zero);
  }
  return newShort(negative ? -coefficient : coefficient, exponent);
}

/** Up to eight digits and a point, read as one word with no branch on their number. */
// @inline
function parseWord(start: usize, length: i32, negative: bool): Cell {
  // The last character goes to the top byte, and zeros fill in before the first.
  const word = load<u64>(start) << u64(64 - 8 * length);
  // Of these characters, only the point has bit 5 without bit 4.
  const point = (word >> 5) & ~(word >> 4) & 0x0101010101010101;
  const upToPoint = (point << 8) - u64(point !== 0);
  const digits = (((word << 8) & upToPoint) | (word & ~upToPoint)) & 0x0f0f0f0f0f0f0f0f;
  const pairs = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
  const fours = (pairs * 100 + (pairs >> 16)) & 0x0000ffff0000ffff;
  const coefficient = i64((fours * 10_000 + (fours >> 32)) & 0xffffffff);
  return newShort(negative ? -coefficient : coefficient, -((i32(clz(point)) >> 3) & 7));
}

function parseLong(start: usize, end: usize, negative: bool): Long {
  let digitsEnd = start;
  let point: usize = 0;
  for (; digitsEnd < end; digitsEnd++) {
    const byte = byteAt(digitsEnd);
    if (byte === Byte.Point) point = digitsEnd;
    else if (!isDigit(byte)) break;
  }
  const places = point === 0 ? 0 : i32(digitsEnd - point - 1);
  const power = (digitsEnd < end ? parseExponent(digitsEnd + 1, end) : 0) - places;
  const long = newLong(i32(digitsEnd - start) / LIMB_DIGITS + 2, limbOfPower(power), negative);
  let weight = u32(powerOfTen(i32(power - long.exponent * LIMB_DIGITS)));
  let limb: u32 = 0;
  let count = 0;
  for (let at = digitsEnd - 1; at >= start; at--) {
    if (at === point) continue;
    limb += (byteAt(at) - Byte.Zero) * weight;
    weight *= 10;
    if (weight !== u32(powerOfTen(LIMB_DIGITS))) continue;
    long.setLimb(count++, limb);
    limb = 0;
    weight = 1;
  }
  long.setLimb(count, limb);
  long.count = count + 1;
  return trim(long);
}

function parseExponent(start: usize, end: usize): i64 {
  spend(textSteps(i32(end - start)));
  let magnitude: i64 = 0;
  for (let at = start + usize(!isDigit(byteAt(start))); at < end; at++) {
    magnitude = magnitude * 10 + (byteAt(at) - Byte.Zero);
    if (magnitude > MAX_EXPONENT) fail(FailureCode.NumberTooLong);
  }
  return byteAt(start) === Byte.Minus ? -magnitude : magnitude;
}

/** The number in a decoded string: a sign, digits, a fraction and an exponent, of which only the digits must be there. */
export function parseDecimalText(text: Cell): Cell {
  spend(scanSteps(text.length));
  const end = text.start + text.length;
  let flags = 0;
  let at = afterDigits(afterSign(text.start, end), end);
  if (at < end && byteAt(at) === Byte.Point) {
    flags |= Flag.HasFraction;
    at = afterDigits(at + 1, end);
  }
  if (at < end && (byteAt(at) | LOWER_CASE) === Byte.E) {
    flags |= Flag.HasExponent;
    at = afterDigits(afterSign(at + 1, end), end);
  }
  if (at !== end) return NONE;
  const start = text.start + usize(byteAt(text.start) === Byte.Plus);
  return convert(newText(Kind.NumberText, flags, start, i32(end - start)));
}

function afterSign(at: usize, end: usize): usize {
  return at + usize(at < end && (byteAt(at) === Byte.Minus || byteAt(at) === Byte.Plus));
}

/** Past `end` if there is no digit. */
// @inline
function afterDigits(start: usize, end: usize): usize {
  let at = start;
  while (at < end && isDigit(byteAt(at))) at++;
  return at > start ? at : end + 1;
}

/** Reads no exponent, so it answers for a number of any size. */
export function isZeroText(text: Cell): bool {
  spend(textSteps(text.length));
  for (let at = text.start; at < text.start + text.length && (byteAt(at) | LOWER_CASE) !== Byte.E; at++) {
    if (byteAt(at) > Byte.Zero) return false;
  }
  return true;
}
