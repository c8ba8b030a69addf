// What scanning strings adds to the CEL cost.

import { Cell } from "../../base/cell.ts";
import { charge, spend } from "../../base/evaluation.ts";
import { decoded } from "../../json/escapes.ts";
import { codePointLength } from "../../json/strings.ts";
import { countCodePoints } from "../../json/utf8.ts";
import { Kind } from "../../shared/layout.ts";
import { textSteps } from "../../shared/steps.ts";

const POINTS_PER_UNIT = 10;
const MAX_BYTES_PER_POINT = 4;

function chargeScan(codePoints: i32): void {
  charge(codePoints / POINTS_PER_UNIT);
}

/** Charges for one pass over a string, and gives its code points. */
export function measure(text: Cell): i32 {
  const size = codePointLength(text);
  chargeScan(size);
  return size;
}

// @inline
export function chargeShorter(left: Cell, right: Cell): void {
  if (min(left.length, right.length) >= POINTS_PER_UNIT) chargeShorterOfLong(left, right);
}

function chargeShorterOfLong(left: Cell, right: Cell): void {
  const one = decoded(left);
  const other = decoded(right);
  const shorter = min(one.length, other.length);
  spend(textSteps(shorter));
  // A far longer string cannot have fewer code points, so it is never counted to its end.
  const enough = shorter * MAX_BYTES_PER_POINT;
  chargeScan(
    min(countCodePoints(one.start, min(one.length, enough)), countCodePoints(other.start, min(other.length, enough))),
  );
}

export function chargeBoth(left: Cell, right: Cell): void {
  chargeScan(codePointLength(left) + codePointLength(right));
}

export function areStrings(left: Cell, right: Cell): bool {
  return left.kind === Kind.String && right.kind === Kind.String;
}
