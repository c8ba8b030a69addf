// The other ways to round, each as a correction of `roundDecimal`, whose ties go away from zero.

import { Cell, newShort } from "../base/cell.ts";
import { addDecimals, compareDecimals, isNegative, roundDecimal } from "./arithmetic.ts";
import { LIMB_DIGITS, limbOfPower, powerOfTen } from "./long.ts";
import { toLong } from "./parse.ts";

/** The floor for a `direction` of -1, and the ceiling for 1. */
export function wholeDecimalBeside(decimal: Cell, direction: i32): Cell {
  const nearest = roundDecimal(decimal, 0);
  const isOnWrongSide = direction * compareDecimals(nearest, decimal) < 0;
  return isOnWrongSide ? addDecimals(nearest, newShort(direction, 0), false) : nearest;
}

export function roundDecimalToEven(decimal: Cell, places: i32): Cell {
  const away = roundDecimal(decimal, places);
  if (!isOddAt(away, -places)) return away;
  const half = newShort(isNegative(decimal) ? -5 : 5, -places - 1);
  const isTie = compareDecimals(addDecimals(away, decimal, true), half) === 0;
  return isTie ? addDecimals(decimal, half, true) : away;
}

/** Whether the digit for a power of ten is odd. */
function isOddAt(decimal: Cell, power: i32): bool {
  const long = toLong(decimal);
  const limb = i32(limbOfPower(power));
  return ((long.limbOrZero(limb - long.low) / u32(powerOfTen(power - limb * LIMB_DIGITS))) & 1) === 1;
}
