import { Arena, releaseArena } from "../../base/arena.ts";
import { Cell, NONE, NULL, newShort } from "../../base/cell.ts";
import { fail, spend } from "../../base/evaluation.ts";
import { beginText, endText } from "../../base/output.ts";
import {
  addDecimals,
  compareDecimals,
  isNegative,
  isWhole,
  negateDecimal,
  roundDecimal,
  saturatedInteger,
} from "../../decimal/arithmetic.ts";
import { parseDecimalText, toDecimal, toLong } from "../../decimal/parse.ts";
import { writeLong } from "../../decimal/print.ts";
import { roundDecimalToEven, wholeDecimalBeside } from "../../decimal/rounding.ts";
import { decoded } from "../../json/escapes.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Kind } from "../../shared/layout.ts";
import { NUMBER_STEPS } from "../../shared/steps.ts";
import { Arguments } from "../arguments.ts";
import { plus, requireNumbers } from "../exact.ts";
import { requireDecimal, requireElements, requireString } from "./kinds.ts";

const MAX_PLACES = 34;

function placesOf(value: Cell, places: Cell): i32 {
  requireNumbers(value, places);
  const decimal = toDecimal(places);
  if (!isWhole(decimal) || u64(saturatedInteger(decimal)) > u64(MAX_PLACES)) fail(FailureCode.BadPlaces);
  return i32(saturatedInteger(decimal));
}

export function round(value: Cell, places: Cell): Cell {
  const count = placesOf(value, places);
  return roundDecimal(toDecimal(value), count);
}

export function fixed(value: Cell, places: Cell): Cell {
  const count = placesOf(value, places);
  const rounded = toLong(roundDecimal(toDecimal(value), count));
  const outer = beginText();
  writeLong(rounded, count);
  return endText(outer);
}

export function roundEven(value: Cell, places: Cell): Cell {
  const count = placesOf(value, places);
  return roundDecimalToEven(toDecimal(value), count);
}

export function roundDown(value: Cell): Cell {
  return wholeDecimalBeside(requireDecimal(value), -1);
}

export function roundUp(value: Cell): Cell {
  return wholeDecimalBeside(requireDecimal(value), 1);
}

export function absolute(value: Cell): Cell {
  const decimal = plus(value);
  return isNegative(decimal) ? negateDecimal(decimal) : decimal;
}

export function sum(list: Cell): Cell {
  const elements = requireElements(list);
  spend(i64(elements.count) * NUMBER_STEPS);
  const total = newShort(0, 0);
  let mark = Arena.top;
  for (let position = 0; position < elements.count; position++) {
    const next = addDecimals(total, requireDecimal(elements.at(position)), false);
    total.header = next.header;
    total.integer = next.integer;
    // A long total points at limbs, which must stay.
    if (next.kind === Kind.LongDecimal) mark = Arena.top;
    releaseArena(mark);
  }
  return total;
}

/** The earlier of two equal numbers, as it was spelt. `best` is null before the first. */
function extreme(best: Cell, candidate: Cell, sign: i32): Cell {
  spend(NUMBER_STEPS);
  const mark = Arena.top;
  const decimal = requireDecimal(candidate);
  const wins = best === NULL || sign * compareDecimals(decimal, toDecimal(best)) > 0;
  releaseArena(mark);
  return wins ? candidate : best;
}

/** Of the elements of one argument, or of several arguments. */
function extremeOf(given: Arguments, sign: i32): Cell {
  let best = NULL;
  if (given.count > 1) {
    for (let position = 0; position < given.count; position++) best = extreme(best, given.at(position), sign);
  } else {
    const elements = requireElements(given.at(0));
    for (let position = 0; position < elements.count; position++) best = extreme(best, elements.at(position), sign);
  }
  return best;
}

export function least(given: Arguments): Cell {
  return extremeOf(given, -1);
}

export function greatest(given: Arguments): Cell {
  return extremeOf(given, 1);
}

export function numberOf(value: Cell): Cell {
  if (value.isNumber) return value;
  const decimal = parseDecimalText(decoded(requireString(value)));
  if (decimal === NONE) fail(FailureCode.NotDecimalText);
  return plus(decimal);
}
