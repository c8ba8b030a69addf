// Reading timestamps and durations, and their sums and differences.

import { Byte, byteAt, isDigit } from "../../base/bytes.ts";
import { Cell, newCell } from "../../base/cell.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Kind } from "../../shared/layout.ts";
import { Op } from "../../shared/opcodes.ts";
import {
  DAY_SECONDS,
  daysInMonth,
  daysSinceEpoch,
  MICROSECONDS,
  NANOSECONDS,
  newTimestamp,
  YEAR_1,
  YEAR_10000,
} from "../../time/calendar.ts";
import { SECONDS_MARK, UTC_MARK } from "../../time/print.ts";
import { newError, refuse } from "./errors.ts";

/** "0000-00-00T00:00", and how far each byte of a timestamp may lie above that. */
const LOWEST = memory.data<u8>([48, 48, 48, 48, 45, 48, 48, 45, 48, 48, 84, 48, 48, 58, 48, 48], 16);
const LEEWAY = memory.data<u8>([9, 9, 9, 9, 0, 1, 9, 0, 3, 9, 0, 2, 9, 0, 5, 9], 16);
const SECONDS_AT: usize = 16;
const SHORTEST_LENGTH = 20;
const OFFSET_LENGTH: usize = 6;
const FRACTION_DIGITS: usize = 18;

// @inline
function twoDigits(at: usize): i32 {
  return byteAt(at) * 10 + byteAt(at + 1) - 11 * Byte.Zero;
}

/** For `:59`. It is -1 if the text is anything else. */
// @inline
function sexagesimalAt(at: usize): i32 {
  const isValid = byteAt(at) === Byte.Colon && u32(byteAt(at + 1) - Byte.Zero) <= 5 && isDigit(byteAt(at + 2));
  return isValid ? twoDigits(at + 1) : -1;
}

function skipDigits(from: usize, end: usize): usize {
  let at = from;
  while (at < end && isDigit(byteAt(at))) at++;
  return at;
}

/** The part of `unit` that the digits after a point stand for, rounded down. */
function share(start: usize, end: usize, unit: u64): u64 {
  let part: u64 = 0;
  for (let at = min(end, start + FRACTION_DIGITS); at > start; at--)
    part = (part + unit * (byteAt(at - 1) - Byte.Zero)) / 10;
  return part;
}

export function timestampAt(seconds: i64, nanoseconds: i32): Cell {
  if (seconds < YEAR_1 || seconds >= YEAR_10000) return newError(FailureCode.TimeOutOfRange);
  return newTimestamp(seconds * MICROSECONDS + nanoseconds / 1000, nanoseconds % 1000);
}

/** `plain` is decoded RFC 3339. */
export function readTimestamp(plain: Cell): Cell {
  const start = plain.start;
  const end = start + plain.length;
  const fits = i8x16.all_true(i8x16.le_u(i8x16.sub(v128.load(start), v128.load(LOWEST)), v128.load(LEEWAY)));
  if (!fits || plain.length < SHORTEST_LENGTH) return newError(FailureCode.BadConversion);
  const year = twoDigits(start) * 100 + twoDigits(start + 2);
  const month = twoDigits(start + 5);
  const day = twoDigits(start + 8);
  const hour = twoDigits(start + 11);
  const second = sexagesimalAt(start + SECONDS_AT);
  if (u32(month - 1) > 11 || u32(day - 1) >= daysInMonth(year, month) || hour > 23 || second < 0)
    return newError(FailureCode.BadConversion);

  let zone = start + SHORTEST_LENGTH - 1;
  let nanoseconds = 0;
  if (byteAt(zone) === Byte.Point && isDigit(byteAt(zone + 1))) {
    const fraction = zone + 1;
    zone = skipDigits(fraction, end);
    nanoseconds = i32(share(fraction, zone, NANOSECONDS));
  }
  let minutes = hour * 60 + twoDigits(start + 14);
  if (zone + 1 !== end || byteAt(zone) !== UTC_MARK) {
    const offset = zone + OFFSET_LENGTH === end ? offsetMinutes(zone + 1) : -1;
    const sign = byteAt(zone);
    if (offset < 0 || (sign !== Byte.Plus && sign !== Byte.Minus)) return newError(FailureCode.BadConversion);
    minutes += sign === Byte.Plus ? -offset : offset;
  }
  return timestampAt(i64(daysSinceEpoch(year, month, day)) * DAY_SECONDS + minutes * 60 + second, nanoseconds);
}

/** For `23:59`. It is -1 if the text is anything else. */
function offsetMinutes(at: usize): i32 {
  const minutes = sexagesimalAt(at + 2);
  const isValid = isDigit(byteAt(at)) && isDigit(byteAt(at + 1)) && twoDigits(at) <= 23 && minutes >= 0;
  return isValid ? twoDigits(at) * 60 + minutes : -1;
}

const HOURS_MARK = 0x68;
const MINUTES_MARK = 0x6d;
/** The two ways to write µ, as little-endian words. */
const MICRO_SIGN: u16 = 0xb5c2;
const GREEK_MU: u16 = 0xbcce;
/** Above the size of any duration. A total is held to it, so that the rest of the text can still be checked. */
const TOO_LONG: u64 = 0x8000000000000001;

