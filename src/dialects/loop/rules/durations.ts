import type { YamlField } from "../../field.ts";

/** As Go's `time.ParseDuration` reads it, with some digit that is not 0. */
export const DURATION = /^(?=.*[1-9])\+?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:ns|[uµμ]s|ms|s|m|h))+$/;

const SECONDS: Readonly<Record<string, number>> = { ns: 1e-9, ms: 1e-3, s: 1, m: 60, h: 3600 };
const MICROSECOND = 1e-6;

/** Whether both are durations, and the first is the longer. */
export function isLonger(one: YamlField | undefined, other: YamlField | undefined): boolean {
  return nanoseconds(one) > nanoseconds(other);
}

/** NaN for anything but a duration. */
function nanoseconds(field: YamlField | undefined): number {
  const text = field?.text ?? "";
  if (!DURATION.test(text)) return Number.NaN;
  const parts = Array.from(text.matchAll(/([\d.]+)([^\d.]+)/g));
  return parts.reduce(
    (sum, [, count, unit]) => sum + Math.round(Number(count) * (SECONDS[unit] ?? MICROSECOND) * 1e9),
    0,
  );
}
