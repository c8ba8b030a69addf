// The operations on lists and objects that take no lambda.

import { Arena, releaseArena } from "../../base/arena.ts";
import { Cell, FALSE, NONE, newShort, TRUE } from "../../base/cell.ts";
import { fail, spend } from "../../base/evaluation.ts";
import { checkListLength } from "../../base/output.ts";
import { deepEqual, sameDecimal } from "../../json/equality.ts";
import { membersOf, newArray } from "../../json/members.ts";
import { readAhead, sortedMembers } from "../../json/sort.ts";
import { codePointLength, keyOf } from "../../json/strings.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Kind } from "../../shared/layout.ts";
import { MEMBER_STEPS, PART_STEPS } from "../../shared/steps.ts";
import { sliceText } from "../../text/cut.ts";
import { wholeValue } from "../reads.ts";
import { requireDecimal, requireElements, requireKind, requireString } from "./kinds.ts";
import { containsText } from "./strings.ts";

/** Paid for, and with room for so many elements. */
function newList(count: i64, stepsEach: i32 = MEMBER_STEPS): Cell {
  spend(count * stepsEach);
  checkListLength(count);
  return newArray(i32(count));
}

function countOf(value: Cell): i32 {
  return value.isContainer ? membersOf(value).count : codePointLength(requireString(value));
}

export function lengthOf(value: Cell): Cell {
  return newShort(countOf(value), 0);
}

export function reverse(list: Cell): Cell {
  const elements = requireElements(list);
  const reversed = newList(elements.count);
  for (let position = elements.count - 1; position >= 0; position--) membersOf(reversed).push(elements.at(position));
  return reversed;
}

export function flatten(list: Cell): Cell {
  const lists = requireElements(list);
  spend(i64(lists.count) * MEMBER_STEPS);
  let count: i64 = 0;
  for (let position = 0; position < lists.count; position++) count += requireElements(lists.at(position)).count;
  const flat = newList(count);
  for (let outer = 0; outer < lists.count; outer++) {
    const elements = membersOf(lists.at(outer));
    for (let position = 0; position < elements.count; position++) membersOf(flat).push(elements.at(position));
  }
  return flat;
}

function listMembers(object: Cell, givesKeys: bool): Cell {
  const members = sortedMembers(requireKind(object, Kind.Object));
  const list = newList(members.count, PART_STEPS);
  for (let position = 0; position < members.count; position++) {
    if (givesKeys) readAhead(members, position);
    membersOf(list).push(givesKeys ? keyOf(members.at(position)) : members.at(position));
  }
  return list;
}

export function keys(object: Cell): Cell {
  return listMembers(object, true);
}

export function values(object: Cell): Cell {
  return listMembers(object, false);
}

/** A negative bound counts from the end, and one outside is clamped. */
function positionOf(bound: Cell, count: i32): i32 {
  const position = wholeValue(requireDecimal(bound));
  return i32(position < 0 ? max<i64>(position + count, 0) : min<i64>(position, count));
}

export function slice(value: Cell, from: Cell, to: Cell): Cell {
  const count = countOf(value.kind === Kind.String ? value : requireKind(value, Kind.Array));
  const start = positionOf(from, count);
  const end = to === NONE ? count : max(start, positionOf(to, count));
  if (value.kind === Kind.String) return sliceText(value, start, end);
  const part = newList(end - start);
  for (let position = start; position < end; position++) membersOf(part).push(membersOf(value).at(position));
  return part;
}

export function contains(whole: Cell, wanted: Cell): Cell {
  if (whole.kind === Kind.String) return containsText(whole, wanted);
  const elements = requireElements(whole);
  if (wanted.isContainer) fail(FailureCode.WrongKind, wanted.header);
  const mark = Arena.top;
  for (let position = 0; position < elements.count; position++) {
    spend(MEMBER_STEPS);
    if (deepEqual(elements.at(position), wanted, sameDecimal)) return TRUE;
    releaseArena(mark);
  }
  return FALSE;
}
