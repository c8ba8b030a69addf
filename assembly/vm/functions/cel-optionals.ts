import { booleanCell, Cell, NONE, newCell } from "../../base/cell.ts";
import { spend } from "../../base/evaluation.ts";
import { membersOf, newArray } from "../../json/members.ts";
import { keyOf } from "../../json/strings.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Kind } from "../../shared/layout.ts";
import { MEMBER_STEPS } from "../../shared/steps.ts";
import { MICROSECONDS, YEAR_1 } from "../../time/calendar.ts";
import { elementsOf } from "../cel/calling.ts";
import { putEntry } from "../cel/containers.ts";
import { isError, newError, refuse } from "../cel/errors.ts";
import { newOptional } from "../cel/reads.ts";
import { isFalsy } from "../text.ts";

export function celNone(): Cell {
  return newOptional(NONE);
}

export function celOptionalOf(value: Cell): Cell {
  return isError(value) ? value : newOptional(value);
}

export function celNonZero(value: Cell): Cell {
  return isError(value) ? value : newOptional(isZeroValue(value) ? NONE : value);
}

function isZeroValue(value: Cell): bool {
  if (value.kind === Kind.Double) return value.double === 0;
  if (value.kind === Kind.Int || value.kind === Kind.Duration) return value.integer === 0;
  if (value.kind === Kind.Timestamp) return value.integer === YEAR_1 * MICROSECONDS && value.exponent === 0;
  return value.kind !== Kind.Optional && isFalsy(value);
}

export function celHasValue(optional: Cell): Cell {
  return optional.kind === Kind.Optional ? booleanCell(optional.wrapped !== NONE) : refuse(optional);
}

export function celValue(optional: Cell): Cell {
  const value = celOrValue(optional);
  return value === NONE ? newError(FailureCode.NoValue) : value;
}

/** These two give `NONE` to go on to the other operand. */
export function celOrValue(optional: Cell): Cell {
  return optional.kind === Kind.Optional ? optional.wrapped : refuse(optional);
}

export function celOr(optional: Cell): Cell {
  if (optional.kind !== Kind.Optional) return refuse(optional);
  return optional.wrapped === NONE ? NONE : optional;
}

export function celUnwrap(container: Cell): Cell {
  if (!container.isContainer) return refuse(container);
  const isList = container.kind === Kind.Array;
  const members = isList ? elementsOf(container) : membersOf(container);
  spend(i64(members.count) * MEMBER_STEPS);
  const result = isList ? newArray(members.count) : newCell(Kind.Object, 0);
  for (let position = 0; position < members.count; position++) {
    const member = members.at(position);
    if (member.kind !== Kind.Optional) return refuse(member);
    if (member.wrapped === NONE) continue;
    if (isList) membersOf(result).push(member.wrapped);
    else putEntry(result, keyOf(member), member.wrapped);
  }
  return result;
}
