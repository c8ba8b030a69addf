// Canonical text: no exponent, no trailing zeros after the point, never -0.

import { Byte, byteAt, copyBytes } from "../base/bytes.ts";
import { spend } from "../base/evaluation.ts";
import { Output, reserve } from "../base/output.ts";
import { textSteps } from "../shared/steps.ts";
import { digitCount, LIMB_DIGITS, Long, longOf, powerOfTen } from "./long.ts";

const ZEROS: u64 = 0x3030303030303030;
const EIGHT_DIGITS: u64 = 100_000_000;
/** A word has at most nineteen digits. They are laid out here first, with zeros before them. */
const DIGITS = memory.data(64, 8);
const DIGITS_ROOM = 24;

export function writeShort(coefficient: i64, exponent: i32): void {
  if (exponent > 0 || exponent <= -DIGITS_ROOM) {
    writeLong(longOf(coefficient, exponent), 0);
    return;
  }
  const magnitude = u64(abs(coefficient));
  const upper = magnitude / EIGHT_DIGITS;
  const lowest = eightDigits(u32(magnitude - upper * EIGHT_DIGITS));
  store<u64>(DIGITS, ZEROS);
  store<u64>(DIGITS, ZEROS, 8);
  store<u64>(DIGITS, lowest | ZEROS, 16);
  if (upper !== 0) {
    store<u64>(DIGITS, eightDigits(u32(upper / EIGHT_DIGITS)) | ZEROS);
    store<u64>(DIGITS, eightDigits(u32(upper % EIGHT_DIGITS)) | ZEROS, 8);
  }
  const whole = max(digitCount(magnitude) + exponent, 1);
  const point = DIGITS + DIGITS_ROOM + exponent;
  const sign = reserve(DIGITS_ROOM + 2);
  store<u8>(sign, Byte.Minus);
  const to = sign + usize(coefficient < 0);
  copyBytes(to, point - whole, whole);
  store<u8>(to + whole, Byte.Point);
  copyBytes(to + whole + 1, point, -exponent);
  Output.at = withoutTrailingZeros(to + whole + 1 - exponent);
}

/** The end of a number that has a point, once the zeros after it are dropped, and then a bare point too. */
// @inline
function withoutTrailingZeros(end: usize): usize {
  let at = end;
  do at -= usize(clz(load<u64>(at - 8) ^ ZEROS)) >> 3;
  while (byteAt(at - 1) === Byte.Zero);
  return at - usize(byteAt(at - 1) === Byte.Point);
}

/** With `places` above zero, the number has no more than so many and gets exactly so many. */
export function writeLong(long: Long, places: i32): void {
  const top = max(long.high - 1, 0);
  const fractionLimbs = max(-long.low, (places + LIMB_DIGITS - 1) / LIMB_DIGITS);
  const room = (top + 1 + fractionLimbs) * LIMB_DIGITS + 2;
  spend(textSteps(room));
  let at = reserve(room);
  store<u8>(at, Byte.Minus);
  at += usize(long.negative);
  const first = long.limbOrZero(top - long.low);
  const firstLength = digitCount(first);
  storeLimb(at, first * u32(powerOfTen(LIMB_DIGITS - firstLength)));
  at += firstLength;
  for (let exponent = top - 1; exponent >= 0; exponent--, at += LIMB_DIGITS)
    storeLimb(at, long.limbOrZero(exponent - long.low));
  const point = at++;
  store<u8>(point, Byte.Point);
  for (let exponent = -1; exponent >= -fractionLimbs; exponent--, at += LIMB_DIGITS)
    storeLimb(at, long.limbOrZero(exponent - long.low));
  Output.at = places > 0 ? point + 1 + places : withoutTrailingZeros(at);
}

// @inline
function storeLimb(to: usize, limb: u32): void {
  const first = limb / u32(EIGHT_DIGITS);
  store<u8>(to, Byte.Zero + first);
  store<u64>(to, eightDigits(limb - first * u32(EIGHT_DIGITS)) | ZEROS, 1);
}

/** A digit in each byte, the first in the lowest: the lanes of one word are halved three times. */
// @inline
function eightDigits(value: u32): u64 {
  const fours = u64(value / 10_000) | (u64(value % 10_000) << 32);
  const hundreds = ((fours * 10486) >> 20) & 0x0000007f0000007f;
  const pairs = hundreds | ((fours - hundreds * 100) << 16);
  const tens = ((pairs * 103) >> 10) & 0x000f000f000f000f;
  return tens | ((pairs - tens * 10) << 8);
}
