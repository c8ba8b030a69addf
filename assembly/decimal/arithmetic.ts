// Exact arithmetic on decimal cells. Each operation tries one machine word first, and goes to limbs if that overflows.

import { Cell, newShort } from "../base/cell.ts";
import { fail } from "../base/evaluation.ts";
import { FailureCode } from "../shared/failures.ts";
import { Kind, SHORT_DIGITS, SHORT_EXPONENT } from "../shared/layout.ts";
import { BASE, Long, longOf, powerOfTen, withinLimit } from "./long.ts";
import { addLongs, compareLongs, multiplyLongs, negateLong, roundLong } from "./long-arithmetic.ts";
import { divideByWord, divideLongs, remainderOfLongs, WORD_DIVISOR_LIMIT } from "./long-division.ts";
import { longCell, toLong } from "./parse.ts";

const SHORT_LIMIT: i64 = 1_000_000_000_000_000_000;
/** Stands for a coefficient that overflowed. No real one is this large. */
const OVERFLOW: i64 = 4 * SHORT_LIMIT;
/** Two words with this many leading zeros between them have a product below 2^59, which is short. */
const PRODUCT_ZEROS = 69;

// @inline
function areShort(left: Cell, right: Cell): bool {
  return left.kind === Kind.ShortDecimal && right.kind === Kind.ShortDecimal;
}

// @inline
export function operand(decimal: Cell): Long {
  return withinLimit(toLong(decimal));
}

// @inline
function result(long: Long): Cell {
  return longCell(withinLimit(long));
}

/** A short decimal's coefficient under a lower exponent. */
// @inline
function scaledTo(short: Cell, exponent: i32): i64 {
  const shift = short.exponent - exponent;
  const fits = shift <= SHORT_DIGITS && u64(abs(short.integer)) < powerOfTen(SHORT_DIGITS - shift);
  return fits ? short.integer * i64(powerOfTen(shift)) : OVERFLOW;
}

export function addDecimals(left: Cell, right: Cell, subtracts: bool): Cell {
  if (areShort(left, right)) {
    const exponent = min<i32>(left.exponent, right.exponent);
    const addend = scaledTo(right, exponent);
    const sum = scaledTo(left, exponent) + (subtracts ? -addend : addend);
    if (abs(sum) < SHORT_LIMIT) return newShort(sum, exponent);
  }
  return result(addLongs(operand(left), operand(right), subtracts));
}

export function multiplyDecimals(left: Cell, right: Cell): Cell {
  if (areShort(left, right)) {
    const exponent = i32(left.exponent) + right.exponent;
    const fits = clz(abs(left.integer)) + clz(abs(right.integer)) >= PRODUCT_ZEROS;
    if (fits && abs(exponent) <= SHORT_EXPONENT) return newShort(left.integer * right.integer, exponent);
  }
  return result(multiplyLongs(operand(left), operand(right)));
}

export function divideDecimals(left: Cell, right: Cell): Cell {
  if (isZero(right)) fail(FailureCode.DivisionByZero);
  if (right.kind !== Kind.ShortDecimal || u64(abs(right.integer)) >= WORD_DIVISOR_LIMIT) {
    return result(divideLongs(operand(left), operand(right)));
  }
  const dividend =
    left.kind === Kind.ShortDecimal
      ? longOf(left.integer, i32(left.exponent) - right.exponent)
      : multiplyLongs(operand(left), longOf(1, -i32(right.exponent)));
  return result(divideByWord(dividend, abs(right.integer), right.integer < 0));
}

export function remainderOfDecimals(left: Cell, right: Cell): Cell {
  if (isZero(right)) fail(FailureCode.DivisionByZero);
  if (areShort(left, right) && left.exponent === right.exponent)
    return newShort(left.integer % right.integer, left.exponent);
  return result(remainderOfLongs(operand(left), operand(right)));
}

export function negateDecimal(decimal: Cell): Cell {
  if (decimal.kind === Kind.ShortDecimal) return newShort(-decimal.integer, decimal.exponent);
  return longCell(negateLong(operand(decimal)));
}

export function roundDecimal(decimal: Cell, places: i32): Cell {
  const dropped = -places - decimal.exponent;
  if (decimal.kind !== Kind.ShortDecimal || dropped > SHORT_DIGITS) return result(roundLong(operand(decimal), -places));
  if (dropped <= 0) return decimal;
  const unit = i64(powerOfTen(dropped));
  return newShort((decimal.integer + (decimal.integer < 0 ? -unit : unit) / 2) / unit, -places);
}

/** Negative, zero or positive. */
export function compareDecimals(left: Cell, right: Cell): i32 {
  if (areShort(left, right)) {
    const exponent = min<i32>(left.exponent, right.exponent);
    const one = scaledTo(left, exponent);
    const other = scaledTo(right, exponent);
    if (one !== OVERFLOW && other !== OVERFLOW) return i32(one > other) - i32(one < other);
  }
  return compareLongs(toLong(left), toLong(right));
}

export function isZero(decimal: Cell): bool {
  return decimal.kind === Kind.ShortDecimal ? decimal.integer === 0 : toLong(decimal).count === 0;
}

export function isNegative(decimal: Cell): bool {
  return decimal.kind === Kind.ShortDecimal ? decimal.integer < 0 : toLong(decimal).negative;
}

export function isWhole(decimal: Cell): bool {
  if (decimal.kind === Kind.LongDecimal) return toLong(decimal).exponent >= 0;
  if (decimal.exponent >= 0 || decimal.integer === 0) return true;
  return decimal.exponent >= -SHORT_DIGITS && decimal.integer % i64(powerOfTen(-decimal.exponent)) === 0;
}

/** A whole decimal's value, held to the range of an i64. */
export function saturatedInteger(decimal: Cell): i64 {
  if (decimal.kind === Kind.ShortDecimal && decimal.exponent === 0) return decimal.integer;
  const long = toLong(decimal);
  const bound = long.negative ? i64.MIN_VALUE : i64.MAX_VALUE;
  if (long.exponent + long.count > 3 || long.limbOrZero(2 - long.low) > 9) return bound;
  let magnitude: u64 = 0;
  for (let exponent = 2; exponent >= 0; exponent--) magnitude = magnitude * BASE + long.limbOrZero(exponent - long.low);
  if (magnitude > u64(i64.MAX_VALUE)) return bound;
  return long.negative ? -i64(magnitude) : i64(magnitude);
}
