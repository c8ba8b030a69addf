// A read of an optional gives an optional, which has no value where a plain read would fail for a missing member.

import { allocate } from "../../base/arena.ts";
import { BOOL_KEY, booleanCell, Cell, INT_KEY, NONE, NULL, newCell, newText } from "../../base/cell.ts";
import { isWhole, saturatedInteger } from "../../decimal/arithmetic.ts";
import { INT_LIMIT } from "../../decimal/double.ts";
import { toDecimal } from "../../decimal/parse.ts";
import { Guard, NO_GUARD } from "../../schema/guard.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Kind } from "../../shared/layout.ts";
import { readComputedField, readElement, readField } from "../reads.ts";
import { isError, newError, refuse } from "./errors.ts";
import { asInt } from "./numbers.ts";

/** Of `NONE`, it has no value. */
export function newOptional(value: Cell): Cell {
  return newCell(Kind.Optional, changetype<usize>(value));
}

export function asOptional(value: Cell): Cell {
  return value.kind === Kind.Optional || isError(value) ? value : newOptional(value);
}

/** An optional with no value has no members, as null has none. */
function unwrapped(value: Cell): Cell {
  let inner = value;
  while (inner.kind === Kind.Optional) inner = inner.wrapped === NONE ? NULL : inner.wrapped;
  return inner;
}

// @inline
export function fieldOrError(object: Cell, key: Cell, guard: Guard): Cell {
  const member = readField(object, key, guard);
  return member !== NONE ? member : otherField(object, key, guard);
}

function otherField(object: Cell, key: Cell, guard: Guard): Cell {
  if (object.kind === Kind.Optional) return newOptional(readField(unwrapped(object), key, guard));
  return isError(object) ? object : newError(FailureCode.MissingKey, object);
}

export function hasField(object: Cell, key: Cell, guard: Guard): Cell {
  return isError(object) ? object : booleanCell(readField(unwrapped(object), key, guard) !== NONE);
}

export function lookupOrError(parent: Cell, key: Cell, guard: Guard): Cell {
  if (isError(parent) || isError(key)) return refuse(parent, key);
  const container = unwrapped(parent);
  const isIndexed = container.kind === Kind.Array;
  if (isIndexed && !key.isNumber) return refuse(container, key);
  if (isIndexed && hasFraction(key)) return newError(FailureCode.NotWhole);
  const member = isIndexed ? readElement(container, wholeOf(key), guard) : memberUnder(container, key, guard);
  if (parent.kind === Kind.Optional) return newOptional(member);
  if (member !== NONE) return member;
  if (isIndexed) return newError(FailureCode.IndexOutOfRange);
  return parent.kind === Kind.Object ? newError(FailureCode.MissingKey, parent) : refuse(parent, key);
}

export function hasFraction(number: Cell): bool {
  if (number.kind === Kind.Double) return !isFinite(number.double) || trunc(number.double) !== number.double;
  return number.kind !== Kind.Int && !isWhole(toDecimal(number));
}

/** Held to the range of an i64. */
export function wholeOf(number: Cell): i64 {
  if (number.kind === Kind.Int) return number.integer;
  return number.kind === Kind.Double ? i64(number.double) : saturatedInteger(toDecimal(number));
}

/** Nothing if the value is no map, or lacks the key. Equal numbers are one key, whatever their kinds. */
export function memberUnder(map: Cell, key: Cell, guard: Guard): Cell {
  if (key.kind === Kind.String) return readComputedField(map, key, guard);
  const isWholeDouble =
    key.kind === Kind.Double && !hasFraction(key) && key.double >= -INT_LIMIT && key.double < INT_LIMIT;
  const typed = asInt(key);
  return isWholeDouble || typed.kind === Kind.Int || typed.isBoolean ? readField(map, typedKey(typed), NO_GUARD) : NONE;
}

/** The bytes that a map holds a bool or a whole number under. */
export function typedKey(key: Cell): Cell {
  const bytes = allocate(1 + sizeof<i64>());
  store<u8>(bytes, key.isBoolean ? BOOL_KEY : INT_KEY);
  store<i64>(bytes, key.isBoolean ? i64(key.kind === Kind.True) : bswap(wholeOf(key) ^ i64.MIN_VALUE), 1);
  return newText(Kind.String, 0, bytes, key.isBoolean ? 2 : 1 + sizeof<i64>());
}
