// The template functions that compare, test and cut values.

import { booleanCell, Cell, FALSE, NONE, TRUE } from "../../base/cell.ts";
import { fail, spend } from "../../base/evaluation.ts";
import { sameDecimal } from "../../json/equality.ts";
import { findMember, membersOf, newArray } from "../../json/members.ts";
import { codePointLength, sameString } from "../../json/strings.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Kind } from "../../shared/layout.ts";
import { MEMBER_STEPS, textSteps } from "../../shared/steps.ts";
import { sliceText } from "../../text/cut.ts";
import { Arguments } from "../arguments.ts";
import { isFalsy } from "../text.ts";
import { requireKind, requireString, requireWhole } from "./kinds.ts";

function areSame(left: Cell, right: Cell): bool {
  if (left.kind === Kind.String && right.kind === Kind.String) return sameString(left, right);
  if (left.isNumber && right.isNumber) return sameDecimal(left, right);
  const mayMeet = left.kind === Kind.Null || right.kind === Kind.Null || (left.isBoolean && right.isBoolean);
  if (!mayMeet) fail(FailureCode.WrongKind, left.header, right.header);
  return left.kind === right.kind;
}

export function equalsAny(given: Arguments): Cell {
  for (let position = 1; position < given.count; position++) {
    if (areSame(given.at(0), given.at(position))) return TRUE;
  }
  return FALSE;
}

export function differs(left: Cell, right: Cell): Cell {
  return booleanCell(!areSame(left, right));
}

export function ifEmpty(value: Cell): Cell {
  return isFalsy(value) ? value : NONE;
}

export function unlessEmpty(value: Cell): Cell {
  return isFalsy(value) ? NONE : value;
}

export function isEmptyValue(value: Cell): Cell {
  return booleanCell(isFalsy(value));
}

export function holdsKey(object: Cell, key: Cell): Cell {
  requireKind(object, Kind.Object);
  spend(textSteps(requireString(key).length));
  return booleanCell(findMember(object, key) !== NONE);
}

export function sliceWithin(whole: Cell, first: Cell, end: Cell): Cell {
  const isList = whole.kind === Kind.Array;
  const length = isList ? membersOf(whole).count : codePointLength(requireString(whole));
  const from = first === NONE ? 0 : requireWhole(first);
  const to = end === NONE ? i64(length) : requireWhole(end);
  if (from < 0 || from > to || to > length) fail(FailureCode.BadBounds);
  if (!isList) return sliceText(whole, i32(from), i32(to));
  spend((to - from) * MEMBER_STEPS);
  const part = newArray(i32(to - from));
  for (let position = i32(from); position < i32(to); position++) membersOf(part).push(membersOf(whole).at(position));
  return part;
}
