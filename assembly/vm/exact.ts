// The operators of process expressions. Nothing is coerced.

import { Cell } from "../base/cell.ts";
import { fail, failSoftly } from "../base/evaluation.ts";
import {
  addDecimals,
  compareDecimals,
  divideDecimals,
  isWhole,
  multiplyDecimals,
  negateDecimal,
  operand,
  remainderOfDecimals,
} from "../decimal/arithmetic.ts";
import { toDecimal } from "../decimal/parse.ts";
import { deepEqual, sameDecimal } from "../json/equality.ts";
import { compareStrings, concatenate } from "../json/strings.ts";
import { FailureCode } from "../shared/failures.ts";
import { Kind } from "../shared/layout.ts";
import { Order } from "../shared/opcodes.ts";

// @inline
export function requireNumbers(left: Cell, right: Cell): void {
  if (!left.isNumber || !right.isNumber) fail(FailureCode.WrongKind, left.header, right.header);
}

function refuseKinds(left: Cell, right: Cell): Cell {
  failSoftly(FailureCode.WrongKind, left.header, right.header);
  return left;
}

export function add(left: Cell, right: Cell): Cell {
  if (left.kind === Kind.String && right.kind === Kind.String) return concatenate(left, right);
  if (!left.isNumber || !right.isNumber) return refuseKinds(left, right);
  return addDecimals(toDecimal(left), toDecimal(right), false);
}

export function subtract(left: Cell, right: Cell): Cell {
  if (!left.isNumber || !right.isNumber) return refuseKinds(left, right);
  return addDecimals(toDecimal(left), toDecimal(right), true);
}

export function multiply(left: Cell, right: Cell): Cell {
  if (!left.isNumber || !right.isNumber) return refuseKinds(left, right);
  return multiplyDecimals(toDecimal(left), toDecimal(right));
}

export function divide(left: Cell, right: Cell): Cell {
  if (!left.isNumber || !right.isNumber) return refuseKinds(left, right);
  return divideDecimals(toDecimal(left), toDecimal(right));
}

export function remainder(left: Cell, right: Cell): Cell {
  requireNumbers(left, right);
  const dividend = toDecimal(left);
  const divisor = toDecimal(right);
  if (!isWhole(dividend) || !isWhole(divisor)) fail(FailureCode.NotWhole);
  return remainderOfDecimals(dividend, divisor);
}

export function orderOf(difference: i32): Order {
  return difference === 0 ? Order.Same : difference < 0 ? Order.Less : Order.Greater;
}

export function compare(left: Cell, right: Cell): Order {
  if (left.kind === Kind.String && right.kind === Kind.String) return orderOf(compareStrings(left, right));
  if (!left.isNumber || !right.isNumber) {
    refuseKinds(left, right);
    return Order.Unordered;
  }
  return orderOf(compareDecimals(toDecimal(left), toDecimal(right)));
}

export function equal(left: Cell, right: Cell): bool {
  if (left.isContainer && right.isContainer) fail(FailureCode.WrongKind, left.header, right.header);
  return deepEqual(left, right, sameDecimal);
}

export function truthOf(value: Cell): bool {
  if (!value.isBoolean) fail(FailureCode.WrongKind, value.header);
  return value.kind === Kind.True;
}

/** The number without its spelling. */
export function plus(value: Cell): Cell {
  if (!value.isNumber) fail(FailureCode.WrongKind, value.header);
  const decimal = toDecimal(value);
  if (decimal.kind === Kind.LongDecimal) operand(decimal);
  return decimal;
}

export function negate(value: Cell): Cell {
  return negateDecimal(plus(value));
}
