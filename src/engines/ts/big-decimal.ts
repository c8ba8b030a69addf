import { Decimal } from "../../value/decimal.ts";

const QUOTIENT_DIGITS = 34;
const KEPT_POWERS = 128;
const powers: bigint[] = [1n];

function powerOfTen(exponent: number): bigint {
  if (exponent >= KEPT_POWERS) return 10n ** BigInt(exponent);
  while (powers.length <= exponent) powers.push(powers[powers.length - 1] * 10n);
  return powers[exponent];
}

function abs(whole: bigint): bigint {
  return whole < 0n ? -whole : whole;
}

function digitCount(whole: bigint): number {
  const logarithm = Math.log10(Math.abs(Number(whole)));
  if (!Number.isFinite(logarithm)) return String(abs(whole)).length;
  const nearest = Math.round(logarithm);
  // The logarithm is too coarse only right beside a power of ten.
  if (Math.abs(logarithm - nearest) > 1e-9) return Math.floor(logarithm) + 1;
  return abs(whole) < powerOfTen(nearest) ? nearest : nearest + 1;
}

/** Drops the last `count` digits, ties away from zero. */
function dropDigits(whole: bigint, count: number): bigint {
  const unit = powerOfTen(count);
  const half = unit >> 1n;
  return (whole < 0n ? whole - half : whole + half) / unit;
}

/** A number between two operations. Unlike a `Decimal` it may have trailing zeros, so it needs no text. */
export class BigDecimal {
  readonly exponent: number;

  constructor(
    readonly coefficient: bigint,
    exponent: number,
    readonly digits: number = digitCount(coefficient),
  ) {
    this.exponent = coefficient === 0n ? 0 : exponent;
  }

  static from(decimal: Decimal): BigDecimal {
    return new BigDecimal(decimal.coefficient, decimal.exponent, decimal.digits.length || 1);
  }

  toDecimal(): Decimal {
    return Decimal.scaled(this.coefficient, this.exponent);
  }

  get isWhole(): boolean {
    return this.exponent >= 0 || this.coefficient % powerOfTen(-this.exponent) === 0n;
  }

  negate(): BigDecimal {
    return new BigDecimal(-this.coefficient, this.exponent, this.digits);
  }

  add(other: BigDecimal): BigDecimal {
    const exponent = Math.min(this.exponent, other.exponent);
    return new BigDecimal(this.scaledTo(exponent) + other.scaledTo(exponent), exponent);
  }

  subtract(other: BigDecimal): BigDecimal {
    return this.add(other.negate());
  }

  multiply(other: BigDecimal): BigDecimal {
    return new BigDecimal(this.coefficient * other.coefficient, this.exponent + other.exponent);
  }

  /** To 34 significant digits, ties away from zero. The divisor is not zero. */
  divide(divisor: BigDecimal): BigDecimal {
    if (this.coefficient === 0n) return this;
    // The truncated quotient gets one or two digits too many, and the first of those decides the rounding.
    const shift = QUOTIENT_DIGITS + 1 + divisor.digits - this.digits;
    const quotient =
      shift >= 0
        ? (this.coefficient * powerOfTen(shift)) / divisor.coefficient
        : this.coefficient / (divisor.coefficient * powerOfTen(-shift));
    const extra = abs(quotient) < powerOfTen(QUOTIENT_DIGITS + 1) ? 1 : 2;
    const rounded = dropDigits(quotient, extra);
    const digits = abs(rounded) < powerOfTen(QUOTIENT_DIGITS) ? QUOTIENT_DIGITS : QUOTIENT_DIGITS + 1;
    return new BigDecimal(rounded, this.exponent - divisor.exponent - shift + extra, digits);
  }

  /** Has the sign of the dividend. The divisor is not zero. */
  remainder(divisor: BigDecimal): BigDecimal {
    const exponent = Math.min(this.exponent, divisor.exponent);
    return new BigDecimal(this.scaledTo(exponent) % divisor.scaledTo(exponent), exponent);
  }

  /** Ties go away from zero. */
  round(places: number): BigDecimal {
    const extra = -this.exponent - places;
    if (extra <= 0) return this;
    return new BigDecimal(extra > this.digits ? 0n : dropDigits(this.coefficient, extra), -places);
  }

  private scaledTo(exponent: number): bigint {
    return exponent === this.exponent ? this.coefficient : this.coefficient * powerOfTen(this.exponent - exponent);
  }
}
