import { Cell } from "../../base/cell.ts";
import { membersOf } from "../../json/members.ts";
import { keepTurn, Loop, newArrayFor } from "../loops.ts";

export function map(soFar: Cell, _element: Cell, value: Cell, loop: Loop): Cell {
  const list = loop.turns === 1 ? newArrayFor(loop) : soFar;
  membersOf(list).push(value);
  keepTurn(loop);
  return list;
}
