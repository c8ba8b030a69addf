import { Decimal } from "./decimal.ts";

/** A number from JSON or YAML whose spelling a `number` would change, such as `1.50`, `1e3` or `-0`. */
export class NumberText {
  #decimal: Decimal | undefined;

  /** `text` is a valid JSON number. */
  constructor(readonly text: string) {}

  /** Throws `limit_exceeded` if the exponent has more than 15 digits. */
  get decimal(): Decimal {
    this.#decimal ??= Decimal.from(this.text);
    return this.#decimal;
  }

  toString(): string {
    return this.text;
  }
}
