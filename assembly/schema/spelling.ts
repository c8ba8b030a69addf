// A number that is declared an integer prints as one, though it came as `12.0` or `1.2e1`.

import { Cell } from "../base/cell.ts";
import { LIMB_DIGITS } from "../decimal/long.ts";
import { toDecimal, toLong } from "../decimal/parse.ts";
import { Flag, Kind, LONGEST_RESPELT } from "../shared/layout.ts";

export class Spelling {
  /** Whether this record has had such a number. Until it has, no value is copied on that account. */
  static hasLooseInteger: bool = false;
}

// @inline
export function isLooselySpelt(value: Cell): bool {
  return value.kind === Kind.NumberText && value.has(Flag.HasFraction | Flag.HasExponent);
}

/** Leaves in `copy` the value of a whole number, without its spelling. */
export function respell(number: Cell, copy: Cell): void {
  const decimal = toDecimal(number);
  const long = toLong(decimal);
  if ((long.exponent + long.count) * LIMB_DIGITS > LONGEST_RESPELT) return;
  copy.kind = decimal.kind;
  copy.flags &= ~u8(Flag.HasFraction | Flag.HasExponent);
  copy.exponent = decimal.exponent;
  copy.integer = decimal.integer;
}
