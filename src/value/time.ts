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

const RFC_3339 =
  /^(\d{4})-(\d\d)-(\d\d)T([01]\d|2[0-3]):([0-5]\d):([0-5]\d)(?:\.(\d+))?(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))$/;
/** The calendar repeats after this many years, and `Date.UTC` misreads the years below 100. */
const CYCLE_YEARS = 400;
const CYCLE_SECONDS = 146_097 * 86_400;

/** Nothing if the text is not RFC 3339. The result may be outside the range of a timestamp. */
export function readTimestamp(text: string): bigint | undefined {
  const match = RFC_3339.exec(text);
  if (match === null) return undefined;
  const [year, month, day] = [Number(match[1]) + CYCLE_YEARS, Number(match[2]), Number(match[3])];
  const midnight = Date.UTC(year, month - 1, day);
  if (month < 1 || month > 12 || day < 1 || midnight >= Date.UTC(year, month, 1)) return undefined;
  const offset = match[8] ? Number(`${match[8]}1`) * (Number(match[9]) * 60 + Number(match[10])) : 0;
  const minutes = Number(match[4]) * 60 + Number(match[5]) - offset;
  const whole = BigInt(midnight / 1000 - CYCLE_SECONDS + minutes * 60 + Number(match[6])) * SECOND;
  return match[7] ? whole + share(match[7], SECOND) : whole;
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
