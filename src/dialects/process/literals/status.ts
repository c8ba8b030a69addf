const STATUS_PATTERN = /^(?:\d{3}|[1-5]xx)$/;
const HTTP_CODE = /^http\.(\d{3})$/;

export const STATUS_RANGES: readonly string[] = ["1xx", "2xx", "3xx", "4xx", "5xx"];

export function isStatusPattern(text: string): boolean {
  return STATUS_PATTERN.test(text);
}

export function isSuccessPattern(pattern: string): boolean {
  return pattern.startsWith("2");
}

/** The statuses that a pattern covers, as text. */
export function statusesOf(pattern: string): string[] {
  if (!pattern.endsWith("xx")) return [pattern];
  return Array.from({ length: 100 }, (_, low) => String(Number(pattern[0]) * 100 + low));
}

/** What a table of patterns holds for a status. An exact status beats a range. */
export function entryForStatus<Entry>(entries: ReadonlyMap<string, Entry>, status: string): Entry | undefined {
  return entries.has(status) ? entries.get(status) : entries.get(rangeOf(status));
}

export function coversStatus(patterns: readonly string[], status: string): boolean {
  return patterns.includes(status) || patterns.includes(rangeOf(status));
}

/** The patterns that a fetch accepts when it has no `accepted_status`. */
export function acceptedByDefault(responsePatterns: Iterable<string>): string[] {
  const declared = [...responsePatterns].filter(isSuccessPattern);
  return declared.length > 0 ? declared : ["2xx"];
}

/** `404` for `http.404`. */
export function statusOfCode(code: string): string | undefined {
  return HTTP_CODE.exec(code)?.[1];
}

function rangeOf(status: string): string {
  return `${status[0]}xx`;
}
