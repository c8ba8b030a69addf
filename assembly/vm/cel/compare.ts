import { booleanCell, Cell, FALSE, NONE, TRUE } from "../../base/cell.ts";
import { charge, spend } from "../../base/run.ts";
import { compareDecimals, isWhole } from "../../decimal/arithmetic.ts";
import { decimalOfWholeDouble, doubleOfText } from "../../decimal/double.ts";
import { toDecimal } from "../../decimal/parse.ts";
import { deepEqual } from "../../json/equality.ts";
import { membersOf } from "../../json/members.ts";
import { compareStrings } from "../../json/strings.ts";
import { NO_GUARD } from "../../schema/guard.ts";
import { Flag, Kind } from "../../shared/layout.ts";
import { Order } from "../../shared/opcodes.ts";
import { MEMBER_STEPS } from "../../shared/steps.ts";
import { orderOf } from "../exact.ts";
import { readComputedField } from "../reads.ts";
import { firstError, isError, refuse } from "./errors.ts";
import { areStrings, chargeShorter } from "./strings.ts";

/** A whole number as a decimal, every digit kept; nothing for one that is compared as a double. */
function exactView(number: Cell, other: Cell): Cell {
  if (number.kind === Kind.Double) return NONE;
  // 1e23 in the data and 1e23 in the condition are meant to be equal, although no double is exactly that.
  if (number.has(Flag.HasExponent) && other.kind === Kind.Double) return NONE;
  const decimal = toDecimal(number);
  return isWhole(decimal) ? decimal : NONE;
}

function doubleView(number: Cell): f64 {
  return number.kind === Kind.Double ? number.double : doubleOfText(number);
}

function orderOfDoubles(left: f64, right: f64): Order {
  return left < right ? Order.Less : left > right ? Order.Greater : left === right ? Order.Same : Order.Unordered;
}

/** Negative, zero or positive, as a double, so that NaN can say "unordered". */
function wholeMinusDouble(whole: Cell, double: f64): f64 {
  if (!isFinite(double)) return -double;
  const order = compareDecimals(whole, decimalOfWholeDouble(trunc(double)));
  return order !== 0 ? f64(order) : trunc(double) - double;
}

function compareNumbers(left: Cell, right: Cell): Order {
  const exactLeft = exactView(left, right);
  const exactRight = exactView(right, left);
  if (exactLeft !== NONE && exactRight !== NONE) return orderOf(compareDecimals(exactLeft, exactRight));
  if (exactLeft !== NONE) return orderOfDoubles(wholeMinusDouble(exactLeft, doubleView(right)), 0);
  if (exactRight !== NONE) return orderOfDoubles(0, wholeMinusDouble(exactRight, doubleView(left)));
  return orderOfDoubles(doubleView(left), doubleView(right));
}

function sameNumber(left: Cell, right: Cell): bool {
  return compareNumbers(left, right) === Order.Same;
}

export function celEqual(left: Cell, right: Cell, negates: bool): Cell {
  if (isError(left) || isError(right)) return firstError(left, right);
  if (areStrings(left, right)) chargeShorter(left, right);
  return booleanCell(deepEqual(left, right, sameNumber) !== negates);
}

export function celCompare(left: Cell, right: Cell, accepted: Order): Cell {
  let order: Order;
  if (left.isNumber && right.isNumber) {
    order = compareNumbers(left, right);
  } else if (areStrings(left, right)) {
    chargeShorter(left, right);
    order = orderOf(compareStrings(left, right));
  } else if (left.isBoolean && right.isBoolean) {
    order = orderOf(i32(left.kind) - i32(right.kind));
  } else {
    return refuse(left, right);
  }
  return booleanCell((order & accepted) !== 0);
}

export function celIn(wanted: Cell, container: Cell): Cell {
  if (isError(wanted) || !container.isContainer) return refuse(wanted, container);
  if (container.kind === Kind.Object) {
    return booleanCell(wanted.kind === Kind.String && readComputedField(container, wanted, NO_GUARD) !== NONE);
  }
  const elements = membersOf(container);
  charge(elements.count);
  for (let position = 0; position < elements.count; position++) {
    spend(MEMBER_STEPS);
    if (deepEqual(wanted, elements.at(position), sameNumber)) return TRUE;
  }
  return FALSE;
}
