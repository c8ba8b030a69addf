import { Arena, releaseArena } from "../base/arena.ts";
import { Cell, newShort } from "../base/cell.ts";
import { fail, spend } from "../base/evaluation.ts";
import { Members, membersOf, newArray } from "../json/members.ts";
import { readAhead, sortedMembers } from "../json/sort.ts";
import { keyOf } from "../json/strings.ts";
import { Guard, guardValue, NO_GUARD } from "../schema/guard.ts";
import { FailureCode } from "../shared/failures.ts";
import { Kind } from "../shared/layout.ts";
import { wholeValue } from "./reads.ts";

const enum Over {
  Elements,
  Values,
  Keys,
  Numbers,
}

/** Lives in registers. */
@unmanaged
export class Loop {
  /** The turns that have begun. */
  turns: i64;
  count: i64;
  members: Members;
  over: Over;
  /** Arena memory above this address belongs to the current turn, and is released when the next begins. */
  mark: usize;
}

function begin(loop: Loop, over: Over, count: i64): void {
  loop.turns = 0;
  loop.count = count;
  loop.over = over;
  loop.mark = Arena.top;
}

/** An object goes by sorted key, and gives its keys or its values. */
export function beginMembers(loop: Loop, container: Cell, givesKeys: bool): void {
  const isArray = container.kind === Kind.Array;
  loop.members = isArray ? membersOf(container) : sortedMembers(container);
  begin(loop, isArray ? Over.Elements : givesKeys ? Over.Keys : Over.Values, loop.members.count);
}

export function beginElements(loop: Loop, source: Cell): void {
  if (source.kind !== Kind.Array) fail(FailureCode.WrongKind, source.header);
  beginMembers(loop, source, false);
}

export function beginRange(loop: Loop, source: Cell, isKeyed: bool): void {
  if (source.isContainer) beginMembers(loop, source, false);
  else if (source.kind === Kind.Null) begin(loop, Over.Numbers, 0);
  else if (source.isNumber && !isKeyed) begin(loop, Over.Numbers, wholeValue(source));
  else fail(FailureCode.WrongKind, source.header);
}

export function nextElement(loop: Loop, guard: Guard, steps: i32): Cell {
  spend(steps);
  releaseArena(loop.mark);
  const turn = loop.turns++;
  if (loop.over === Over.Numbers) return newShort(turn, 0);
  if (loop.over !== Over.Elements) readAhead(loop.members, i32(turn));
  const member = loop.members.at(i32(turn));
  if (loop.over === Over.Keys) return keyOf(member);
  return guard === NO_GUARD ? member : guardValue(member, guard);
}

export function loopKey(loop: Loop): Cell {
  return loop.over === Over.Values ? keyOf(loop.members.at(i32(loop.turns) - 1)) : newShort(loop.turns - 1, 0);
}

/** What this turn has made lasts until the loop ends. An outer loop may still give it back. */
// @inline
export function keepTurn(loop: Loop): void {
  loop.mark = Arena.top;
}

/** Makes this turn the last. */
// @inline
export function endLoop(loop: Loop): void {
  loop.count = loop.turns;
}

/** Room for a result from every turn. */
export function newArrayFor(loop: Loop): Cell {
  spend(loop.count >> 2);
  const array = newArray(i32(loop.count));
  keepTurn(loop);
  return array;
}
