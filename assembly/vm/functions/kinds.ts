// The checks of arguments. A failure names only the argument at fault.

import { Cell } from "../../base/cell.ts";
import { fail } from "../../base/evaluation.ts";
import { toDecimal } from "../../decimal/parse.ts";
import { Members, membersOf } from "../../json/members.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Kind } from "../../shared/layout.ts";
import { wholeValue } from "../reads.ts";

// @inline
export function requireKind(value: Cell, kind: Kind): Cell {
  if (value.kind !== kind) fail(FailureCode.WrongKind, value.header);
  return value;
}

export function requireString(value: Cell): Cell {
  return requireKind(value, Kind.String);
}

export function requireElements(list: Cell): Members {
  return membersOf(requireKind(list, Kind.Array));
}

export function requireDecimal(value: Cell): Cell {
  if (!value.isNumber) fail(FailureCode.WrongKind, value.header);
  return toDecimal(value);
}

/** Held to the range of an i64. */
export function requireWhole(value: Cell): i64 {
  return wholeValue(requireDecimal(value));
}
