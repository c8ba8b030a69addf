// The Gregorian calendar, with years that start in March, so that a leap day is the last of its year.

import { Cell, newCell } from "../base/cell.ts";
import { EXPONENT_SHIFT, Kind } from "../shared/layout.ts";

export const MICROSECONDS: i64 = 1_000_000;
export const NANOSECONDS: i64 = 1_000_000_000;
export const DAY_SECONDS: i64 = 86_400;
/** In seconds since 1970. */
export const YEAR_1: i64 = -62_135_596_800;
export const YEAR_10000: i64 = 253_402_300_800;

/** The calendar repeats after 400 years. */
const CYCLE_YEARS = 400;
const CYCLE_DAYS = 146_097;
/** From 1 March of the year -400, which keeps every count positive, to 1 January 1970. */
const EPOCH_DAY = 719_468 + CYCLE_DAYS;

/** `nanoseconds` is from 0 to 999. */
export function newTimestamp(microseconds: i64, nanoseconds: i32): Cell {
  return newCell(Kind.Timestamp | (nanoseconds << EXPONENT_SHIFT), microseconds);
}

/** Rounded down, also before 1970. */
export function secondsOf(timestamp: Cell): i64 {
  return (timestamp.integer - YEAR_1 * MICROSECONDS) / MICROSECONDS + YEAR_1;
}

export function daysInMonth(year: u32, month: u32): u32 {
  if (month !== 2) return 30 + ((month ^ (month >> 3)) & 1);
  return year % 4 === 0 && (year % 100 !== 0 || year % CYCLE_YEARS === 0) ? 29 : 28;
}

export function daysSinceEpoch(year: u32, month: u32, day: u32): i32 {
  const years: u32 = year + CYCLE_YEARS - u32(month < 3);
  const months: u32 = (month + 9) % 12;
  return (
    i32(years * 365 + years / 4 - years / 100 + years / CYCLE_YEARS + (153 * months + 2) / 5 + day - 1) - EPOCH_DAY
  );
}

/** The date as the number yyyymmdd. */
export function dateOf(daysSince1970: i32): i32 {
  const days = daysSince1970 + EPOCH_DAY;
  const inCycle = days % CYCLE_DAYS;
  const years = (inCycle - inCycle / 1460 + inCycle / 36_524 - inCycle / (CYCLE_DAYS - 1)) / 365;
  const inYear = inCycle - (years * 365 + years / 4 - years / 100);
  const months = (5 * inYear + 2) / 153;
  const month = ((months + 2) % 12) + 1;
  const year = (days / CYCLE_DAYS - 1) * CYCLE_YEARS + years + i32(month < 3);
  return year * 10_000 + month * 100 + inYear - (153 * months + 2) / 5 + 1;
}
