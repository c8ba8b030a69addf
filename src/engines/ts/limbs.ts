// Whole numbers as lists of seven-digit limbs, lowest first. A product of two limbs is exact in a double, and limbs
// become digits with no division of the whole. A bigint costs several times as much at 34 digits.

export type Limbs = number[];

export const LIMB_DIGITS = 7;
export const BASE = 1e7;
export const POWERS = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, BASE];
const ZERO = 0x30;

/** The limb is not zero. */
export function digitsIn(limb: number): number {
  // Each doubling adds log10(2), or 1233/4096, to the length. A loop would end on a mispredicted branch.
  const fewer = ((32 - Math.clz32(limb)) * 1233) >> 12;
  return fewer + Number(limb >= POWERS[fewer]);
}

/** Zero outside the list: one read out of bounds would make the runtime slow down every later one. */
export function limbAt(limbs: Limbs, at: number): number {
  return at >= 0 && at < limbs.length ? limbs[at] : 0;
}

/** A count below 10^15, followed by fewer than `LIMB_DIGITS` zeros. */
export function limbsOfCount(count: number, zeros: number): Limbs {
  const lowest = POWERS[LIMB_DIGITS - zeros];
  const rest = Math.floor(count / lowest);
  const highest = Math.floor(rest / BASE);
  return [((count - rest * lowest) * POWERS[zeros]) | 0, (rest - highest * BASE) | 0, highest | 0];
}

/** Digits, followed by fewer than `LIMB_DIGITS` zeros. */
export function limbsOfDigits(digits: string, zeros: number): Limbs {
  const limbs: Limbs = [];
  for (let end = digits.length + zeros; end > 0; end -= LIMB_DIGITS) {
    let limb = 0;
    for (let at = Math.max(0, end - LIMB_DIGITS); at < end; at++) {
      limb = limb * 10 + (at < digits.length ? digits.charCodeAt(at) - ZERO : 0);
    }
    limbs.push(limb);
  }
  return limbs;
}

/** By number of limbs, kept for the commonest lengths. */
const codeLists: number[][] = [];
const KEPT_LIMBS = 12;

/** `LIMB_DIGITS` for each limb, so zeros may lead. */
export function digitsOf(limbs: Limbs): string {
  const { length } = limbs;
  while (codeLists.length < KEPT_LIMBS) codeLists.push(new Array<number>(codeLists.length * LIMB_DIGITS).fill(0));
  const codes = length < KEPT_LIMBS ? codeLists[length] : new Array<number>(length * LIMB_DIGITS).fill(0);
  for (let limb = length - 1, at = 0; limb >= 0; limb--, at += LIMB_DIGITS) {
    const high = (limbs[limb] / 1e4) | 0;
    const low = limbs[limb] - high * 1e4;
    const first = (high / 100) | 0;
    const third = (low / 100) | 0;
    codes[at] = ZERO + first;
    putPair(codes, at + 1, high - first * 100);
    putPair(codes, at + 3, third);
    putPair(codes, at + 5, low - third * 100);
  }
  return String.fromCharCode.apply(null, codes);
}

function putPair(codes: number[], at: number, pair: number): void {
  const tens = (pair / 10) | 0;
  codes[at] = ZERO + tens;
  codes[at + 1] = ZERO + pair - tens * 10;
}

/** Each operand is first moved up by so many limbs. With a `sign` of -1, the right one is not the larger. */
export function sumOf(left: Limbs, leftShift: number, right: Limbs, rightShift: number, sign: 1 | -1): Limbs {
  const length = Math.max(left.length + leftShift, right.length + rightShift);
  const sum = new Array<number>(length);
  let carry = 0;
  for (let at = 0; at < length; at++) {
    const total = limbAt(left, at - leftShift) + sign * limbAt(right, at - rightShift) + carry;
    carry = Number(total >= BASE) - Number(total < 0);
    sum[at] = (total - carry * BASE) | 0;
  }
  if (carry > 0) sum.push(carry);
  return sum;
}

export function productOf(left: Limbs, right: Limbs): Limbs {
  const product = new Array<number>(left.length + right.length);
  let carry = 0;
  for (let column = 0; column < product.length; column++) {
    let low = carry;
    carry = 0;
    for (let at = Math.min(column, left.length - 1); at >= 0 && column - at < right.length; at--) {
      low += left[at] * right[column - at];
      // The sum of a column is carried early once it is large, or it would pass what a double holds exactly.
      if (low < BASE * BASE * 64) continue;
      low -= BASE * BASE * 64;
      carry += BASE * 64;
    }
    const high = Math.floor(low / BASE);
    product[column] = (low - high * BASE) | 0;
    carry += high;
  }
  return product;
}

/** Rounds away so many digits in place, ties upward. They become zeros. */
export function roundLimbs(limbs: Limbs, dropped: number): void {
  const lowest = ((dropped - 1) / LIMB_DIGITS) | 0;
  const unit = POWERS[dropped - lowest * LIMB_DIGITS];
  for (let at = 0; at < lowest; at++) limbs[at] = 0;
  limbs[lowest] = (Math.floor((limbs[lowest] + unit / 2) / unit) * unit) | 0;
  for (let at = lowest; limbs[at] === BASE; at++) {
    limbs[at] = 0;
    limbs[at + 1] = limbAt(limbs, at + 1) + 1;
  }
}
