import { Byte } from "../base/bytes.ts";
import { Cell } from "../base/cell.ts";
import { Output, reserve, writeByte } from "../base/output.ts";
import { writeShort } from "../decimal/print.ts";
import { Kind } from "../shared/layout.ts";
import { DAY_SECONDS, dateOf, MICROSECONDS, NANOSECONDS, secondsOf, YEAR_1 } from "./calendar.ts";

const TIME_MARK = 0x54;
export const UTC_MARK = 0x5a;
export const SECONDS_MARK = 0x73;

/** A timestamp in RFC 3339 and UTC, or a duration in seconds. */
export function writeTime(time: Cell): void {
  if (time.kind === Kind.Duration) {
    if (time.integer < 0) writeByte(Byte.Minus);
    writeShort(abs(time.integer / NANOSECONDS), 0);
    writeFraction(i32(abs(time.integer % NANOSECONDS)), SECONDS_MARK);
    return;
  }
  const seconds = secondsOf(time);
  const clock = i32((seconds - YEAR_1) % DAY_SECONDS);
  const date = dateOf(i32((seconds - clock) / DAY_SECONDS));
  writeDigits(date / 10_000, 4, Byte.Minus);
  writeDigits(date / 100, 2, Byte.Minus);
  writeDigits(date, 2, TIME_MARK);
  writeDigits(clock / 3600, 2, Byte.Colon);
  writeDigits((clock / 60) % 60, 2, Byte.Colon);
  writeDigits(clock % 60, 2, 0);
  writeFraction(i32(time.integer - seconds * MICROSECONDS) * 1000 + time.exponent, UTC_MARK);
}

/** The last `count` digits of a number, and then a mark unless that is 0. */
function writeDigits(value: i32, count: i32, mark: i32): void {
  const to = reserve(count + 1);
  for (let at = count - 1, left = value; at >= 0; at--, left /= 10) store<u8>(to + at, Byte.Zero + (left % 10));
  store<u8>(to + count, mark);
  Output.at = to + count + usize(mark !== 0);
}

function writeFraction(nanoseconds: i32, mark: i32): void {
  let count = 9;
  let digits = nanoseconds;
  for (; count > 0 && digits % 10 === 0; digits /= 10) count--;
  if (count > 0) writeByte(Byte.Point);
  writeDigits(digits, count, mark);
}
