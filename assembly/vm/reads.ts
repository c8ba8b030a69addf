import { sameBytes } from "../base/bytes.ts";
import { Cell, NONE, NULL } from "../base/cell.ts";
import { fail, failSoftly, spend } from "../base/evaluation.ts";
import { isWhole, saturatedInteger } from "../decimal/arithmetic.ts";
import { toDecimal } from "../decimal/parse.ts";
import { reportKeys } from "../json/details.ts";
import { decoded } from "../json/escapes.ts";
import { findKey, membersOf } from "../json/members.ts";
import { Guard, guardAbsence, guardValue, NO_GUARD } from "../schema/guard.ts";
import { FailureCode } from "../shared/failures.ts";
import { Flag, Kind } from "../shared/layout.ts";
import { textSteps } from "../shared/steps.ts";

/** Nothing when the key is missing, or the value is no object. */
export function readField(object: Cell, key: Cell, guard: Guard): Cell {
  if (object.kind !== Kind.Object) return NONE;
  const plain = decoded(key);
  const member = findKey(object, plain.start, plain.length);
  if (guard === NO_GUARD) return member;
  return member === NONE ? guardAbsence(object, guard) : guardValue(member, guard);
}

export function readElement(array: Cell, index: i64, guard: Guard): Cell {
  if (array.kind !== Kind.Array) return NONE;
  const elements = membersOf(array);
  if (u64(index) >= u64(elements.count)) return NONE;
  return guard === NO_GUARD ? elements.at(i32(index)) : guardValue(elements.at(i32(index)), guard);
}

// @inline
export function orNull(found: Cell): Cell {
  return found === NONE ? NULL : found;
}

export function declaredOrNull(object: Cell, key: Cell, guard: Guard): Cell {
  const member = readField(object, key, guard);
  return member === NONE || (object.has(Flag.ListsKeys) && !member.has(Flag.Declared)) ? NULL : member;
}

/** The text "length". */
const LENGTH = memory.data<u8>([0x6c, 0x65, 0x6e, 0x67, 0x74, 0x68]);
const LENGTH_SIZE = 6;

// @inline
export function fieldUnlessList(object: Cell, key: Cell, guard: Guard): Cell {
  const member = readField(object, key, guard);
  return member !== NONE ? member : nullUnlessList(object, key);
}

function nullUnlessList(parent: Cell, key: Cell): Cell {
  const asksLength =
    parent.kind === Kind.String && key.length === LENGTH_SIZE && sameBytes(key.start, LENGTH, LENGTH_SIZE);
  if (asksLength || parent.kind === Kind.Array) fail(FailureCode.WrongKind, parent.header);
  return NULL;
}

export function failMissingKey(object: Cell): Cell {
  reportKeys(object);
  failSoftly(FailureCode.MissingKey, object.header);
  return NULL;
}

// @inline
export function fieldOrFail(object: Cell, key: Cell, guard: Guard): Cell {
  const member = readField(object, key, guard);
  return member !== NONE ? member : failMissingKey(object);
}

/** Held to the range of an i64. */
export function wholeValue(number: Cell): i64 {
  const decimal = toDecimal(number);
  if (!isWhole(decimal)) fail(FailureCode.NotWhole);
  return saturatedInteger(decimal);
}

export function lookupOrNull(container: Cell, key: Cell, guard: Guard): Cell {
  if (!container.isContainer) return NULL;
  const isObject = container.kind === Kind.Object;
  if (isObject ? key.kind !== Kind.String : !key.isNumber) fail(FailureCode.WrongKind, key.header);
  return orNull(isObject ? readComputedField(container, key, guard) : readElement(container, wholeValue(key), guard));
}

export function strictLookup(container: Cell, key: Cell, guard: Guard): Cell {
  if (container.kind === Kind.Object && key.kind === Kind.String)
    return orNull(readComputedField(container, key, guard));
  if (container.kind !== Kind.Array || !key.isNumber) fail(FailureCode.WrongKind, container.header, key.header);
  const element = readElement(container, wholeValue(key), guard);
  if (element === NONE) fail(FailureCode.IndexOutOfRange);
  return element;
}

export function readComputedField(object: Cell, key: Cell, guard: Guard): Cell {
  spend(textSteps(key.length));
  return readField(object, key, guard);
}
