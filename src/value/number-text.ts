import { Decimal } from "./decimal.ts";

/** A number from JSON or YAML whose spelling a `number` would change, such as `1.50`, `1e3` or `-0`. */
export class NumberText {
  #decimal: Decimal | undefined;
  #isZero: boolean | undefined;

  /** `text` is a valid JSON number. */
  constructor(
    readonly text: string,
    /** The same value, if the text is so short and plain that a double surely has it. */
    readonly shortDouble?: number,
  ) {}

  /** Throws `limit_exceeded` if the exponent has more than 15 digits. */
  get decimal(): Decimal {
    this.#decimal ??= Decimal.from(this.text);
    return this.#decimal;
  }

  /** Reads only the digits, so it works whatever the exponent. */
  get isZero(): boolean {
    this.#isZero ??= /^-?0(?:\.0+)?(?:[eE]|$)/.test(this.text);
    return this.#isZero;
  }

  toString(): string {
    return this.text;
  }
}
