import { problemError } from "../source/error.ts";
import { exponentTooLong, hasFraction, noImplicitNumber, noRawJson, notADecimal, tooLongToExpand } from "./messages.ts";

const MAX_DIGITS = 1000;
const MAX_PLACES = 2000;
/** Below this an exponent, and its sum with any count of digits, is exact in a double. */
const EXPONENT_BOUND = 1e15;
const DECIMAL_TEXT = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/;
/** From here up, a `number` prints with an exponent. */
export const FIRST_WITH_EXPONENT = 1e21;
const ZERO = 0x30;

/** An exact decimal number of any size. It never turns into a rounded `number` unless `toNumber()` asks for one. */
export class Decimal {
  // The coefficient is kept as text, so that a number of millions of digits is compared and printed in linear time.
  /** @internal No zero leads or trails, so equal numbers have equal fields. Empty for zero. */
  readonly digits: string;
  /** @internal */
  readonly exponent: number;
  /** @internal */
  readonly negative: boolean;
  /** @internal It outlasts `structuredClone` and spreading, which drop the class. JSON text never gives a bigint. */
  readonly "slotwise.Decimal" = 1n;

  private constructor(negative: boolean, digits: string, exponent: number) {
    this.digits = digits;
    this.exponent = exponent;
    this.negative = negative;
  }

  /** From decimal text (`"19.99"`, `"1e30"`), a bigint, or a `number`, which means the text that it prints as. */
  static from(value: string | number | bigint | Decimal): Decimal {
    if (value instanceof Decimal) return value;
    if (typeof value === "bigint") return Decimal.scaled(value, 0);
    const isPlainWhole = typeof value === "number" && Number.isInteger(value) && Math.abs(value) < FIRST_WITH_EXPONENT;
    if (isPlainWhole) return Decimal.ofDigits(value < 0, String(Math.abs(value)), 0);
    const match = typeof value === "string" || typeof value === "number" ? DECIMAL_TEXT.exec(String(value)) : null;
    if (match === null) throw problemError("evaluate", notADecimal());
    const fraction = match[3] ?? "";
    const exponent = Number(match[4] ?? 0);
    if (Math.abs(exponent) >= EXPONENT_BOUND) throw problemError("evaluate", exponentTooLong());
    return Decimal.ofDigits(match[1] === "-", match[2] + fraction, exponent - fraction.length);
  }

  /** @internal The digits times ten to the power of `exponent`. */
  static ofDigits(negative: boolean, digits: string, exponent: number): Decimal {
    let start = 0;
    let end = digits.length;
    while (start < end && digits.charCodeAt(start) === ZERO) start++;
    while (start < end && digits.charCodeAt(end - 1) === ZERO) end--;
    if (start === end) return new Decimal(false, "", 0);
    return new Decimal(negative, digits.slice(start, end), exponent + (digits.length - end));
  }

  /** @internal `coefficient` times ten to the power of `exponent`. */
  static scaled(coefficient: bigint, exponent: number): Decimal {
    const negative = coefficient < 0n;
    return Decimal.ofDigits(negative, String(negative ? -coefficient : coefficient), exponent);
  }

  /** @internal How many digits stand before the point; zero or less below 1. */
  get magnitude(): number {
    return this.digits.length + this.exponent;
  }

  /** @internal Whether arithmetic may take or give this number. */
  get withinLimit(): boolean {
    return this.digits.length + Math.max(0, this.exponent) <= MAX_DIGITS && -this.exponent <= MAX_PLACES;
  }

  /** -1, 0 or 1, as this number is less than, equal to or greater than the other. */
  compare(other: Decimal): -1 | 0 | 1 {
    if (this.negative !== other.negative) return this.negative ? -1 : 1;
    if (this.digits === other.digits && this.exponent === other.exponent) return 0;
    return isNearerZero(this, other) === this.negative ? 1 : -1;
  }

  /** The exact text, in plain decimal. Only a number past the limit of arithmetic keeps an exponent (`1e5000`). */
  toString(): string {
    const { digits, exponent, magnitude } = this;
    const sign = this.negative ? "-" : "";
    if (exponent === 0) return sign + (digits || "0");
    if (exponent < 0 && magnitude > 0) return `${sign}${digits.slice(0, magnitude)}.${digits.slice(magnitude)}`;
    if (exponent > MAX_DIGITS || magnitude < -MAX_PLACES) return `${sign}${digits}e${exponent}`;
    return exponent > 0 ? sign + digits + "0".repeat(exponent) : `${sign}0.${"0".repeat(-magnitude)}${digits}`;
  }

  /** The nearest `number`, which may be rounded or infinite. */
  toNumber(): number {
    return Number(`${this.negative ? "-" : ""}${this.digits || "0"}e${this.exponent}`);
  }

  /** The same whole number as a bigint. Throws if there is a fraction. */
  toBigInt(): bigint {
    if (this.exponent < 0) throw problemError("evaluate", hasFraction());
    if (this.exponent > MAX_DIGITS) throw problemError("evaluate", tooLongToExpand());
    return BigInt(this.toString());
  }

  /** Always throws, so that `+`, `<` and `Number()` cannot round silently. */
  valueOf(): never {
    throw new TypeError(noImplicitNumber());
  }

  /** Lets `JSON.stringify` write every digit. Throws on a runtime without `JSON.rawJSON`: use `stringifyJson` there. */
  toJSON(): unknown {
    if ("rawJSON" in JSON && typeof JSON.rawJSON === "function") return JSON.rawJSON(this.toString());
    throw new TypeError(noRawJson());
  }

  /** @internal What `console.log` shows in Node. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `Decimal(${this.toString()})`;
  }
}

/** Whether an object that is no `Decimal` holds the fields of one. */
export function isCopiedDecimal(object: object): boolean {
  return typeof (object as Partial<Decimal>)["slotwise.Decimal"] === "bigint";
}

function isNearerZero(one: Decimal, other: Decimal): boolean {
  if (one.digits === "" || other.digits === "") return one.digits === "";
  return one.magnitude === other.magnitude ? one.digits < other.digits : one.magnitude < other.magnitude;
}
