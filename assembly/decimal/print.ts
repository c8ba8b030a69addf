// Canonical text: no exponent, no trailing zeros after the point, never -0.

import { Byte } from "../base/bytes.ts";
import { Output, reserve, writeByte } from "../base/output.ts";
import { spend } from "../base/run.ts";
import { textSteps } from "../shared/steps.ts";
import { digitCount, LIMB_DIGITS, Long, placesOf } from "./long.ts";

const SHORT_TEXT_ROOM = 24;

export function writeShort(coefficient: i64, exponent: i32): void {
  let magnitude = u64(abs(coefficient));
  let power = magnitude === 0 ? 0 : exponent;
  for (; power < 0 && magnitude % 10 === 0; power++) magnitude /= 10;
  const places = max(-power, 0);
  const zeros = max(power, 0);
  const digits = max(digitCount(magnitude) + zeros, places + 1);
  if (digits > SHORT_TEXT_ROOM) spend(textSteps(digits));
  const start = reserve(digits + 2) + usize(coefficient < 0);
  store<u8>(Output.at, Byte.Minus);
  let at = start + digits + usize(places > 0);
  Output.at = at;
  for (let written = 0; written < digits; written++) {
    if (written === places && places > 0) store<u8>(--at, Byte.Point);
    const rest = written < zeros ? magnitude : magnitude / 10;
    store<u8>(--at, written < zeros ? Byte.Zero : Byte.Zero + u32(magnitude - rest * 10));
    magnitude = rest;
  }
}

/** Pads the fraction with zeros to `minPlaces`. */
export function writeLong(long: Long, minPlaces: i32): void {
  const places = max(placesOf(long), minPlaces);
  spend(textSteps(max(long.high, 0) * LIMB_DIGITS + places));
  if (long.negative) writeByte(Byte.Minus);
  const top = max(long.high - 1, 0);
  writeShort(long.limbOrZero(top - long.low), 0);
  let at = reserve(top * LIMB_DIGITS + 1 + places);
  for (let exponent = top - 1; exponent >= 0; exponent--) {
    storeLimb(at, long.limbOrZero(exponent - long.low));
    at += LIMB_DIGITS;
  }
  if (places > 0) store<u8>(at++, Byte.Point);
  for (let exponent = -1, written = 0; written < places; exponent--, written += LIMB_DIGITS) {
    storeLimb(at + written, long.limbOrZero(exponent - long.low));
  }
  Output.at = at + places;
}

/** Nine digits: the first alone, then eight at once, halving the lanes of one word three times. */
function storeLimb(to: usize, limb: u32): void {
  const first = limb / 100_000_000;
  const rest = limb - first * 100_000_000;
  const fours = u64(rest / 10_000) | (u64(rest % 10_000) << 32);
  const hundreds = ((fours * 10486) >> 20) & 0x0000007f0000007f;
  const pairs = hundreds | ((fours - hundreds * 100) << 16);
  const tens = ((pairs * 103) >> 10) & 0x000f000f000f000f;
  store<u8>(to, Byte.Zero + first);
  store<u64>(to, tens | ((pairs - tens * 10) << 8) | 0x3030303030303030, 1);
}
