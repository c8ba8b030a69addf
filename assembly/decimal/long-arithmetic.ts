import { spend } from "../base/evaluation.ts";
import { productSteps } from "../shared/steps.ts";
import { BASE, LIMB_DIGITS, Long, limbOfPower, newLong, powerOfTen, trim } from "./long.ts";

function compareMagnitudes(left: Long, right: Long): i32 {
  if (left.count === 0 || right.count === 0) return left.count - right.count;
  const lead = left.exponent + left.count - (right.exponent + right.count);
  if (lead !== 0) return lead < 0 ? -1 : 1;
  for (let depth = 1; depth <= min(left.count, right.count); depth++) {
    const difference = i32(left.limb(left.count - depth)) - i32(right.limb(right.count - depth));
    if (difference !== 0) return difference;
  }
  return left.count - right.count;
}

/** Negative, zero or positive. Takes numbers past the limit too. */
export function compareLongs(left: Long, right: Long): i32 {
  if (left.negative !== right.negative) return left.negative ? -1 : 1;
  const order = compareMagnitudes(left, right);
  return left.negative ? -order : order;
}

export function addLongs(left: Long, right: Long, subtracts: bool): Long {
  const rightNegative = right.negative !== subtracts;
  const sameSign = left.negative === rightNegative;
  const leftLeads = sameSign || compareMagnitudes(left, right) >= 0;
  const larger = leftLeads ? left : right;
  const smaller = leftLeads ? right : left;
  const sign = sameSign ? 1 : -1;
  const low = min(left.low, right.low);
  const sum = newLong(max(left.high, right.high) + 1 - low, low, leftLeads ? left.negative : rightNegative);
  let carry = 0;
  for (let index = 0; index < sum.count; index++) {
    const limb =
      i32(larger.limbOrZero(index + low - larger.low)) +
      sign * i32(smaller.limbOrZero(index + low - smaller.low)) +
      carry;
    carry = i32(limb >= i32(BASE)) - i32(limb < 0);
    sum.setLimb(index, limb - carry * i32(BASE));
  }
  return trim(sum);
}

export function multiplyLongs(left: Long, right: Long): Long {
  spend(productSteps(left.count * LIMB_DIGITS, right.count * LIMB_DIGITS));
  const product = newLong(left.count + right.count, left.exponent + right.exponent, left.negative !== right.negative);
  for (let index = 0; index < right.count; index++) product.setLimb(index, 0);
  for (let row = 0; row < left.count; row++) {
    const factor = u64(left.limb(row));
    let carry: u64 = 0;
    for (let column = 0; column < right.count; column++) {
      const total = factor * right.limb(column) + product.limb(row + column) + carry;
      carry = total / BASE;
      product.setLimb(row + column, u32(total - carry * BASE));
    }
    product.setLimb(row + right.count, u32(carry));
  }
  return trim(product);
}

export function negateLong(long: Long): Long {
  const negated = newLong(0, long.exponent, long.count > 0 && !long.negative);
  negated.count = long.count;
  negated.limbs = long.limbs;
  return negated;
}

/** The nearest multiple of ten to the `power`, ties away from zero. */
export function roundLong(long: Long, power: i32): Long {
  if (long.count === 0 || power <= long.low * LIMB_DIGITS) return long;
  const low = i32(limbOfPower(power));
  const unit = u32(powerOfTen(power - low * LIMB_DIGITS));
  const skipped = low - long.low;
  const rounded = newLong(max(long.count - skipped, 1) + 1, low, long.negative);
  const excess = long.limbOrZero(skipped) % unit;
  const roundsUp = unit === 1 ? long.limbOrZero(skipped - 1) >= BASE / 2 : excess >= unit / 2;
  let carry = (roundsUp ? unit : 0) - excess;
  for (let index = 0; index < rounded.count; index++) {
    const limb = long.limbOrZero(index + skipped) + carry;
    carry = u32(limb >= BASE);
    rounded.setLimb(index, limb - carry * BASE);
  }
  return trim(rounded);
}
