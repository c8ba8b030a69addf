import { booleanCell, Cell, FALSE, NONE, TRUE } from "../../base/cell.ts";
import { charge, spend } from "../../base/evaluation.ts";
import { compareDecimals } from "../../decimal/arithmetic.ts";
import { decimalOfWholeDouble } from "../../decimal/double.ts";
import { toDecimal } from "../../decimal/parse.ts";
import { deepEqual } from "../../json/equality.ts";
import { membersOf } from "../../json/members.ts";
import { compareStrings, sameString } from "../../json/strings.ts";
import { NO_GUARD } from "../../schema/guard.ts";
import { Kind } from "../../shared/layout.ts";
import { Order } from "../../shared/opcodes.ts";
import { MEMBER_STEPS } from "../../shared/steps.ts";
import { orderOf } from "../exact.ts";
import { firstError, isError, refuse } from "./errors.ts";
import { decimalOf, isFiniteNumber } from "./numbers.ts";
import { memberUnder } from "./reads.ts";
import { areStrings, chargeShorter } from "./strings.ts";
import { compareTimes } from "./time.ts";

function orderOfDoubles(left: f64, right: f64): Order {
  return left < right ? Order.Less : left > right ? Order.Greater : left === right ? Order.Same : Order.Unordered;
}

/** Negative, zero or positive, as a double, so that NaN can say "unordered". It goes by the double's binary value. */
function intMinusDouble(int: Cell, double: f64): f64 {
  if (!isFinite(double)) return -double;
  const order = compareDecimals(toDecimal(int), decimalOfWholeDouble(trunc(double)));
  return order !== 0 ? f64(order) : trunc(double) - double;
}

function compareNumbers(left: Cell, right: Cell): Order {
  if (left.isExact || right.isExact) {
    if (!isFiniteNumber(left)) return orderOfDoubles(left.double, 0);
    if (!isFiniteNumber(right)) return orderOfDoubles(0, right.double);
    return orderOf(compareDecimals(decimalOf(left), decimalOf(right)));
  }
  if (left.kind === Kind.Double) {
    if (right.kind === Kind.Double) return orderOfDoubles(left.double, right.double);
    return orderOfDoubles(0, intMinusDouble(right, left.double));
  }
  if (right.kind === Kind.Double) return orderOfDoubles(intMinusDouble(left, right.double), 0);
  return orderOf(i32(left.integer > right.integer) - i32(left.integer < right.integer));
}

function sameNumber(left: Cell, right: Cell): bool {
  return compareNumbers(left, right) === Order.Same;
}

export function celEqual(left: Cell, right: Cell, negates: bool): Cell {
  if (areStrings(left, right)) {
    chargeShorter(left, right);
    return booleanCell(sameString(left, right) !== negates);
  }
  if (isError(left) || isError(right)) return firstError(left, right);
  return booleanCell(deepEqual(left, right, sameNumber) !== negates);
}

/** For two values that have no order. */
export const NO_ORDER: i32 = -1;

/** An `Order`, or `NO_ORDER`. */
// @inline
export function celOrder(left: Cell, right: Cell): i32 {
  return left.isNumber && right.isNumber ? compareNumbers(left, right) : orderOfOthers(left, right);
}

function orderOfOthers(left: Cell, right: Cell): i32 {
  if (left.isBoolean && right.isBoolean) return orderOf(i32(left.kind) - i32(right.kind));
  if (left.kind !== right.kind) return NO_ORDER;
  if (left.kind === Kind.Timestamp || left.kind === Kind.Duration) return orderOf(compareTimes(left, right));
  if (left.kind !== Kind.String) return NO_ORDER;
  chargeShorter(left, right);
  return orderOf(compareStrings(left, right));
}

export function celCompare(left: Cell, right: Cell, accepted: Order): Cell {
  const order = celOrder(left, right);
  return order === NO_ORDER ? refuse(left, right) : booleanCell((order & accepted) !== 0);
}

export function celIn(wanted: Cell, container: Cell): Cell {
  if (isError(wanted) || !container.isContainer) return refuse(wanted, container);
  if (container.kind === Kind.Object) return booleanCell(memberUnder(container, wanted, NO_GUARD) !== NONE);
  const elements = membersOf(container);
  charge(elements.count);
  for (let position = 0; position < elements.count; position++) {
    spend(MEMBER_STEPS);
    if (deepEqual(wanted, elements.at(position), sameNumber)) return TRUE;
  }
  return FALSE;
}