/** The length of the unit at an address, or 0 if there is none. */
function unitLength(at: usize, end: usize): usize {
  const letter = byteAt(at);
  const isMicro = load<u16>(at) === MICRO_SIGN || load<u16>(at) === GREEK_MU;
  const prefix: usize = isMicro ? 2 : usize(letter === Byte.N || letter === Byte.U || letter === MINUTES_MARK);
  if (at + prefix < end && byteAt(at + prefix) === SECONDS_MARK) return prefix + 1;
  return usize(at < end && (letter === MINUTES_MARK || letter === HOURS_MARK));
}

function unitNanoseconds(letter: i32, length: usize): u64 {
  if (length === 1) return NANOSECONDS * (letter === HOURS_MARK ? 3600 : letter === MINUTES_MARK ? 60 : 1);
  return letter === MINUTES_MARK ? 1_000_000 : letter === Byte.N ? 1 : 1000;
}

/** `total + count * unit`, held to `TOO_LONG`. */
function addUnits(total: u64, count: u64, unit: u64): u64 {
  return count > (TOO_LONG - total) / unit ? TOO_LONG : total + count * unit;
}

/** `plain` is decoded. As Go reads one: a sign, then amounts with units, such as `-1h30.5m`. */
export function readDuration(plain: Cell): Cell {
  const end = plain.start + plain.length;
  const isNegative = byteAt(plain.start) === Byte.Minus;
  let at = plain.start + usize(isNegative || byteAt(plain.start) === Byte.Plus);
  if (at >= end) return newError(FailureCode.BadConversion);
  if (at + 1 === end && byteAt(at) === Byte.Zero) return newCell(Kind.Duration, 0);
  let total: u64 = 0;
  while (at < end) {
    const point = skipDigits(at, end);
    const fraction = point + usize(point < end && byteAt(point) === Byte.Point);
    const mark = skipDigits(fraction, end);
    const length = unitLength(mark, end);
    if (length === 0 || (point === at && mark === fraction)) return newError(FailureCode.BadConversion);
    const unit = unitNanoseconds(byteAt(mark), length);
    let count: u64 = 0;
    for (; at < point; at++) count = addUnits(byteAt(at) - Byte.Zero, count, 10);
    total = addUnits(addUnits(total, count, unit), share(fraction, mark, unit), 1);
    at = mark + length;
  }
  if (total > u64(i64.MAX_VALUE) + u64(isNegative)) return newError(FailureCode.TimeOutOfRange);
  return newCell(Kind.Duration, isNegative ? -i64(total) : i64(total));
}

/** Negative, zero or positive, for two times of one kind. */
export function compareTimes(left: Cell, right: Cell): i32 {
  if (left.integer === right.integer) return i32(left.exponent) - right.exponent;
  return left.integer < right.integer ? -1 : 1;
}

/** For any operands that are not two numbers. */
export function timeArithmetic(op: Op, left: Cell, right: Cell): Cell {
  const sign = op === Op.CelAdd ? 1 : -1;
  if (op !== Op.CelAdd && op !== Op.CelSubtract) return refuse(left, right);
  if (left.kind === Kind.Timestamp && right.kind === Kind.Duration) return shifted(left, right.integer, sign);
  if (left.kind === Kind.Duration && right.kind === Kind.Timestamp && sign > 0) return shifted(right, left.integer, 1);
  if (left.kind === Kind.Timestamp && right.kind === Kind.Timestamp && sign < 0) return between(right, left);
  if (left.kind !== Kind.Duration || right.kind !== Kind.Duration) return refuse(left, right);
  const result = left.integer + sign * right.integer;
  const movesUp = sign > 0 ? right.integer > 0 : right.integer < 0;
  return result > left.integer === movesUp ? newCell(Kind.Duration, result) : newError(FailureCode.TimeOutOfRange);
}

function shifted(timestamp: Cell, duration: i64, sign: i32): Cell {
  // A thousand more keeps the remainder positive.
  const nanoseconds = 1000 + timestamp.exponent + sign * i32(duration % 1000);
  const microseconds = timestamp.integer + sign * (duration / 1000) + nanoseconds / 1000 - 1;
  const isInRange = microseconds >= YEAR_1 * MICROSECONDS && microseconds < YEAR_10000 * MICROSECONDS;
  return isInRange ? newTimestamp(microseconds, nanoseconds % 1000) : newError(FailureCode.TimeOutOfRange);
}

function between(from: Cell, to: Cell): Cell {
  const microseconds = to.integer - from.integer;
  const nanoseconds = microseconds * 1000 + to.exponent - from.exponent;
  // Just past the range, the product wraps around and changes its sign.
  const hasWrapped = microseconds !== 0 && microseconds < 0 !== nanoseconds < 0;
  const isTooLong = abs(microseconds) > i64.MAX_VALUE / 1000 + 1;
  return isTooLong || hasWrapped ? newError(FailureCode.TimeOutOfRange) : newCell(Kind.Duration, nanoseconds);
}
