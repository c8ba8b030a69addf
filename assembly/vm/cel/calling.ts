// The checks of a CEL function's arguments.

import { Cell, NONE } from "../../base/cell.ts";
import { charge, spend } from "../../base/evaluation.ts";
import { Members, membersOf } from "../../json/members.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Kind } from "../../shared/layout.ts";
import { NUMBER_STEPS } from "../../shared/steps.ts";
import { isError, newError, refuse } from "./errors.ts";
import { hasFraction, wholeOf } from "./reads.ts";

// A bit for each `Kind` that an argument may have.
export const STRING: i32 = 1 << Kind.String;
export const PATTERN: i32 = STRING | (1 << Kind.Pattern);
export const LIST: i32 = 1 << Kind.Array;
const WHOLE: i32 = (1 << Kind.NumberText) | (1 << Kind.ShortDecimal) | (1 << Kind.LongDecimal) | (1 << Kind.Int);

// @inline
function fits(value: Cell, takes: i32): bool {
  return value === NONE || ((takes >> value.kind) & 1) !== 0;
}

/** The first error among the arguments, or else one for the first that does not fit. `NONE` if the call can go on. */
// @inline
export function errorOfTwo(first: Cell, firstTakes: i32, second: Cell, secondTakes: i32): Cell {
  if (fits(first, firstTakes) && fits(second, secondTakes)) return NONE;
  return second !== NONE && isError(second) ? refuse(first, second) : refuse(fits(first, firstTakes) ? second : first);
}

/** As `errorOfTwo`, for up to three strings and then up to two whole numbers. Any of them may be `NONE`. */
export function errorOfMany(text: Cell, second: Cell, third: Cell, whole: Cell, lastWhole: Cell): Cell {
  let unfit = NONE;
  for (let position = 0; position < 5; position++) {
    const value =
      position === 0 ? text : position === 1 ? second : position === 2 ? third : position === 3 ? whole : lastWhole;
    if (fits(value, position < 3 ? STRING : WHOLE)) continue;
    if (isError(value)) return value;
    if (unfit === NONE) unfit = value;
  }
  if (unfit !== NONE) return refuse(unfit);
  const isFraction = (whole !== NONE && hasFraction(whole)) || (lastWhole !== NONE && hasFraction(lastWhole));
  return isFraction ? newError(FailureCode.NotWhole) : NONE;
}

/** A whole argument, held to -1 or more and to the range of an i32; or `otherwise` if it was left out. */
export function countOf(whole: Cell, otherwise: i32): i32 {
  return whole === NONE ? otherwise : i32(max<i64>(-1, min(wholeOf(whole), i64(i32.MAX_VALUE))));
}

/** Charges one for each element. */
export function elementsOf(list: Cell): Members {
  const elements = membersOf(list);
  charge(elements.count);
  spend(i64(elements.count) * NUMBER_STEPS);
  return elements;
}
