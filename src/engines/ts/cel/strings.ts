import { textSteps } from "../../../../assembly/shared/steps.ts";
import type { Site } from "../../../ir/nodes.ts";
import { compileRe2 } from "../../../types/pattern.ts";
import type { Pattern } from "../../../types/schema.ts";
import { exceedsBytes } from "../../../value/text.ts";
import type { State } from "../state.ts";
import { badPattern } from "./messages.ts";
import { CelError, type Outcome } from "./values.ts";

/** Scanning this many code points costs one unit. */
const SCAN_UNIT = 10;
const SURROGATE = /[\ud800-\udbff]/;

export function codePoints(text: string): number {
  let count = text.length;
  if (!SURROGATE.test(text)) return count;
  for (let at = 0; at < text.length; at++) if ((text.codePointAt(at) ?? 0) > 0xffff) count--;
  return count;
}

export function chargeScan(state: State, length: number, site: Site): void {
  if (length < SCAN_UNIT) return;
  state.charge(Math.floor(length / SCAN_UNIT), site);
  state.spend(textSteps(length), site);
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

export function startsWith(state: State, text: string, prefix: string, site: Site): boolean {
  chargeShorter(state, text, prefix, site);
  return text.startsWith(prefix) && !splitsPair(text, prefix.length);
}

export function endsWith(state: State, text: string, suffix: string, site: Site): boolean {
  chargeShorter(state, text, suffix, site);
  return text.endsWith(suffix) && !splitsPair(text, text.length - suffix.length);
}

function splitsPair(text: string, at: number): boolean {
  return (text.codePointAt(at - 1) ?? 0) > 0xffff;
}

/** For a longer part, `includes` can take the product of the two lengths. */
const LONGEST_NATIVE_PART = 64;
/** Searching unit by unit takes as long as copying the text this many times. */
const SEARCH_PASSES = 4;

export function contains(state: State, text: string, part: string, site: Site): boolean {
  chargeScan(state, codePoints(text) + codePoints(part), site);
  if (part.length <= LONGEST_NATIVE_PART && part.isWellFormed()) return text.includes(part);
  state.spend(SEARCH_PASSES * textSteps(text.length), site);
  return search(text, part);
}

/** Knuth, Morris and Pratt's search, which takes linear time whatever the texts hold. */
function search(text: string, part: string): boolean {
  if (part.length > text.length) return false;
  const fallbacks = new Int32Array(part.length);
  const extend = (matched: number, unit: number): number => {
    let length = matched;
    while (length > 0 && part.charCodeAt(length) !== unit) length = fallbacks[length - 1];
    return part.charCodeAt(length) === unit ? length + 1 : 0;
  };
  for (let at = 1; at < part.length; at++) fallbacks[at] = extend(fallbacks[at - 1], part.charCodeAt(at));
  for (let end = 1, matched = 0; end <= text.length; end++) {
    matched = extend(matched, text.charCodeAt(end - 1));
    if (matched === part.length && !splitsPair(text, end) && !splitsPair(text, end - matched)) return true;
  }
  return false;
}

const COMPILE_STEPS = 64;

/** `matches` for one place in a program. It keeps its last pattern, which is nearly always its only one. */
export function createMatcher(): (state: State, text: string, source: string, site: Site) => Outcome {
  let last: { readonly source: string; readonly pattern: Pattern | string } | undefined;
  return (state, text, source, site) => {
    chargeScan(state, codePoints(text), site);
    state.spend(textSteps(source.length), site);
    if (last?.source !== source) {
      state.spend(COMPILE_STEPS * (1 + source.length), site);
      last = { source, pattern: compileRe2(source) };
      if (typeof last.pattern !== "string") state.spend(COMPILE_STEPS * last.pattern.size, site);
    }
    const { pattern } = last;
    if (typeof pattern === "string") return new CelError(site, badPattern());
    state.spend(pattern.size * (1 + textSteps(text.length)), site);
    return pattern.test(text);
  };
}
