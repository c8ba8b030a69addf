import type { CelTimePart, Site } from "../../../ir/nodes.ts";
import type { State } from "../state.ts";
import { timeOutOfRange, unknownZone } from "./messages.ts";
import { CelError, Count, Int } from "./values.ts";
import { offsetSeconds, zoneOffset } from "./zones.ts";

const MILLISECOND = 1_000_000n;
export const SECOND = 1_000_000_000n;
const MINUTE = 60_000_000_000n;
const HOUR = 3_600_000_000_000n;
const YEAR_1 = -62_135_596_800_000_000_000n;
const YEAR_10000 = 253_402_300_800_000_000_000n;
const DAY_IN_MILLISECONDS = 86_400_000;

/** Parsing, printing or splitting a time goes through `Date`, and takes as long as this many plain steps. */
export const TIME_STEPS = 32;

export function makeTimestamp(nanoseconds: bigint, site: Site): Count | CelError {
  const isInRange = nanoseconds >= YEAR_1 && nanoseconds < YEAR_10000;
  return isInRange ? new Count("timestamp", nanoseconds) : new CelError(site, timeOutOfRange());
}

export function makeDuration(nanoseconds: bigint, site: Site): Count | CelError {
  const isInRange = BigInt.asIntN(64, nanoseconds) === nanoseconds;
  return isInRange ? new Count("duration", nanoseconds) : new CelError(site, timeOutOfRange());
}

/** Whole units since 1970, rounded down also before it. */
export function unitsSinceEpoch(timestamp: bigint, unit: bigint): bigint {
  return (timestamp - YEAR_1) / unit + YEAR_1 / unit;
}

const RFC_3339 = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(Z|[+-]\d\d:\d\d)$/;

export function parseTimestamp(text: string, site: Site): Count | CelError {
  const [, clock, fraction = "", zone] = RFC_3339.exec(text) ?? [];
  const date = new Date(`${clock}Z`);
  const offset = zone === "Z" ? 0 : offsetSeconds(zone ?? "");
  // `Date` rolls 30 February over into March, which printing it again brings to light.
  if (offset === undefined || !date.toJSON()?.startsWith(clock))
    return new CelError(site, { why: "unreadable", target: "timestamp" });
  return makeTimestamp(BigInt(date.getTime()) * MILLISECOND - BigInt(offset) * SECOND + share(fraction, SECOND), site);
}

const FRACTION_DIGITS = 18;

/** The part of `unit` that the digits after a point stand for. */
function share(fraction: string, unit: bigint): bigint {
  const digits = fraction.slice(0, FRACTION_DIGITS);
  return (BigInt(digits) * unit) / 10n ** BigInt(digits.length);
}

const UNITS: Readonly<Record<string, bigint>> = { h: HOUR, m: MINUTE, s: SECOND, ms: MILLISECOND, ns: 1n };
const MICROSECOND = 1000n;
const MOST_DIGITS = 19;

/** As Go reads one: a sign, then amounts with units, such as `-1h30.5m`. */
export function parseDuration(text: string, site: Site): Count | CelError {
  const amounts = text.replace(/^[+-]/, "");
  if (amounts === "0") return makeDuration(0n, site);
  let [total, read] = [0n, 0];
  for (const [term, whole, fraction = "", name] of amounts.matchAll(/(?=\.?\d)(\d*)(?:\.(\d*))?([nuµμm]?s|m|h)/gy)) {
    const unit = UNITS[name] ?? MICROSECOND;
    const digits = whole.replace(/^0+/, "");
    if (digits.length > MOST_DIGITS) return new CelError(site, timeOutOfRange());
    total += BigInt(digits) * unit + share(fraction, unit);
    read += term.length;
  }
  if (read === 0 || read < amounts.length) return new CelError(site, { why: "unreadable", target: "duration" });
  return makeDuration(text.startsWith("-") ? -total : total, site);
}

/** A timestamp in RFC 3339 and UTC, or a duration in seconds. */
export function timeText({ typeName, value }: Count): string {
  if (typeName === "duration") {
    const size = value < 0n ? -value : value;
    return `${value < 0n ? "-" : ""}${size / SECOND}${fractionText(size % SECOND)}s`;
  }
  const seconds = unitsSinceEpoch(value, SECOND);
  const clock = new Date(Number(seconds) * 1000).toISOString().replace(".000Z", "");
  return `${clock}${fractionText(value - seconds * SECOND)}Z`;
}

function fractionText(nanoseconds: bigint): string {
  return nanoseconds === 0n ? "" : `.${String(nanoseconds).padStart(9, "0").replace(/0+$/, "")}`;
}

const CALENDAR: Readonly<Record<CelTimePart, (date: Date) => number>> = {
  getFullYear: (date) => date.getUTCFullYear(),
  getMonth: (date) => date.getUTCMonth(),
  getDate: (date) => date.getUTCDate(),
  getDayOfMonth: (date) => date.getUTCDate() - 1,
  getDayOfWeek: (date) => date.getUTCDay(),
  getDayOfYear: (date) => (date.getTime() - new Date(date).setUTCMonth(0, 1)) / DAY_IN_MILLISECONDS,
  getHours: (date) => date.getUTCHours(),
  getMinutes: (date) => date.getUTCMinutes(),
  getSeconds: (date) => date.getUTCSeconds(),
  getMilliseconds: (date) => date.getUTCMilliseconds(),
};

export function timestampPart(state: State, part: CelTimePart, time: bigint, zone: string, site: Site): Int | CelError {
  const milliseconds = Number(unitsSinceEpoch(time, MILLISECOND));
  const offset = zoneOffset(state, zone, milliseconds, site);
  if (offset === undefined) return new CelError(site, unknownZone());
  return new Int(CALENDAR[part](new Date(milliseconds + offset * 1000)));
}

/** The whole duration in hours, minutes or seconds; but only the milliseconds beyond its seconds. */
export function durationPart(part: CelTimePart, duration: bigint): Int | undefined {
  if (part === "getMilliseconds") return new Int(Number((duration % SECOND) / MILLISECOND));
  const unit = part === "getHours" ? HOUR : part === "getMinutes" ? MINUTE : part === "getSeconds" ? SECOND : undefined;
  return unit === undefined ? undefined : new Int(Number(duration / unit));
}
