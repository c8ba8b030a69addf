// The work on strings that all three languages share. It counts in code points, and never cuts a surrogate pair.

import { PART_STEPS, PATTERN_STEPS, REPLACEMENT_STEPS, scanSteps, textSteps } from "../../../assembly/shared/steps.ts";
import type { Node, Site } from "../../ir/nodes.ts";
import { TextBuilder } from "../../value/text-builder.ts";
import { literalPatternOf, PatternCache } from "../patterns.ts";
import type { State } from "./state.ts";
import { builtText, payForList } from "./text.ts";

const HIGH_SURROGATE = /[\ud800-\udbff]/;
const NON_ASCII = /[\u0080-\uffff]/;
const WHITE_SPACE = /\p{White_Space}/uy;

export function codePoints(text: string): number {
  let count = text.length;
  if (!HIGH_SURROGATE.test(text)) return count;
  for (let at = 1; at < text.length; at++) if (splitsPair(text, at)) count--;
  return count;
}

function splitsPair(text: string, at: number): boolean {
  return (text.codePointAt(at - 1) ?? 0) > 0xffff;
}

/** The offset that is `count` code points after `from`, or the end. */
export function skipCodePoints(text: string, from: number, count: number): number {
  let at = from;
  for (let left = count; left > 0 && at < text.length; left--) at += splitsPair(text, at + 1) ? 2 : 1;
  return at;
}

/** The code points from `from` up to `to`, which is not before it. Either may be past the end. */
export function sliceText(state: State, site: Site, text: string, from: number, to: number): string {
  state.spend(textSteps(text.length), site);
  if (!HIGH_SURROGATE.test(text)) return text.slice(from, to);
  const start = skipCodePoints(text, 0, from);
  return text.slice(start, skipCodePoints(text, start, to - from));
}

/** Without Unicode's White_Space at either end, which is not quite what `trim` removes. */
export function trimText(state: State, site: Site, text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && isSpaceAt(text, start)) start++;
  while (start < end && isSpaceAt(text, end - 1)) end--;
  state.spend(scanSteps(text.length - (end - start)), site);
  return text.slice(start, end);
}

function isSpaceAt(text: string, at: number): boolean {
  const unit = text.charCodeAt(at);
  if (unit < 0x80) return unit === 0x20 || (unit >= 0x09 && unit <= 0x0d);
  WHITE_SPACE.lastIndex = at;
  return WHITE_SPACE.test(text);
}

export function changeCase(state: State, site: Site, text: string, toUpper: boolean): string {
  if (NON_ASCII.test(text)) state.spend(scanSteps(text.length), site);
  return builtText(state, toUpper ? text.toUpperCase() : text.toLowerCase(), site);
}

/** The caller pays for the comparison. */
export function hasAffix(text: string, affix: string, atEnd: boolean): boolean {
  if (atEnd) return text.endsWith(affix) && !splitsPair(text, text.length - affix.length);
  return text.startsWith(affix) && !splitsPair(text, affix.length);
}

/** For a longer part, `indexOf` can take the product of the two lengths. */
const LONGEST_NATIVE_PART = 64;

/** Gives the first offset of `part` in `text` from some offset on, or -1. The caller pays for one pass over `text`. */
export function finderOf(state: State, site: Site, text: string, part: string): (from: number) => number {
  if (part.length > text.length) return () => -1;
  if (part.length <= LONGEST_NATIVE_PART && part.isWellFormed()) return (from) => text.indexOf(part, from);
  state.spend(scanSteps(text.length), site);
  return linearFinder(text, part);
}

export function holdsText(state: State, site: Site, text: string, part: string): boolean {
  state.spend(textSteps(text.length), site);
  return finderOf(state, site, text, part)(0) >= 0;
}

/** Knuth, Morris and Pratt's search, which takes linear time whatever the texts hold. */
function linearFinder(text: string, part: string): (from: number) => number {
  const borders = new Int32Array(part.length);
  const extend = (matched: number, unit: number): number => {
    let length = matched;
    while (length > 0 && part.charCodeAt(length) !== unit) length = borders[length - 1];
    return part.charCodeAt(length) === unit ? length + 1 : 0;
  };
  for (let at = 1; at < part.length; at++) borders[at] = extend(borders[at - 1], part.charCodeAt(at));
  return (from) => {
    for (let end = from + 1, matched = 0; end <= text.length; end++) {
      matched = extend(matched, text.charCodeAt(end - 1));
      if (matched === part.length && !splitsPair(text, end) && !splitsPair(text, end - matched)) return end - matched;
    }
    return -1;
  };
}

/** At most `limit` parts, 1 or more, of which the last holds the rest. An empty separator gives the code points. */
export function splitText(state: State, site: Site, text: string, separator: string, limit = Infinity): string[] {
  state.spend(2 * textSteps(text.length), site);
  const find = finderOf(state, site, text, separator);
  let count = separator === "" ? codePoints(text) : 1;
  if (separator !== "") for (let at = find(0); at >= 0; at = find(at + separator.length)) count++;
  count = Math.min(count, limit);
  payForList(state, count, PART_STEPS, site);
  const parts = new Array<string>(count);
  for (let part = 0, from = 0; part < count; part++) {
    const to = part === count - 1 ? text.length : separator === "" ? skipCodePoints(text, from, 1) : find(from);
    parts[part] = text.slice(from, to);
    from = to + separator.length;
  }
  return parts;
}

/** The first `limit` occurrences, from the left. An empty `old` occurs before each code point, and at the end. */
export function replaceText(state: State, site: Site, text: string, old: string, by: string, limit = Infinity): string {
  state.spend(textSteps(text.length), site);
  const find = finderOf(state, site, text, old);
  let at = find(0);
  if (at < 0) return text;
  const replaced = state.at(site, () => {
    const out = new TextBuilder(state.limits);
    let from = 0;
    for (let left = limit; at >= 0 && left > 0; left--) {
      state.spend(REPLACEMENT_STEPS, site);
      out.add(text.slice(from, at) + by);
      from = at + old.length;
      if (old !== "") at = find(from);
      else at = from < text.length ? skipCodePoints(text, from, 1) : -1;
    }
    out.add(text.slice(from));
    return out.finish();
  });
  return builtText(state, replaced, site);
}

/** Searches with RE2 for one place in a program, whose pattern is `node`. It gives undefined if RE2 refuses that. */
export function matcherOf(node: Node): (state: State, site: Site, text: string, source: string) => boolean | undefined {
  const literal = literalPatternOf(node);
  const computed = new PatternCache();
  return (state, site, text, source) => {
    if (!literal) state.spend(textSteps(source.length), site);
    let pattern = literal ?? computed.get(source);
    if (!pattern) {
      pattern = computed.compile(source);
      state.spend((1 + source.length + (pattern?.size ?? 0)) * PATTERN_STEPS, site);
    }
    if (pattern) state.spend(pattern.size * (1 + textSteps(text.length)), site);
    return pattern?.test(text);
  };
}
