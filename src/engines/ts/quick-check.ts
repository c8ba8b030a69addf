// Most reads need to know only a value's type, so that much of a guard is settled when compiling, as a set of bits.

import type { Guard } from "../../ir/nodes.ts";
import type { TypeName } from "../../types/schema.ts";
import { hasOnly } from "../../types/schema-graph.ts";
import { FIRST_WITH_EXPONENT, isCopiedDecimal } from "../../value/decimal.ts";

import type { Value } from "../../value/value.ts";

export const enum Bit {
  Null = 1,
  Boolean = 2,
  Whole = 4,
  Fraction = 8,
  String = 16,
  Array = 32,
  Object = 64,
  Any = 127,
}

const BITS: Record<TypeName, number> = {
  null: Bit.Null,
  boolean: Bit.Boolean,
  integer: Bit.Whole,
  number: Bit.Whole | Bit.Fraction,
  string: Bit.String,
  array: Bit.Array,
  object: Bit.Object,
};

/** A longer `enum` is quicker to look up than to search. */
const FEW_CHOICES = 16;

/** Zero for a value that needs a closer look: an instance, a number that is not a plain double, or what JSON cannot hold. */
export function bitOf(value: Value | undefined): number {
  if (typeof value === "object") {
    if (value === null) return Bit.Null;
    return Array.isArray(value) ? Bit.Array : value.constructor === Object && !isCopiedDecimal(value) ? Bit.Object : 0;
  }
  if (typeof value === "string") return Bit.String;
  if (typeof value === "number")
    return Math.abs(value) < FIRST_WITH_EXPONENT ? (Number.isInteger(value) ? Bit.Whole : Bit.Fraction) : 0;
  return typeof value === "boolean" ? Bit.Boolean : 0;
}

/** The values that are quickly seen to pass a guard unchanged. Any other may still pass, once it is conformed. */
export class QuickCheck {
  /** The bits of the types whose values always pass. */
  readonly #bits: number = 0;
  /** The bits of the types whose values pass if they are among the choices, or within the bounds. */
  readonly #ruledBits: number = 0;
  readonly #choices: readonly Value[] | undefined;
  readonly #least: number = -Infinity;
  readonly #most: number = Infinity;

  static readonly #unguarded = new QuickCheck(undefined);

  static of(guard: Guard | undefined): QuickCheck {
    return guard === undefined ? QuickCheck.#unguarded : new QuickCheck(guard);
  }

  private constructor(guard: Guard | undefined) {
    const schema = guard?.schema ?? {};
    const { enum: choices, minimum, maximum } = schema;
    const allowed = schema.types?.reduce((bits, type) => bits | BITS[type], 0) ?? Bit.Any;
    if (!guard?.whole || hasOnly(schema, "types")) {
      this.#bits = schema.minItems === undefined ? allowed : allowed & ~Bit.Array;
      return;
    }
    const [least, most] = [minimum ?? -Infinity, maximum ?? Infinity];
    const hasOtherRules = !hasOnly(schema, "types", "enum", "minimum", "maximum");
    if (hasOtherRules || typeof least !== "number" || typeof most !== "number") return;
    if (choices === undefined) this.#ruledBits = allowed & BITS.number;
    else if (choices.length <= FEW_CHOICES) this.#ruledBits = allowed & Bit.String;
    this.#choices = choices;
    this.#least = least;
    this.#most = most;
  }

  /** `bit` is `bitOf(value)`. */
  admits(value: Value, bit: number): boolean {
    return (bit & this.#bits) !== 0 || ((bit & this.#ruledBits) !== 0 && this.#keepsRules(value));
  }

  #keepsRules(value: Value): boolean {
    return typeof value === "number"
      ? value >= this.#least && value <= this.#most
      : this.#choices?.includes(value) === true;
  }
}
