import { booleanCell, Cell, NONE, newInt } from "../../base/cell.ts";
import { checkValueLength } from "../../base/output.ts";
import { spend } from "../../base/run.ts";
import { isWhole, saturatedInteger } from "../../decimal/arithmetic.ts";
import { toDecimal } from "../../decimal/parse.ts";
import { membersOf, newArray } from "../../json/members.ts";
import { codePointLength, concatenate } from "../../json/strings.ts";
import { Guard } from "../../schema/guard.ts";
import { Why } from "../../shared/failures.ts";
import { Kind } from "../../shared/layout.ts";
import { Op } from "../../shared/opcodes.ts";
import { MEMBER_STEPS } from "../../shared/steps.ts";
import { readComputedField, readElement, readField } from "../reads.ts";
import { isError, newError, refuse } from "./errors.ts";
import { arithmetic } from "./numbers.ts";
import { areStrings, chargeBoth, chargeScan } from "./strings.ts";

/** The least JSON that an element takes: a digit and a comma. */
const ELEMENT_LENGTH = 2;

// @inline
export function fieldOrError(object: Cell, key: Cell, guard: Guard): Cell {
  const member = readField(object, key, guard);
  return member !== NONE ? member : missing(object);
}

function missing(object: Cell): Cell {
  return isError(object) ? object : newError(Why.MissingKey, object);
}

export function hasField(object: Cell, key: Cell, guard: Guard): Cell {
  return isError(object) ? object : booleanCell(readField(object, key, guard) !== NONE);
}

export function lookupOrError(container: Cell, key: Cell, guard: Guard): Cell {
  if (container.kind === Kind.Object && !isError(key)) {
    if (key.kind !== Kind.String) return missing(container);
    const member = readComputedField(container, key, guard);
    return member !== NONE ? member : missing(container);
  }
  if (container.kind !== Kind.Array || !key.isNumber) return refuse(container, key);
  const isDouble = key.kind === Kind.Double;
  if (isDouble ? !isFinite(key.double) || trunc(key.double) !== key.double : !isWhole(toDecimal(key)))
    return newError(Why.NotWhole);
  const element = readElement(container, isDouble ? i64(key.double) : saturatedInteger(toDecimal(key)), guard);
  return element !== NONE ? element : newError(Why.IndexOutOfRange);
}

export function celSize(value: Cell): Cell {
  if (value.isContainer) return newInt(membersOf(value).count);
  if (value.kind !== Kind.String) return refuse(value);
  const size = codePointLength(value);
  chargeScan(size);
  return newInt(size);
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
  checkValueLength(usize(count) * ELEMENT_LENGTH);
  spend(i64(count) * MEMBER_STEPS);
  const list = newArray(count);
  const joined = membersOf(list);
  for (let position = 0; position < first.count; position++) joined.push(first.at(position));
  for (let position = 0; position < second.count; position++) joined.push(second.at(position));
  return list;
}
