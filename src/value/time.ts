// CEL's timestamps and durations, as counts of nanoseconds. The checker reads constant ones, and the TS engine all.

export const MILLISECOND = 1_000_000n;
export const SECOND = 1_000_000_000n;
export const MINUTE = 60_000_000_000n;
export const HOUR = 3_600_000_000_000n;
export const MICROSECOND = 1000n;
export const YEAR_1 = -62_135_596_800_000_000_000n;
const YEAR_10000 = 253_402_300_800_000_000_000n;

export function isTimestamp(nanoseconds: bigint): boolean {
  return nanoseconds >= YEAR_1 && nanoseconds < YEAR_10000;
}

export function isDuration(nanoseconds: bigint): boolean {
  return BigInt.asIntN(64, nanoseconds) === nanoseconds;
}

/** Whole units since 1970, rounded down also before it. */
export function unitsSinceEpoch(timestamp: bigint, unit: bigint): bigint {
  return (timestamp - YEAR_1) / unit + YEAR_1 / unit;
}

const RFC_3339 = /^\d{4}-\d\d-\d\dT(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;
const FRACTION_AT = 20;
const OFFSET_LENGTH = 6;
const SHORTEST_MONTH = 28;
/** The calendar repeats after this many years, and `Date.UTC` misreads the years below 100. */
const CYCLE_YEARS = 400;
const CYCLE_SECONDS = 146_097 * 86_400;

/** Nothing if the text is not RFC 3339. The result may be outside the range of a timestamp. */
export function readTimestamp(text: string): bigint | undefined {
  if (!RFC_3339.test(text)) return undefined;
  const [year, month, day] = [digitsAt(text, 0, 4) + CYCLE_YEARS, digitsAt(text, 5, 7), digitsAt(text, 8, 10)];
  const midnight = Date.UTC(year, month - 1, day);
  if (month < 1 || month > 12 || day < 1 || (day > SHORTEST_MONTH && midnight >= Date.UTC(year, month, 1)))
    return undefined;
  const isUtc = text.endsWith("Z");
  const zone = text.length - (isUtc ? 1 : OFFSET_LENGTH);
  const offset = isUtc ? 0 : (text[zone] === "-" ? -1 : 1) * minutesAt(text, zone + 1);
  const seconds = midnight / 1000 - CYCLE_SECONDS + (minutesAt(text, 11) - offset) * 60 + digitsAt(text, 17, 19);
  const places = Math.min(zone - FRACTION_AT, 9);
  const nanoseconds = places > 0 ? digitsAt(text, FRACTION_AT, FRACTION_AT + places) * 10 ** (9 - places) : 0;
  return nanoseconds === 0 ? BigInt(seconds) * SECOND : BigInt(seconds) * SECOND + BigInt(nanoseconds);
}

function digitsAt(text: string, from: number, to: number): number {
  let value = 0;
  for (let at = from; at < to; at++) value = value * 10 + text.charCodeAt(at) - 0x30;
  return value;
}

/** For `23:59`. */
function minutesAt(text: string, at: number): number {
  return digitsAt(text, at, at + 2) * 60 + digitsAt(text, at + 3, at + 5);
}

const FRACTION_DIGITS = 18;

/** The part of `unit` that the digits after a point stand for. */
function share(fraction: string, unit: bigint): bigint {
  const digits = fraction.slice(0, FRACTION_DIGITS);
  return (BigInt(digits) * unit) / 10n ** BigInt(digits.length);
}

const UNITS: Readonly<Record<string, bigint>> = { h: HOUR, m: MINUTE, s: SECOND, ms: MILLISECOND, ns: 1n };
/** An amount with this many digits is outside the range already, so no more are read. */
const MOST_DIGITS = 20;

/** As Go reads one: a sign, then amounts with units, such as `-1h30.5m`. The result may be outside the range. */
export function readDuration(text: string): bigint | undefined {
  const amounts = text.replace(/^[+-]/, "");
  if (amounts === "0") return 0n;
  let [total, read] = [0n, 0];
  for (const [term, whole, fraction = "", name] of amounts.matchAll(/(?=\.?\d)(\d*)(?:\.(\d*))?([nuµμm]?s|m|h)/gy)) {
    const unit = UNITS[name] ?? MICROSECOND;
    total += BigInt(whole.replace(/^0+/, "").slice(0, MOST_DIGITS)) * unit + share(fraction, unit);
    read += term.length;
  }
  if (read === 0 || read < amounts.length) return undefined;
  return text.startsWith("-") ? -total : total;
}

/** In RFC 3339 and UTC. */
export function timestampText(timestamp: bigint): string {
  const seconds = unitsSinceEpoch(timestamp, SECOND);
  const clock = new Date(Number(seconds) * 1000).toISOString().replace(".000Z", "");
  return `${clock}${fractionText(timestamp - seconds * SECOND)}Z`;
}

/** In seconds. */
export function durationText(duration: bigint): string {
  const size = duration < 0n ? -duration : duration;
  return `${duration < 0n ? "-" : ""}${size / SECOND}${fractionText(size % SECOND)}s`;
}

function fractionText(nanoseconds: bigint): string {
  return nanoseconds === 0n ? "" : `.${String(nanoseconds).padStart(9, "0").replace(/0+$/, "")}`;
}
