import { Cell, newCell } from "../../base/cell.ts";
import { spend } from "../../base/evaluation.ts";
import { checkListLength } from "../../base/output.ts";
import { addMember, membersOf, newArray } from "../../json/members.ts";
import { concatenate } from "../../json/strings.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Flag, Kind } from "../../shared/layout.ts";
import { Op } from "../../shared/opcodes.ts";
import { MEMBER_STEPS, textSteps } from "../../shared/steps.ts";
import { Arguments } from "../arguments.ts";
import { newError, refuse } from "./errors.ts";
import { arithmetic, asInt } from "./numbers.ts";
import { typedKey } from "./reads.ts";
import { areStrings, chargeBoth } from "./strings.ts";

/** `parts` are keys and values by turns, and none is an error. */
export function buildMap(parts: Arguments): Cell {
  const map = newCell(Kind.Object, 0);
  for (let position = 0; position < parts.count; position += 2) {
    const key = asInt(parts.at(position));
    if (key.kind !== Kind.String && key.kind !== Kind.Int && !key.isBoolean) return refuse(key);
    putEntry(map, key, parts.at(position + 1));
  }
  return membersOf(map).count * 2 === parts.count ? map : newError(FailureCode.DuplicateKey);
}

/** The key is a string, an int or a bool. */
export function putEntry(map: Cell, key: Cell, value: Cell): void {
  if (key.kind === Kind.String) {
    spend(textSteps(key.length));
    addMember(map, key, value);
  } else {
    // The flag sends every reader of the key down its slow path, which knows of typed keys.
    addMember(map, typedKey(key), value).mark(Flag.KeyEscaped);
  }
}

export function celAdd(left: Cell, right: Cell): Cell {
  if (left.kind === Kind.Array && right.kind === Kind.Array) return joinLists(left, right);
  if (!areStrings(left, right)) return arithmetic(Op.CelAdd, left, right);
  chargeBoth(left, right);
  return concatenate(left, right);
}

function joinLists(left: Cell, right: Cell): Cell {
  const first = membersOf(left);
  const second = membersOf(right);
  const count = first.count + second.count;
  checkListLength(count);
  spend(i64(count) * MEMBER_STEPS);
  const list = newArray(count);
  const joined = membersOf(list);
  for (let position = 0; position < first.count; position++) joined.push(first.at(position));
  for (let position = 0; position < second.count; position++) joined.push(second.at(position));
  return list;
}
