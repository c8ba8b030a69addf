import { Decimal } from "./decimal.ts";
import { NumberText } from "./number-text.ts";
import type { Numeric } from "./value.ts";

const LARGEST_PLAIN = 2 ** 53;
/** Below this, a `number` prints with an exponent. */
export const SMALLEST_PLAIN = 1e-6;
/** A double keeps any decimal of this many digits, and none of more than `LONGEST_DOUBLE`. */
const DOUBLE_DIGITS = 15;
const LONGEST_DOUBLE = 17;
const LONGEST_DOUBLE_TEXT = 25;

/** Keeps the spelling of a valid JSON number. */
export function numberFromText(text: string): Numeric {
  if (text.length > LONGEST_DOUBLE_TEXT) return new NumberText(text);
  const double = Number(text);
  // Printing a double is slow, and most numbers plainly print as they were written.
  const isPlain = isShortAndPlain(text) && Math.abs(double) >= SMALLEST_PLAIN;
  const printsBack = isPlain ? !(text.endsWith("0") && text.includes(".")) : String(double) === text;
  return printsBack ? double : new NumberText(text, isShortAndPlain(text) ? double : undefined);
}

export function isNumeric(value: unknown): value is Numeric {
  if (typeof value === "number") return Number.isFinite(value);
  return typeof value === "bigint" || value instanceof Decimal || value instanceof NumberText;
}

/** Throws `limit_exceeded` for an exponent of more than 15 digits, as does all that needs a number's value. */
export function toDecimal(number: Numeric): Decimal {
  return number instanceof NumberText ? number.decimal : Decimal.from(number);
}

/** The form that callers receive: a `number` if one has the same value and is not past 2^53. */
export function resultNumber(number: Numeric): number | Decimal {
  // Adding zero turns -0 into 0.
  if (typeof number === "number") return Math.abs(number) <= LARGEST_PLAIN ? number + 0 : Decimal.from(number);
  if (number instanceof Decimal && number.digits.length > LONGEST_DOUBLE) return number;
  if (number instanceof NumberText && number.shortDouble !== undefined) return number.shortDouble + 0;
  const decimal = toDecimal(number);
  if (Math.max(decimal.digits.length, decimal.magnitude) > LONGEST_DOUBLE) return decimal;
  const double = decimal.toNumber();
  const size = Math.abs(double);
  if (size > LARGEST_PLAIN) return decimal;
  if (decimal.digits.length <= DOUBLE_DIGITS && size >= SMALLEST_PLAIN) return double;
  return Decimal.from(double).compare(decimal) === 0 ? double : decimal;
}

function isShortAndPlain(text: string): boolean {
  return text.length <= DOUBLE_DIGITS && !text.includes("e") && !text.includes("E");
}

/** The same value without its spelling: `numberText` of it is plain decimal, with no exponent. */
export function canonical(number: Numeric): number | Decimal {
  const result = resultNumber(number);
  return typeof result === "number" && !printsPlainly(result) ? Decimal.from(result) : result;
}

function printsPlainly(double: number): boolean {
  return double === 0 || Math.abs(double) >= SMALLEST_PLAIN;
}

/** The number as JSON, spelt as it arrived. */
export function numberText(number: Numeric): string {
  if (typeof number !== "number") return number.toString();
  // Printing a fraction takes the runtime five times as long as this, and most fractions are money.
  const cents = Math.round(number * 100);
  const isMoney = cents > 0 && cents < MOST_CENTS && cents / 100 === number;
  return isMoney ? `${(cents / 100) | 0}${CENTS[(cents | 0) % 100]}` : `${number}`;
}

const MOST_CENTS = 2 ** 31;
/** "", ".01", ".02" and so on. */
const CENTS = /* @__PURE__ */ Array.from({ length: 100 }, (_, cents) => String(cents / 100).slice(1));

/** Negative, zero or positive. Never expands an exponent. */
export function compareNumbers(left: Numeric, right: Numeric): number {
  // Doubles are in the same order as the decimals that they print as.
  if (typeof left === "number" && typeof right === "number") return left < right ? -1 : left > right ? 1 : 0;
  return toDecimal(left).compare(toDecimal(right));
}

export function isZero(number: Numeric): boolean {
  if (number instanceof NumberText) return number.isZero;
  return number instanceof Decimal ? number.digits === "" : number === 0 || number === 0n;
}

export function isWhole(number: Numeric): boolean {
  if (typeof number === "number") return Number.isInteger(number);
  return typeof number === "bigint" || toDecimal(number).exponent >= 0;
}

/** At most 1000 digits and 2000 places in plain decimal. Never throws. */
export function withinNumberLimit(number: Numeric): boolean {
  if (number instanceof NumberText && number.shortDouble !== undefined) return true;
  if (number instanceof NumberText && /[eE][+-]?0*[1-9]\d{15}/.test(number.text)) return false;
  return typeof number === "number" || toDecimal(number).withinLimit;
}

/** Exact, and never expands an exponent. */
export function isMultipleOf(number: Numeric, unit: Numeric): boolean {
  const dividend = toDecimal(number);
  const divisor = toDecimal(unit);
  if (dividend.digits === "") return true;
  const shift = dividend.exponent - divisor.exponent;
  if (divisor.digits === "" || shift < 0) return false;
  // A divisor has fewer than four factors of 2 or 5 for each of its digits, so further zeros change nothing.
  const zeros = Math.min(shift, divisor.digits.length * 4);
  return remainderOf(dividend.digits + "0".repeat(zeros), BigInt(divisor.digits), divisor.digits.length) === 0n;
}

/** Works a piece at a time, because making one bigint of millions of digits takes seconds. */
function remainderOf(digits: string, divisor: bigint, divisorLength: number): bigint {
  const pieceLength = Math.max(200, divisorLength);
  const base = 10n ** BigInt(Math.min(pieceLength, digits.length));
  const head = digits.length % pieceLength;
  let remainder = BigInt(digits.slice(0, head)) % divisor;
  for (let at = head; at < digits.length; at += pieceLength) {
    remainder = (remainder * base + BigInt(digits.slice(at, at + pieceLength))) % divisor;
  }
  return remainder;
}
