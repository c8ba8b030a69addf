// CEL has ints and doubles, and a number from the context is exact. Arithmetic on two different kinds is exact too.

import { Cell, newDouble, newInt, newShort } from "../../base/cell.ts";
import {
  addDecimals,
  compareDecimals,
  divideDecimals,
  isWhole,
  isZero,
  multiplyDecimals,
  negateDecimal,
  remainderOfDecimals,
  saturatedInteger,
} from "../../decimal/arithmetic.ts";
import { decimalOfDouble } from "../../decimal/double.ts";
import { toDecimal } from "../../decimal/parse.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Flag, Kind } from "../../shared/layout.ts";
import { Op } from "../../shared/opcodes.ts";
import { newError, refuse } from "./errors.ts";
import { timeArithmetic } from "./time.ts";

// @inline
export function isFiniteNumber(number: Cell): bool {
  return number.kind !== Kind.Double || isFinite(number.double);
}

/** The decimal value of a finite number: of a literal its digits, and of a computed double its shortest text. */
// @inline
export function decimalOf(number: Cell): Cell {
  if (number.kind !== Kind.Double) return toDecimal(number);
  return number.has(Flag.Literal) ? toDecimal(number.written) : decimalOfDouble(number.double);
}

/** Drops the fraction of a decimal. */
export function truncatedInt(decimal: Cell): Cell {
  const int = newInt(saturatedInteger(decimal));
  if (int.integer !== i64.MAX_VALUE && int.integer !== i64.MIN_VALUE) return int;
  const sign = int.integer < 0 ? -1 : 1;
  const firstOutside = addDecimals(toDecimal(int), newShort(sign, 0), false);
  return compareDecimals(decimal, firstOutside) * sign >= 0 ? newError(FailureCode.IntOverflow) : int;
}

export function asInt(value: Cell): Cell {
  if (!value.isExact) return value;
  const decimal = toDecimal(value);
  return isWhole(decimal) ? truncatedInt(decimal) : newError(FailureCode.NotWhole);
}

export function arithmetic(op: Op, left: Cell, right: Cell): Cell {
  if (!left.isNumber || !right.isNumber) return timeArithmetic(op, left, right);
  if (left.kind === Kind.Int && right.kind === Kind.Int) return intArithmetic(op, left.integer, right.integer);
  if (left.kind === Kind.Double && right.kind === Kind.Double) {
    return op === Op.CelRemainder ? refuse(left, right) : newDouble(doubleArithmetic(op, left.double, right.double));
  }
  if (!isFiniteNumber(left) || !isFiniteNumber(right)) return newError(FailureCode.NotFinite);
  return exactArithmetic(op, decimalOf(left), decimalOf(right));
}

function doubleArithmetic(op: Op, left: f64, right: f64): f64 {
  if (op === Op.CelAdd) return left + right;
  if (op === Op.CelSubtract) return left - right;
  return op === Op.CelMultiply ? left * right : left / right;
}

function exactArithmetic(op: Op, left: Cell, right: Cell): Cell {
  if (op === Op.CelAdd || op === Op.CelSubtract) return addDecimals(left, right, op === Op.CelSubtract);
  if (op === Op.CelMultiply) return multiplyDecimals(left, right);
  if (op === Op.CelRemainder && !(isWhole(left) && isWhole(right))) return newError(FailureCode.NotWhole);
  if (isZero(right)) return newError(FailureCode.DivisionByZero);
  return op === Op.CelDivide ? divideDecimals(left, right) : remainderOfDecimals(left, right);
}

function intArithmetic(op: Op, left: i64, right: i64): Cell {
  if (op === Op.CelAdd) return checked(left + right, ((left ^ (left + right)) & (right ^ (left + right))) < 0);
  if (op === Op.CelSubtract) return checked(left - right, ((left ^ right) & (left ^ (left - right))) < 0);
  const negatesLowest = right === -1 && left === i64.MIN_VALUE;
  if (op === Op.CelMultiply) {
    return checked(left * right, negatesLowest || (right !== 0 && right !== -1 && (left * right) / right !== left));
  }
  if (right === 0) return newError(FailureCode.DivisionByZero);
  if (negatesLowest) return newError(FailureCode.IntOverflow);
  return newInt(op === Op.CelDivide ? left / right : left % right);
}

function checked(value: i64, overflowed: bool): Cell {
  return overflowed ? newError(FailureCode.IntOverflow) : newInt(value);
}

export function celNegate(number: Cell): Cell {
  if (number.isExact) return negateDecimal(toDecimal(number));
  if (number.kind === Kind.Double) return newDouble(-number.double);
  return number.kind === Kind.Int ? checked(-number.integer, number.integer === i64.MIN_VALUE) : refuse(number);
}
