import type { Site } from "../../../ir/nodes.ts";
import { compareNumbers, isNumeric, isWhole, numberText, toDecimal } from "../../../value/number.ts";
import type { Numeric } from "../../../value/value.ts";
import { numberSteps } from "../../../value/walk.ts";
import type { State } from "../state.ts";
import { CelError, type CelValue, Count, Double, type Outcome } from "./values.ts";

export type CelNumber = Numeric | Double | Count;

export function isNumber(value: Outcome): value is CelNumber {
  return isNumeric(value) || value instanceof Double || (value instanceof Count && value.typeName === "uint");
}

export function makeDouble(value: number): number | Double {
  return Number.isFinite(value) && !Number.isInteger(value) ? value : new Double(value);
}

export function overflow(site: Site): CelError {
  return new CelError(site, { why: "intOverflow" });
}

export function fitsInt(value: bigint | undefined): boolean {
  return value !== undefined && BigInt.asIntN(64, value) === value;
}

export function makeInt(value: bigint | undefined, site: Site): number | bigint | CelError {
  if (value === undefined || !fitsInt(value)) return overflow(site);
  const small = Number(value);
  return Number.isSafeInteger(small) ? small : value;
}

export function makeUint(value: bigint | undefined, site: Site): Count | CelError {
  return value === undefined || BigInt.asUintN(64, value) !== value ? overflow(site) : new Count("uint", value);
}

/** The nearest double. */
export function doubleOf(number: CelNumber): number {
  if (number instanceof Double) return number.value;
  // Adding zero turns -0, which as a `number` in the context is the int 0, into 0.
  if (typeof number === "number") return number + 0;
  return Number(number instanceof Count ? number.value : numberText(number));
}

const MOST_DIGITS = 20;

/** The value of a whole number. Nothing for a fraction, or for more digits than any int or uint has. */
export function wholeOf(number: CelNumber): bigint | undefined {
  if (typeof number === "bigint") return number;
  if (number instanceof Count) return number.value;
  if (number instanceof Double) return Number.isInteger(number.value) ? BigInt(number.value) : undefined;
  if (typeof number === "number" && Number.isSafeInteger(number)) return BigInt(number);
  const decimal = toDecimal(number);
  return decimal.exponent >= 0 && decimal.magnitude <= MOST_DIGITS ? decimal.toBigInt() : undefined;
}

export function hasFraction(number: CelNumber): boolean {
  if (number instanceof Double) return !Number.isInteger(number.value);
  return !(number instanceof Count || isWhole(number));
}

/** A number from the context may have millions of digits, and every look at it reads them. */
export function payForDigits(state: State, value: CelValue, site: Site): void {
  if (typeof value === "object" && isNumeric(value)) state.spend(numberSteps(value), site);
}

/** Negative, zero or positive; NaN if either is. A whole number keeps every digit, and a fraction is a double. */
export function orderNumbers(left: CelNumber, right: CelNumber): number {
  // Rounding keeps order, so only numbers that round to the same double need their digits.
  const [roundedLeft, roundedRight] = [doubleOf(left), doubleOf(right)];
  if (roundedLeft !== roundedRight) return roundedLeft - roundedRight;
  if (Math.abs(roundedLeft) <= Number.MAX_SAFE_INTEGER) return 0;

  const [exactLeft, exactRight] = [exactOf(left, right), exactOf(right, left)];
  if (exactLeft === undefined) return exactRight === undefined ? 0 : -orderExactly(exactRight, roundedLeft);
  return exactRight === undefined ? orderExactly(exactLeft, roundedRight) : compareNumbers(exactLeft, exactRight);
}

/** Nothing for a number that counts as a double beside `other`. `1e30` in the context must equal the literal. */
function exactOf(number: CelNumber, other: CelNumber): Numeric | undefined {
  if (number instanceof Count) return number.value;
  if (number instanceof Double || !isWhole(number)) return undefined;
  return other instanceof Double && /e/i.test(numberText(number)) ? undefined : number;
}

function orderExactly(whole: Numeric, large: number): number {
  return Number.isFinite(large) ? compareNumbers(whole, BigInt(large)) : -large;
}
