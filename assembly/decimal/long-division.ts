import { spend } from "../base/evaluation.ts";
import { productSteps } from "../shared/steps.ts";
import { BASE, LIMB_DIGITS, Long, newLong, trim } from "./long.ts";
import { roundLong } from "./long-arithmetic.ts";

const QUOTIENT_DIGITS = 34;
/** The first may hold one digit, so five hold the 34 and the one that decides the rounding. Ties need no more. */
const QUOTIENT_LIMBS = 5;
/** Below this, a remainder times the base still fits 64 bits. */
export const WORD_DIVISOR_LIMIT: u64 = 18_000_000_000;

function roundQuotient(quotient: Long): Long {
  trim(quotient);
  return quotient.count === 0 ? quotient : roundLong(quotient, quotient.leadingPower + 1 - QUOTIENT_DIGITS);
}

/** The everyday division: one machine division for each limb, and none once the quotient is exact. */
export function divideByWord(dividend: Long, divisor: u64, divisorNegative: bool): Long {
  const quotient = newLong(QUOTIENT_LIMBS, 0, dividend.negative !== divisorNegative);
  let index = dividend.count - 1;
  let remainder: u64 = 0;
  let free = QUOTIENT_LIMBS;
  while (free > 0 && (index >= 0 || remainder !== 0)) {
    const part = remainder * BASE + dividend.limbOrZero(index--);
    const limb = part / divisor;
    remainder = part - limb * divisor;
    if (limb !== 0 || free < QUOTIENT_LIMBS) quotient.setLimb(--free, u32(limb));
  }
  quotient.limbs += usize(free) << 2;
  quotient.count -= free;
  quotient.exponent = dividend.low + index + 1;
  return roundQuotient(quotient);
}

export function divideLongs(dividend: Long, divisor: Long): Long {
  // Limbs of the dividend below these cannot change the truncated quotient.
  const low = dividend.high - divisor.count - QUOTIENT_LIMBS;
  const quotient = divideInPlace(widened(dividend, low), divisor);
  quotient.exponent = low - divisor.low;
  quotient.negative = dividend.negative !== divisor.negative;
  return roundQuotient(quotient);
}

/** Has the dividend's sign. */
export function remainderOfLongs(dividend: Long, divisor: Long): Long {
  if (dividend.count === 0 || dividend.high < divisor.high) return dividend;
  const low = min(dividend.low, divisor.low);
  const remainder = widened(dividend, low);
  const aligned = widened(divisor, low);
  aligned.count--;
  divideInPlace(remainder, aligned);
  return trim(remainder);
}

/** A copy of the limbs from position `low` upwards, with one more limb of zero on top. */
function widened(long: Long, low: i32): Long {
  const copy = newLong(long.high + 1 - low, low, long.negative);
  for (let index = 0; index < copy.count; index++) copy.setLimb(index, long.limbOrZero(index + low - long.low));
  return copy;
}

/** Schoolbook division of the limbs as whole numbers. Gives the quotient, and leaves the remainder in `rest`. */
function divideInPlace(rest: Long, divisor: Long): Long {
  const size = divisor.count;
  const quotient = newLong(rest.count - size, 0, false);
  spend(productSteps(quotient.count * LIMB_DIGITS, size * LIMB_DIGITS));
  const divisorHead = head(divisor, size - 1);
  for (let place = quotient.count - 1; place >= 0; place--) {
    // Three limbs of each give the quotient limb to far better than a thousandth, so this is right or one too many.
    let limb = i64((head(rest, place + size) / divisorHead) * BASE + 0.001);
    if (subtractMultiple(rest, place, divisor, limb) < 0) {
      subtractMultiple(rest, place, divisor, -1);
      limb--;
    }
    quotient.setLimb(place, u32(limb));
  }
  return quotient;
}

function head(long: Long, top: i32): f64 {
  return (f64(long.limb(top)) * BASE + long.limbOrZero(top - 1)) * BASE + long.limbOrZero(top - 2);
}

/** Gives the limb above the divisor's, which is negative if too much was taken. */
function subtractMultiple(rest: Long, place: i32, divisor: Long, times: i64): i32 {
  let carry: i64 = 0;
  for (let index = 0; index < divisor.count; index++) {
    const total = i64(rest.limb(place + index)) - times * divisor.limb(index) + carry;
    carry = (total < 0 ? total - (BASE - 1) : total) / i64(BASE);
    rest.setLimb(place + index, u32(total - carry * BASE));
  }
  const above = i32(rest.limb(place + divisor.count)) + i32(carry);
  rest.setLimb(place + divisor.count, above);
  return above;
}
