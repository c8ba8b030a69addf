// Most reads need to know only a value's type, so that much of a guard is settled when compiling, as a set of bits.

import type { Guard } from "../../ir/nodes.ts";
import type { TypeName } from "../../types/schema.ts";
import { isObject } from "../../value/kind.ts";
import type { Value } from "../../value/value.ts";

const enum Bit {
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

/** Zero for a value that needs a closer look: a number that is not a double, or what JSON cannot hold. */
export function bitOf(value: Value): number {
  if (typeof value === "string") return Bit.String;
  if (typeof value === "number") return Number.isInteger(value) ? Bit.Whole : Number.isFinite(value) ? Bit.Fraction : 0;
  if (typeof value === "boolean") return Bit.Boolean;
  if (value === null) return Bit.Null;
  return Array.isArray(value) ? Bit.Array : isObject(value) ? Bit.Object : 0;
}

/** The values that pass a guard unchanged for their type alone. */
export function passingBits(guard: Guard | undefined): number {
  if (guard === undefined) return Bit.Any;
  const { types, default: _fallback, ...rules } = guard.schema;
  const allowed = types?.reduce((bits, type) => bits | BITS[type], 0) ?? Bit.Any;
  if (!guard.whole) return (rules.minItems ?? rules.maxItems) === undefined ? allowed : allowed & ~Bit.Array;
  return Object.values(rules).some((rule) => rule !== undefined) ? 0 : allowed & ~(Bit.Array | Bit.Object);
}
