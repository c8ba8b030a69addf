import type { Site } from "../../../ir/nodes.ts";
import { Decimal } from "../../../value/decimal.ts";
import { compareNumbers, isNumeric, isWhole, numberText, toDecimal } from "../../../value/number.ts";
import { NumberText } from "../../../value/number-text.ts";
import type { Numeric } from "../../../value/value.ts";
import { numberSteps } from "../../../value/walk.ts";
import type { State } from "../state.ts";
import { Boxed, CelError, type CelValue, Count, Double, Int, type ValueOrError } from "./values.ts";

export type CelNumber = Numeric | Int | Double | Count;

export function isNumber(value: ValueOrError): value is CelNumber {
  if (!(value instanceof Boxed)) return isNumeric(value);
  return value instanceof Int || value instanceof Double || value.typeName === "uint";
}

export function overflow(site: Site): CelError {
  return new CelError(site, { why: "intOverflow" });
}

export function intOf(value: bigint): Int {
  const small = Number(value);
  return new Int(Number.isSafeInteger(small) ? small : value);
}

export function makeInt(value: bigint | undefined, site: Site): Int | CelError {
  return value === undefined || BigInt.asIntN(64, value) !== value ? overflow(site) : intOf(value);
}

export function makeUint(value: bigint | undefined, site: Site): Count | CelError {
  return value === undefined || BigInt.asUintN(64, value) !== value ? overflow(site) : new Count("uint", value);
}

/** The nearest double. Only a double has a negative zero. */
export function doubleOf(number: CelNumber): number {
  if (number instanceof Double) return number.value;
  if (typeof number === "number") return number + 0;
  return Number(number instanceof Boxed ? number.value : numberText(number)) + 0;
}

/** The decimal value, which for a computed double is its shortest text. Nothing for an infinity or a NaN. */
export function decimalOf(number: CelNumber): Numeric | undefined {
  if (number instanceof Double) return number.written ?? (Number.isFinite(number.value) ? number.value : undefined);
  if (number instanceof Boxed) return number.value;
  return number instanceof NumberText ? (number.shortDouble ?? number) : number;
}

const MOST_DIGITS = 20;

/** Without its fraction. Nothing for more digits than any int or uint has. */
export function truncated(number: CelNumber): bigint | undefined {
  if (number instanceof Double) return Math.abs(number.value) < 1e20 ? BigInt(Math.trunc(number.value)) : undefined;
  if (number instanceof Boxed) return BigInt(number.value);
  if (typeof number === "number" && Math.abs(number) <= Number.MAX_SAFE_INTEGER) return BigInt(Math.trunc(number));
  const { negative, digits, exponent, magnitude } = toDecimal(number);
  if (magnitude > MOST_DIGITS) return undefined;
  return Decimal.ofDigits(negative, digits.slice(0, Math.max(0, magnitude)), Math.max(0, exponent)).toBigInt();
}

export function hasFraction(number: CelNumber): boolean {
  if (number instanceof Double) return !Number.isInteger(number.value);
  return !(number instanceof Boxed || isWhole(number));
}

/** A number from the context may have millions of digits, and every look at it reads them. */
export function payForDigits(state: State, value: CelValue, site: Site): void {
  if (typeof value !== "object" || value instanceof Boxed || !isNumeric(value)) return;
  state.spend(numberSteps(value), site);
}

export function exactAsInt(state: State, number: Numeric, site: Site): Int | CelError {
  if (typeof number === "number" && Number.isSafeInteger(number)) return new Int(number + 0);
  payForDigits(state, number, site);
  return hasFraction(number) ? new CelError(site, { why: "notWhole" }) : makeInt(truncated(number), site);
}

/** Negative, zero or positive; NaN if either is. */
export function orderNumbers(left: CelNumber, right: CelNumber): number {
  if (left instanceof Boxed && right instanceof Boxed) {
    // JavaScript compares a bigint with a double by their exact binary values.
    const [one, other] = [left.value, right.value];
    return one < other ? -1 : one > other ? 1 : one <= other ? 0 : Number.NaN;
  }
  const [one, other] = [decimalOf(left), decimalOf(right)];
  if (one === undefined) return doubleOf(left);
  return other === undefined ? -doubleOf(right) : compareNumbers(one, other);
}
