import { Cell } from "../../base/cell.ts";
import { beginText, endText } from "../../base/output.ts";
import { fail } from "../../base/run.ts";
import { isWhole, roundDecimal, saturatedInteger } from "../../decimal/arithmetic.ts";
import { toDecimal, toLong } from "../../decimal/parse.ts";
import { writeLong } from "../../decimal/print.ts";
import { Why } from "../../shared/failures.ts";
import { requireNumbers } from "../exact.ts";

const MAX_PLACES = 34;

function placesOf(value: Cell, places: Cell): i32 {
  requireNumbers(value, places);
  const decimal = toDecimal(places);
  if (!isWhole(decimal) || u64(saturatedInteger(decimal)) > u64(MAX_PLACES)) fail(Why.BadPlaces);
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
