// What scanning strings adds to the CEL cost.

import { textSteps } from "../../../../assembly/shared/steps.ts";
import type { Site } from "../../../ir/nodes.ts";
import { exceedsBytes } from "../../../value/text.ts";
import type { State } from "../state.ts";
import { codePoints } from "../strings.ts";

/** Scanning this many code points costs one unit. */
export const SCAN_UNIT = 10;

export function chargeScan(state: State, length: number, site: Site): void {
  if (length < SCAN_UNIT) return;
  state.charge(Math.floor(length / SCAN_UNIT), site);
  state.spend(textSteps(length), site);
}

/** Charges for one pass over a string, and gives its code points. */
export function measure(state: State, text: string, site: Site): number {
  const size = codePoints(text);
  chargeScan(state, size, site);
  return size;
}

/** For a comparison, which stops at the end of the shorter string. */
export function chargeShorter(state: State, left: string, right: string, site: Site): void {
  if (left.length < SCAN_UNIT || right.length < SCAN_UNIT) return;
  // Twice as many UTF-16 units cannot be fewer code points, so a far longer string is never counted.
  const leftCount = left.length >= 2 * right.length ? Infinity : codePoints(left);
  const rightCount = right.length >= 2 * left.length || right === left ? Infinity : codePoints(right);
  chargeScan(state, Math.min(leftCount, rightCount), site);
}

export function concatenate(state: State, left: string, right: string, site: Site): string {
  if (left.length + right.length > state.limits.outputLength) state.fail({ why: "limit", limit: "outputLength" }, site);
  chargeScan(state, codePoints(left) + codePoints(right), site);
  const joined = left + right;
  if (exceedsBytes(joined, state.limits.outputLength)) state.fail({ why: "limit", limit: "outputLength" }, site);
  return joined;
}
