import { scanSteps, textSteps } from "../../../../assembly/shared/steps.ts";
import type { Site } from "../../../ir/nodes.ts";
import { SLICE, TextBuilder } from "../../../value/text-builder.ts";
import { celFunction, elementsOf } from "../cel/calling.ts";
import { chargeScan, chargeShorter, measure } from "../cel/strings.ts";
import { CelError, type CelList, Int, type ValueOrError, wrongKind } from "../cel/values.ts";
import type { State } from "../state.ts";
import {
  codePoints,
  finderOf,
  hasAffix,
  holdsText,
  matcherOf,
  replaceText,
  skipCodePoints,
  sliceText,
  splitText,
  trimText,
} from "../strings.ts";
import { builtText } from "../text.ts";
import type { Implementation } from "./calling.ts";

export const celContains = celFunction((state, site, text: string, part: string) => {
  chargeScan(state, codePoints(text) + codePoints(part), site);
  return holdsText(state, site, text, part);
});

export const celStartsWith = celFunction((state, site, text: string, prefix: string) => {
  chargeShorter(state, text, prefix, site);
  return hasAffix(text, prefix, false);
});

export const celEndsWith = celFunction((state, site, text: string, suffix: string) => {
  chargeShorter(state, text, suffix, site);
  return hasAffix(text, suffix, true);
});

export const celMatches: Implementation = (call, compiler) => {
  const match = matcherOf(call.args[1]);
  return celFunction((state, site, text: string, pattern: string) => {
    measure(state, text, site);
    return match(state, site, text, pattern) ?? new CelError(site, { why: "badPattern" });
  })(call, compiler);
};

function outside(site: Site): CelError {
  return new CelError(site, { why: "outsideString" });
}

export const celCharAt = celFunction((state, site, text: string, index: number) =>
  index > measure(state, text, site) || index < 0 ? outside(site) : sliceText(state, site, text, index, index + 1),
);

export const celSubstring = celFunction((state, site, text: string, from: number, to?: number) => {
  const size = measure(state, text, site);
  const end = to ?? size;
  return from < 0 || from > end || end > size ? outside(site) : sliceText(state, site, text, from, end);
});

export const celIndexOf = celFunction((state, site, text: string, part: string, from: number = 0) => {
  const size = measure(state, text, site);
  if (from < 0) return outside(site);
  return positionOf(text, from > size ? -1 : finderOf(state, site, text, part)(skipCodePoints(text, 0, from)));
});

export const celLastIndexOf = celFunction((state, site, text: string, part: string, from?: number) => {
  const size = measure(state, text, site);
  if (from !== undefined && from < 0) return outside(site);
  if (part === "") return new Int((from ?? size) > size ? -1 : (from ?? size));
  if (from !== undefined && from >= size) return new Int(-1);
  const [find, latest] = [finderOf(state, site, text, part), skipCodePoints(text, 0, from ?? size)];
  let found = -1;
  for (let at = find(0); at >= 0 && at <= latest; at = find(at + 1)) {
    state.spend(1 + scanSteps(part.length), site);
    found = at;
  }
  return positionOf(text, found);
});

function positionOf(text: string, offset: number): Int {
  return new Int(offset < 0 ? -1 : codePoints(text.slice(0, offset)));
}

/** Builds a string from `change` of each slice, so that no step holds more than a slice's worth of parts. */
function rebuilt(state: State, site: Site, text: string, change: (slice: string) => string): string {
  state.spend(scanSteps(text.length), site);
  if (text.length <= SLICE) return builtText(state, change(text), site);
  const out = new TextBuilder(state.limits);
  state.at(site, () => {
    for (let at = 0; at < text.length; at += SLICE) out.add(change(text.slice(at, at + SLICE)));
  });
  return builtText(state, out.finish(), site);
}

const NON_ASCII = /[\u0080-\uffff]/;

function withAsciiCase(letters: RegExp, change: (ascii: string) => string): Implementation {
  return celFunction((state, site, text: string) => {
    measure(state, text, site);
    if (!NON_ASCII.test(text)) return builtText(state, change(text), site);
    // Each letter may be a run of its own.
    state.spend(text.length, site);
    return rebuilt(state, site, text, (slice) => slice.replace(letters, change));
  });
}

export const celLowerAscii = withAsciiCase(/[A-Z]+/g, (ascii) => ascii.toLowerCase());
export const celUpperAscii = withAsciiCase(/[a-z]+/g, (ascii) => ascii.toUpperCase());

const ESCAPED = '\x07\b\t\n\v\f\r"\\';
const ESCAPE_LETTERS = 'abtnvfr"\\';

export const celQuote = celFunction((state, site, text: string) => {
  measure(state, text, site);
  const escaped = (character: string): string => {
    state.spend(1, site);
    return `\\${ESCAPE_LETTERS[ESCAPED.indexOf(character)]}`;
  };
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that have an escape
  const body = rebuilt(state, site, text, (slice) => slice.replace(/[\x07-\r"\\]/g, escaped));
  return builtText(state, `"${body}"`, site);
});

export const celReverse = celFunction((state, site, text: string) => {
  measure(state, text, site);
  state.spend(text.length, site);
  let reversed = "";
  for (let from = 0, to = 0; from < text.length; from = to) {
    to = skipCodePoints(text, from, SLICE);
    reversed = Array.from(text.slice(from, to)).reverse().join("") + reversed;
  }
  return builtText(state, reversed, site);
});

export const celTrim = celFunction((state, site, text: string) => {
  measure(state, text, site);
  return trimText(state, site, text);
});

export const celReplace = celFunction((state, site, text: string, old: string, by: string, count: number = -1) => {
  measure(state, text, site);
  return replaceText(state, site, text, old, by, count < 0 ? Infinity : count);
});

export const celSplit = celFunction((state, site, text: string, separator: string, count: number = -1) => {
  measure(state, text, site);
  return count === 0 ? [] : splitText(state, site, text, separator, count < 0 ? Infinity : count);
});

export const celJoin = celFunction((state, site, list: CelList, separator: string = ""): ValueOrError => {
  const parts = elementsOf(state, site, list);
  let length = 0;
  for (const part of parts) {
    if (typeof part !== "string") return wrongKind(site, part);
    length += part.length + separator.length;
  }
  if (length - separator.length > state.limits.outputLength) state.fail({ why: "limit", limit: "outputLength" }, site);
  state.spend(textSteps(length), site);
  return builtText(state, parts.join(separator), site);
});
