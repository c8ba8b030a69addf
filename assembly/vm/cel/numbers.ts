// CEL's ints and doubles, and what a number from the context is in arithmetic.

import { Cell, newDouble, newInt } from "../../base/cell.ts";
import { compareDecimals, isWhole, saturatedInteger } from "../../decimal/arithmetic.ts";
import { doubleOfText } from "../../decimal/double.ts";
import { toDecimal } from "../../decimal/parse.ts";
import { Why } from "../../shared/failures.ts";
import { Flag, Kind } from "../../shared/layout.ts";
import { Op } from "../../shared/opcodes.ts";
import { newError, refuse } from "./errors.ts";

export function asInt(value: Cell): Cell {
  if (value.kind !== Kind.NumberText) return value;
  const decimal = toDecimal(value);
  if (!isWhole(decimal)) return newError(Why.NotWhole);
  const int = newInt(saturatedInteger(decimal));
  const mayHaveSaturated = int.integer === i64.MAX_VALUE || int.integer === i64.MIN_VALUE;
  return mayHaveSaturated && compareDecimals(decimal, toDecimal(int)) !== 0 ? newError(Why.IntOverflow) : int;
}

export function asDouble(value: Cell): Cell {
  return value.kind === Kind.NumberText ? newDouble(doubleOfText(value)) : value;
}

/** With no declared type, the spelling decides. */
export function asSpelt(value: Cell): Cell {
  return value.has(Flag.HasFraction | Flag.HasExponent) ? asDouble(value) : asInt(value);
}

export function arithmetic(op: Op, leftOperand: Cell, rightOperand: Cell): Cell {
  if (!leftOperand.isNumber || !rightOperand.isNumber) return refuse(leftOperand, rightOperand);
  const left = asSpelt(leftOperand);
  const right = asSpelt(rightOperand);
  if (left.kind === Kind.Int && right.kind === Kind.Int) return intArithmetic(op, left.integer, right.integer);
  if (left.kind !== Kind.Double || right.kind !== Kind.Double || op === Op.CelRemainder) return refuse(left, right);
  if (op === Op.CelAdd) return newDouble(left.double + right.double);
  if (op === Op.CelSubtract) return newDouble(left.double - right.double);
  return newDouble(op === Op.CelMultiply ? left.double * right.double : left.double / right.double);
}

function intArithmetic(op: Op, left: i64, right: i64): Cell {
  if (op === Op.CelAdd) return checked(left + right, ((left ^ (left + right)) & (right ^ (left + right))) < 0);
  if (op === Op.CelSubtract) return checked(left - right, ((left ^ right) & (left ^ (left - right))) < 0);
  const negatesLowest = right === -1 && left === i64.MIN_VALUE;
  if (op === Op.CelMultiply) {
    return checked(left * right, negatesLowest || (right !== 0 && right !== -1 && (left * right) / right !== left));
  }
  if (right === 0) return newError(Why.DivisionByZero);
  if (negatesLowest) return newError(Why.IntOverflow);
  return newInt(op === Op.CelDivide ? left / right : left % right);
}

function checked(value: i64, overflowed: bool): Cell {
  return overflowed ? newError(Why.IntOverflow) : newInt(value);
}

export function celNegate(operand: Cell): Cell {
  const number = asSpelt(operand);
  if (number.kind === Kind.Double) return newDouble(-number.double);
  return number.kind === Kind.Int ? checked(-number.integer, number.integer === i64.MIN_VALUE) : refuse(number);
}
