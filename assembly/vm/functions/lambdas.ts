// The operations that take a lambda. Each is called once a turn, with the result so far and what the lambda gave.

import { booleanCell, Cell } from "../../base/cell.ts";
import { fail, spend } from "../../base/evaluation.ts";
import { addDecimals } from "../../decimal/arithmetic.ts";
import { memberFor, membersOf, newIndexedObject, newMembers } from "../../json/members.ts";
import { newKeyed, sortKeyed } from "../../json/sort.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Kind } from "../../shared/layout.ts";
import { CONTAINER_STEPS, keySteps, NUMBER_STEPS, textSteps } from "../../shared/steps.ts";
import { truthOf } from "../exact.ts";
import { endLoop, keepTurn, Loop, newArrayFor } from "../loops.ts";
import { requireDecimal, requireString } from "./kinds.ts";

// @inline
function append(soFar: Cell, element: Cell, loop: Loop): Cell {
  const list = loop.turns === 1 ? newArrayFor(loop) : soFar;
  membersOf(list).push(element);
  keepTurn(loop);
  return list;
}

export function map(soFar: Cell, _element: Cell, value: Cell, loop: Loop): Cell {
  return append(soFar, value, loop);
}

export function filter(soFar: Cell, element: Cell, verdict: Cell, loop: Loop): Cell {
  const list = loop.turns === 1 ? newArrayFor(loop) : soFar;
  if (!truthOf(verdict)) return list;
  membersOf(list).push(element);
  // A guard may have made the element in this turn, as a copy with its defaults.
  if (changetype<usize>(element) >= loop.mark) keepTurn(loop);
  return list;
}

export function any(_soFar: Cell, _element: Cell, verdict: Cell, loop: Loop): Cell {
  if (truthOf(verdict)) endLoop(loop);
  return booleanCell(verdict.kind === Kind.True);
}

export function all(_soFar: Cell, _element: Cell, verdict: Cell, loop: Loop): Cell {
  if (!truthOf(verdict)) endLoop(loop);
  return booleanCell(verdict.kind === Kind.True);
}

export function find(soFar: Cell, element: Cell, verdict: Cell, loop: Loop): Cell {
  if (!truthOf(verdict)) return soFar;
  endLoop(loop);
  return element;
}

export function sumBy(soFar: Cell, _element: Cell, value: Cell, loop: Loop): Cell {
  spend(NUMBER_STEPS);
  const total = addDecimals(soFar, requireDecimal(value), false);
  if (loop.turns === 1 || total.kind !== Kind.ShortDecimal) {
    keepTurn(loop);
    return total;
  }
  // After the first turn the cell is this loop's own, so a short total needs no new memory.
  soFar.header = total.header;
  soFar.integer = total.integer;
  return soFar;
}

export function sortBy(soFar: Cell, element: Cell, key: Cell, loop: Loop): Cell {
  if (!key.isNumber) requireString(key);
  if (loop.turns > 1) {
    const first = membersOf(soFar).at(0);
    if (first.isNumber !== key.isNumber) fail(FailureCode.WrongKind, first.header, key.header);
  }
  spend(CONTAINER_STEPS);
  const list = append(soFar, newKeyed(key, element), loop);
  if (loop.turns === loop.count) sortKeyed(membersOf(list));
  return list;
}

/** A group has room for a power of two of elements, and for no fewer than this. */
const GROUP_ROOM = 4;

export function groupBy(soFar: Cell, element: Cell, key: Cell, loop: Loop): Cell {
  spend(CONTAINER_STEPS + 2 * textSteps(requireString(key).length));
  if (loop.turns === 1) spend(keySteps(i32(loop.count)));
  const groups = loop.turns === 1 ? newIndexedObject(i32(loop.count)) : soFar;
  const group = memberFor(groups, key);
  if (group.kind !== Kind.Array) {
    spend(CONTAINER_STEPS);
    group.kind = u8(Kind.Array);
    group.length = changetype<i32>(newMembers(GROUP_ROOM));
  }
  const elements = membersOf(group);
  if (elements.count >= GROUP_ROOM && popcnt(elements.count) === 1) {
    const larger = newMembers(2 * elements.count);
    for (let position = 0; position < elements.count; position++) larger.push(elements.at(position));
    group.length = changetype<i32>(larger);
  }
  membersOf(group).push(element);
  keepTurn(loop);
  return groups;
}
