// The numbers within one formula. Most are short decimals: 19.99 is a count of 1999 with 2 places. Sums and products
// of counts are exact in a double below 10^15, and one division gives the double that prints as the result.

import { canonical, isNumeric, SMALLEST_PLAIN, toDecimal, withinNumberLimit } from "../../value/number.ts";
import { NumberText } from "../../value/number-text.ts";
import type { Value } from "../../value/value.ts";
import { numberSteps } from "../../value/walk.ts";
import { LongDecimal } from "./long-decimal.ts";

/**
 * A value that does not fit a count below 10^15. A long result stays a `LongDecimal`, so that only the last one is
 * turned into digits.
 */
export type RegisterValue = Value | LongDecimal;

const BOUND = 1e15;
const SPARE_PLACES = 4;
const POWERS = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

/**
 * Holds decimals as counts below 10^15. An operation returns whether its result fits one, and sets register `to` only
 * then.
 */
export class Registers {
  /** A register whose value is in `others` has the count NaN, which spreads to every result that uses it. */
  readonly #counts: Float64Array;
  readonly #places: Uint8Array;
  #others: RegisterValue[];
  /** The `others` that are constants. It is copied before it would change. */
  readonly #lasting: RegisterValue[] | undefined;

  constructor(size: number, constants: readonly (readonly [number, Value])[]) {
    this.#counts = new Float64Array(size);
    this.#places = new Uint8Array(size);
    this.#others = new Array<RegisterValue>(size).fill(null);
    for (const [to, value] of constants) this.set(to, value);
    this.#lasting = this.#others;
  }

  /** Never fails: the operation that takes a wrong value does. */
  set(to: number, value: Value): void {
    const double = typeof value === "number" ? value : plainDouble(value);
    if (double === undefined) this.setOther(to, value);
    else if (!this.#setDouble(to, double)) this.setOther(to, toDecimal(double));
  }

  setOther(to: number, operand: RegisterValue): void {
    if (this.#others === this.#lasting) this.#others = this.#others.slice();
    this.#counts[to] = Number.NaN;
    this.#others[to] = operand;
  }

  operand(at: number): RegisterValue {
    const count = this.#counts[at];
    return Number.isNaN(count) ? this.#others[at] : LongDecimal.ofCount(count, -this.#places[at]);
  }

  value(at: number): Value {
    const double = this.#counts[at] / POWERS[this.#places[at]];
    // A smaller double would print with an exponent.
    if (Math.abs(double) >= SMALLEST_PLAIN) return double;
    return double === 0 ? 0 : settle(this.operand(at));
  }

  /** Drops the values of the last call, so that a long-lived program does not keep the caller's data alive. */
  forget(): void {
    this.#others = this.#lasting ?? this.#others;
  }

  add(to: number, left: number, right: number, sign: 1 | -1): boolean {
    const counts = this.#counts;
    const places = this.#places;
    const most = Math.max(places[left], places[right]);
    // A term that is too large to be exact makes the sum too large as well.
    const sum = counts[left] * POWERS[most - places[left]] + sign * counts[right] * POWERS[most - places[right]];
    return this.#setShort(to, sum, most);
  }

  multiply(to: number, left: number, right: number): boolean {
    return this.#setShort(to, this.#counts[left] * this.#counts[right], this.#places[left] + this.#places[right]);
  }

  /** Also sets a long quotient, if the operands are short and the divisor is small. */
  divide(to: number, left: number, right: number): boolean {
    const dividend = this.#counts[left];
    const divisor = this.#counts[right];
    const exponent = this.#places[right] - this.#places[left];
    const scaled = dividend * POWERS[SPARE_PLACES];
    const isExact = Math.abs(scaled) < BOUND && exponent <= SPARE_PLACES && Number.isInteger(scaled / divisor);
    if (isExact) return this.#setShort(to, scaled / divisor, SPARE_PLACES - exponent);
    const quotient = Math.abs(dividend * divisor) > 0 ? LongDecimal.quotientOf(dividend, divisor, exponent) : undefined;
    if (quotient !== undefined) this.setOther(to, quotient);
    return quotient !== undefined;
  }

  remainder(to: number, left: number, right: number): boolean {
    return (
      this.#places[left] + this.#places[right] === 0 && this.#setShort(to, this.#counts[left] % this.#counts[right], 0)
    );
  }

  withSign(to: number, at: number, sign: 1 | -1): boolean {
    return this.#setShort(to, sign * this.#counts[at], this.#places[at]);
  }

  /** Ties go away from zero. */
  round(to: number, at: number, wanted: number): boolean {
    const count = this.#counts[at];
    const places = Math.min(this.#places[at], wanted);
    const unit = POWERS[this.#places[at] - places];
    return this.#setShort(to, Math.sign(count) * Math.floor((Math.abs(count) + unit / 2) / unit), places);
  }

  /** Trying two places at a time suits money. */
  #setDouble(to: number, double: number): boolean {
    if (Number.isInteger(double)) return this.#setShort(to, double, 0);
    for (let places = 2; places < POWERS.length; places += 2) {
      const count = Math.floor(double * POWERS[places] + 0.5);
      if (count / POWERS[places] === double) return this.#setShort(to, count, places);
    }
    return false;
  }

  #setShort(to: number, count: number, places: number): boolean {
    if (!(Math.abs(count) < BOUND) || places >= POWERS.length) return false;
    this.#counts[to] = count;
    this.#places[to] = places;
    return true;
  }
}

export function settle(operand: RegisterValue): Value {
  return operand instanceof LongDecimal ? canonical(operand.toDecimal()) : operand;
}

/** A double with the same value, as for `19.90`, if that is quick to tell. */
function plainDouble(value: Value): number | undefined {
  if (value instanceof NumberText) return value.shortDouble;
  if (!isNumeric(value) || numberSteps(value) > 0 || !withinNumberLimit(value)) return undefined;
  const plain = canonical(value);
  return typeof plain === "number" ? plain : undefined;
}
