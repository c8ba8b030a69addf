import { BASE, digitCount, LIMB_DIGITS, Long, powerOfTen } from "./long.ts";

const ZERO: u64 = u64(1) << 63;
const POWER_BIAS: i64 = 128;
/** Ten digits fit below the power. */
const DIGIT_BITS: u64 = 40;

/** A word that orders as the numbers do. Numbers that share their first ten digits, or are far from 1, share it. */
export function orderPrefixOf(long: Long): u64 {
  if (long.count === 0) return ZERO;
  const first = long.limb(long.count - 1);
  const length = digitCount(first);
  const power = (long.exponent + long.count - 1) * LIMB_DIGITS + length + POWER_BIAS;
  const digits = (u64(first) * BASE + long.limbOrZero(long.count - 2)) / powerOfTen(length - 1);
  const clamped = min<i64>(max<i64>(power, 1), 2 * POWER_BIAS);
  const isInRange = clamped > 1 && clamped < 2 * POWER_BIAS;
  const magnitude = (u64(clamped) << DIGIT_BITS) | (isInRange ? digits : 0);
  return long.negative ? ZERO - magnitude : ZERO + magnitude;
}
