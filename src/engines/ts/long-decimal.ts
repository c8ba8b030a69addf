import { Decimal } from "../../value/decimal.ts";
import {
  BASE,
  digitsIn,
  digitsOf,
  LIMB_DIGITS,
  type Limbs,
  limbAt,
  limbsOfCount,
  limbsOfDigits,
  productOf,
  roundLimbs,
  sumOf,
} from "./limbs.ts";

export const QUOTIENT_DIGITS = 34;
/** However few digits the first has, these hold a quotient and the digit that decides its rounding. */
const QUOTIENT_LIMBS = 6;
/** A remainder below this, and one more limb, are exact in a double. */
const DIVISOR_BOUND = 1e8;
/** More than the error of a limb that is found by an inverse, and less than any fraction of such a divisor. */
const NUDGE = 0.5 / DIVISOR_BOUND;

/** An intermediate result, in limbs. The point always falls between two limbs, so a sum needs no scaling. */
export class LongDecimal {
  readonly #negative: boolean;
  /** Neither end is zero, so zero has none. */
  readonly #limbs: Limbs;
  /** The power of `BASE` that the lowest limb counts. */
  readonly #scale: number;

  private constructor(
    negative: boolean,
    limbs: Limbs,
    scale: number,
    /** With the zeros that the lowest limb ends in. */
    readonly digits: number,
  ) {
    this.#negative = negative;
    this.#limbs = limbs;
    this.#scale = scale;
  }

  static #of(negative: boolean, limbs: Limbs, scale: number): LongDecimal {
    while (limbs.length > 0 && limbs[limbs.length - 1] === 0) limbs.pop();
    if (limbs.length === 0) return new LongDecimal(negative, limbs, 0, 1);
    let zeros = 0;
    while (limbs[zeros] === 0) zeros++;
    const digits = (limbs.length - zeros - 1) * LIMB_DIGITS + digitsIn(limbs[limbs.length - 1]);
    return new LongDecimal(negative, zeros > 0 ? limbs.slice(zeros) : limbs, scale + zeros, digits);
  }

  /** `count` is whole and below 10^15. */
  static ofCount(count: number, exponent: number): LongDecimal {
    const scale = scaleOf(exponent);
    return LongDecimal.#of(count < 0, limbsOfCount(Math.abs(count), exponent - scale * LIMB_DIGITS), scale);
  }

  static ofDecimal({ negative, digits, exponent }: Decimal): LongDecimal {
    const scale = scaleOf(exponent);
    return LongDecimal.#of(negative, limbsOfDigits(digits, exponent - scale * LIMB_DIGITS), scale);
  }

  toDecimal(): Decimal {
    return Decimal.ofDigits(this.#negative, digitsOf(this.#limbs), this.exponent);
  }

  get exponent(): number {
    return this.#scale * LIMB_DIGITS;
  }

  get isZero(): boolean {
    return this.#limbs.length === 0;
  }

  get isWhole(): boolean {
    return this.#scale >= 0;
  }

  negate(): LongDecimal {
    return new LongDecimal(!this.#negative, this.#limbs, this.#scale, this.digits);
  }

  add(other: LongDecimal): LongDecimal {
    const sign = this.#negative === other.#negative ? 1 : -1;
    if (sign < 0 && this.#isNearerZeroThan(other)) return other.add(this);
    const scale = Math.min(this.#scale, other.#scale);
    const sum = sumOf(this.#limbs, this.#scale - scale, other.#limbs, other.#scale - scale, sign);
    return LongDecimal.#of(this.#negative, sum, scale);
  }

  multiply(other: LongDecimal): LongDecimal {
    const product = productOf(this.#limbs, other.#limbs);
    return LongDecimal.#of(this.#negative !== other.#negative, product, this.#scale + other.#scale);
  }

  /** To 34 significant digits, ties away from zero. The divisor is not zero. */
  divide(divisor: LongDecimal): LongDecimal {
    if (this.isZero) return this;
    // The truncated quotient gets a digit or two too many, and the first of those decides the rounding.
    const shift = QUOTIENT_DIGITS + 1 + divisor.digits - this.digits;
    const quotient = this.#toBigInt(Math.max(0, shift)) / divisor.#toBigInt(Math.max(0, -shift));
    const exponent = this.exponent - divisor.exponent - shift;
    const truncated = LongDecimal.ofDecimal(Decimal.scaled(quotient, exponent));
    return truncated.round(QUOTIENT_DIGITS - truncated.digits - truncated.exponent);
  }

  /** `divide` for two short decimals, with no bigint. Nothing if the divisor is long. Neither is zero. */
  static quotientOf(dividend: number, divisor: number, exponent: number): LongDecimal | undefined {
    const by = Math.abs(divisor);
    if (by >= DIVISOR_BOUND) return undefined;
    const scale = scaleOf(exponent);
    const limbs = limbsOfCount(Math.abs(dividend), exponent - scale * LIMB_DIGITS);
    const quotient = new Array<number>(QUOTIENT_LIMBS);
    const inverse = 1 / by;
    let at = limbs.length;
    while (limbs[at - 1] === 0) at--;
    for (let missing = QUOTIENT_LIMBS, remainder = 0; missing > 0; ) {
      remainder = remainder * BASE + limbAt(limbs, --at);
      const limb = Math.floor(remainder * inverse + NUDGE);
      remainder -= limb * by;
      if (limb > 0 || missing < QUOTIENT_LIMBS) quotient[--missing] = limb | 0;
    }
    const digits = (QUOTIENT_LIMBS - 1) * LIMB_DIGITS + digitsIn(quotient[QUOTIENT_LIMBS - 1]);
    roundLimbs(quotient, digits - QUOTIENT_DIGITS);
    return LongDecimal.#of(dividend < 0 !== divisor < 0, quotient, scale + at);
  }

  /** Has the sign of the dividend. Both are whole, and the divisor is not zero. */
  remainder(divisor: LongDecimal): LongDecimal {
    return LongDecimal.ofDecimal(Decimal.from(this.#toBigInt(this.exponent) % divisor.#toBigInt(divisor.exponent)));
  }

  /** Ties go away from zero. */
  round(places: number): LongDecimal {
    const dropped = -this.exponent - places;
    if (dropped <= 0) return this;
    const limbs = dropped > this.digits ? [] : [...this.#limbs];
    if (limbs.length > 0) roundLimbs(limbs, dropped);
    return LongDecimal.#of(this.#negative, limbs, this.#scale);
  }

  #isNearerZeroThan(other: LongDecimal): boolean {
    const top = Math.max(this.#limbs.length + this.#scale, other.#limbs.length + other.#scale);
    for (let at = top - 1; at >= Math.min(this.#scale, other.#scale); at--) {
      const difference = limbAt(this.#limbs, at - this.#scale) - limbAt(other.#limbs, at - other.#scale);
      if (difference !== 0) return difference < 0;
    }
    return false;
  }

  /** The limbs as one signed number, followed by so many zeros. */
  #toBigInt(zeros: number): bigint {
    const whole = this.isZero ? 0n : BigInt(digitsOf(this.#limbs) + "0".repeat(zeros));
    return this.#negative ? -whole : whole;
  }
}

/** As a small integer: a -0 would make the runtime box the scale of every later number. */
function scaleOf(exponent: number): number {
  return Math.floor(exponent / LIMB_DIGITS) | 0;
}
