const UNITS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const DURATION = /^(?:\d+(?:ms|[smhdw]) *)+$/;
const TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/;

/**
 * The moment that a delay or a timeout names, in Unix milliseconds. NaN for a time that needs a calendar or a zone.
 * @param {import("slotwise").TimeValue | import("slotwise").Deadline} time
 * @param {number} start
 * @returns {number}
 */
export function momentOf(time, start) {
  const { until, for: length = time, tz } = Object(time);
  if (typeof until === "string") return TIMESTAMP.test(until) ? Date.parse(until) : Number.NaN;
  if (until !== undefined) return Number(String(until));
  if (typeof length !== "string") return start + Number(String(length));
  if (!DURATION.test(length) || (tz && /[dw]/.test(length))) return Number.NaN;
  return Array.from(length.matchAll(/(\d+)([a-z]+)/g)).reduce(
    (sum, [, count, unit]) => sum + count * UNITS[unit],
    start,
  );
}
