// Decimals of any size, in limbs of nine digits. The exponent counts whole limbs too, so two numbers always line up.

import { allocate } from "../base/arena.ts";
import { fail, spend } from "../base/evaluation.ts";
import { FailureCode } from "../shared/failures.ts";
import { digitSteps } from "../shared/steps.ts";

export const LIMB_DIGITS: i32 = 9;
export const BASE: u32 = 1_000_000_000;
const MAX_DIGITS = 1000;
const MAX_PLACES = 2000;
/** Numbers of this many limbs are everyday ones, such as ids and quotients, and cost no steps of their own. */
const FREE_LIMBS = 6;

// biome-ignore format: a table
const POWERS = memory.data<u64>([
  1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000, 10_000_000_000,
  100_000_000_000, 1_000_000_000_000, 10_000_000_000_000, 100_000_000_000_000, 1_000_000_000_000_000,
  10_000_000_000_000_000, 100_000_000_000_000_000, 1_000_000_000_000_000_000, 10_000_000_000_000_000_000,
]);

// @inline
export function powerOfTen(exponent: i32): u64 {
  return load<u64>(POWERS + (usize(exponent) << 3));
}

/** Zero has one digit. */
// @inline
export function digitCount(value: u64): i32 {
  // 1233 / 4096 is just under log10(2), so the guess is right or one short.
  const guess = ((64 - i32(clz(value | 1))) * 1233) >> 12;
  return guess + i32((value | 1) >= powerOfTen(guess));
}

/** Once trimmed, neither its first nor its last limb is zero, and zero has no limbs. */
@unmanaged
export class Long {
  /** Data may have an exponent of fifteen digits. Within the number limit, `low` gives it. */
  exponent: i64;
  count: i32;
  /** The least significant comes first. */
  limbs: usize;
  negative: bool;

  @inline limb(index: i32): u32 {
    return load<u32>(this.limbs + (usize(index) << 2));
  }

  @inline setLimb(index: i32, limb: u32): void {
    store<u32>(this.limbs + (usize(index) << 2), limb);
  }

  @inline limbOrZero(index: i32): u32 {
    return u32(index) < u32(this.count) ? this.limb(index) : 0;
  }

  @inline get low(): i32 {
    return i32(this.exponent);
  }

  /** The exponent of the limb above the highest. */
  @inline get high(): i32 {
    return this.low + this.count;
  }

  /** The power of ten of the first digit. */
  @inline get leadingPower(): i32 {
    return (this.high - 1) * LIMB_DIGITS + digitCount(this.limb(this.count - 1)) - 1;
  }
}

const HEAD_SIZE: usize = 24;

/** The limbs are not set. */
// @inline
export function newLong(count: i32, exponent: i64, negative: bool): Long {
  if (count > FREE_LIMBS) spend(digitSteps(count * LIMB_DIGITS));
  const long = changetype<Long>(allocate(HEAD_SIZE + (usize(count) << 2)));
  long.exponent = exponent;
  long.count = count;
  long.limbs = changetype<usize>(long) + HEAD_SIZE;
  long.negative = negative;
  return long;
}

// @inline
export function trim(long: Long): Long {
  let count = long.count;
  while (count > 0 && long.limb(count - 1) === 0) count--;
  let zeros = 0;
  while (zeros < count && long.limb(zeros) === 0) zeros++;
  long.limbs += usize(zeros) << 2;
  long.count = count - zeros;
  long.exponent = count === 0 ? 0 : long.exponent + zeros;
  if (count === 0) long.negative = false;
  return long;
}

/** The exponent of the limb that holds the digit for a power of ten. */
// @inline
export function limbOfPower(power: i64): i64 {
  return (power < 0 ? power - (LIMB_DIGITS - 1) : power) / LIMB_DIGITS;
}

export function longOf(coefficient: i64, exponent: i32): Long {
  const low = i32(limbOfPower(exponent));
  const scale = powerOfTen(exponent - low * LIMB_DIGITS);
  const long = newLong(3, low, coefficient < 0);
  const magnitude = u64(abs(coefficient));
  const upper = magnitude / BASE;
  const lowest = (magnitude - upper * BASE) * scale;
  const rest = upper * scale + lowest / BASE;
  long.setLimb(0, u32(lowest % BASE));
  long.setLimb(1, u32(rest % BASE));
  long.setLimb(2, u32(rest / BASE));
  return trim(long);
}

/** The digits after the point, without trailing zeros. */
function placesOf(long: Long): i32 {
  if (long.exponent >= 0) return 0;
  let places = -long.low * LIMB_DIGITS;
  for (let limb = long.limb(0); limb % 10 === 0; limb /= 10) places--;
  return places;
}

// @inline
export function withinLimit(long: Long): Long {
  const reach = abs(long.exponent) + long.count;
  if (reach * LIMB_DIGITS > MAX_DIGITS && (reach > MAX_PLACES || isOverLimit(long))) fail(FailureCode.NumberTooLong);
  return long;
}

function isOverLimit(long: Long): bool {
  const places = placesOf(long);
  return places > MAX_PLACES || long.leadingPower + 1 + places > MAX_DIGITS;
}
