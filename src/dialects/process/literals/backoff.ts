import { isNumeric, numberText } from "../../../value/number.ts";
import type { Value } from "../../../value/value.ts";
import { fixedDurationMs } from "./time.ts";

export const DEFAULT_DELAY_MS = 1000;
const DEFAULT_FACTOR = 2;
const DEFAULT_MAX_DELAY_MS = 300_000;

/** The values of a `retry` mapping, with times in milliseconds. */
export interface Backoff {
  readonly delay?: number;
  readonly factor?: number;
  readonly maxDelay?: number;
}

/** A number, or a fixed duration in milliseconds. Waiting needs no more precision than a double has. */
export function amountOf(value: Value | undefined): number | undefined {
  if (typeof value === "string") return fixedDurationMs(value);
  return isNumeric(value) ? Number(numberText(value)) : undefined;
}

/** How long to wait after `failures` attempts. An expression can give what a literal may not, so each is clamped. */
export function backoffMs(
  { delay = DEFAULT_DELAY_MS, factor = DEFAULT_FACTOR, maxDelay }: Backoff,
  failures: number,
): number {
  if (delay <= 0) return 0;
  const ceiling = Math.min(maxDelay ?? Math.max(DEFAULT_MAX_DELAY_MS, delay), Number.MAX_SAFE_INTEGER);
  return Math.round(Math.max(0, Math.min(delay * Math.max(1, factor) ** (failures - 1), ceiling)));
}
