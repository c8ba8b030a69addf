const DURATION = /^\d+(?:ms|mo|[smhdwy])(?: *\d+(?:ms|mo|[smhdwy]))*$/;
const PAIR = /(\d+)(ms|mo|[smhdwy])/g;
const UNIT_MS: Readonly<Record<string, number | undefined>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

const RFC_3339 = /^(\d{4}-\d\d-\d\d)[Tt ](\d\d:\d\d):(?:[0-5]\d|60)(?:\.\d+)?(?:[Zz]|([+-]\d\d:\d\d))$/;
const DATE_AND_CLOCK = /^(\d{4}-\d\d-\d\d)(?:(?:T| +)(\S+))?$/;
const DATE_PATTERN = /^(\*|\d{4})-(\*|\d\d?)-(\*|\d\d?)$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)$/i;
const CLOCK_FIELD_ENDS = [24, 60, 60];
const LEAP_YEAR = 2000;
const LONG_MONTH = 1;

const OFFSET = /^[+-](?:[01]\d|2[0-3]):[0-5]\d$/;
const ZONE_NAME = /^[A-Za-z][\w+-]*(?:\/[\w+-]+)+$/;

export function isDuration(text: string): boolean {
  return DURATION.test(text);
}

/** Undefined unless the text is a duration in `ms s m h`: the length of a longer unit depends on the calendar. */
export function fixedDurationMs(text: string): number | undefined {
  if (!isDuration(text)) return undefined;
  let total = 0;
  for (const [, count, unit] of text.matchAll(PAIR)) {
    const unitMs = UNIT_MS[unit];
    if (unitMs === undefined) return undefined;
    total += Number(count) * unitMs;
  }
  return total;
}

/** Whether the text is one of the forms that `until` takes. */
export function isInstant(text: string): boolean {
  const stamp = RFC_3339.exec(text);
  if (stamp) return isDate(stamp[1]) && isClock(stamp[2]) && (stamp[3] === undefined || OFFSET.test(stamp[3]));
  const dated = DATE_AND_CLOCK.exec(text);
  if (dated && dated[2] === undefined) return isDate(dated[1]);
  if (dated && isClock(dated[2])) return isDate(dated[1]);
  const clockStart = text.lastIndexOf(" ") + 1;
  const [day, clock] = [text.slice(0, clockStart).trimEnd(), text.slice(clockStart)];
  if (day.startsWith("+")) return isDuration(day.slice(1)) && isClock(clock);
  return (day === "" || WEEKDAY.test(day) || isDate(day)) && isClock(clock, isPatternField);
}

export function isTimeZone(text: string): boolean {
  return text === "UTC" || OFFSET.test(text) || ZONE_NAME.test(text);
}

/** Whether some day of the calendar matches, where each part may be `*`. */
function isDate(text: string): boolean {
  const parts = DATE_PATTERN.exec(text);
  if (!parts) return false;
  const [year, month, day] = [LEAP_YEAR, LONG_MONTH, 1].map((any, index) =>
    parts[index + 1] === "*" ? any : Number(parts[index + 1]),
  );
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
}

function isClock(text: string, isField = isPlainField): boolean {
  const fields = text.split(":");
  return fields.length >= 2 && fields.length <= 3 && fields.every((field, at) => isField(field, CLOCK_FIELD_ENDS[at]));
}

function isPlainField(field: string, end: number): boolean {
  return /^\d\d?$/.test(field) && Number(field) < end;
}

function isPatternField(field: string, end: number): boolean {
  const [base, step, extra] = field.split("/");
  const isStep = step === undefined || (/^\d\d?$/.test(step) && Number(step) > 0);
  return (base === "*" || isPlainField(base, end)) && isStep && extra === undefined;
}
