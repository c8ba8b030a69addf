// Go's three ways to escape text, and padding.

import { MAX_PADDING, REPLACEMENT_STEPS, scanSteps } from "../../../assembly/shared/steps.ts";
import type { Site } from "../../ir/nodes.ts";
import { SLICE, TextBuilder } from "../../value/text-builder.ts";
import type { State } from "./state.ts";
import { builtText } from "./text.ts";

/** Refuses a count that no output could hold before it takes any memory for it. Below 1, it gives nothing. */
export function repeated(state: State, site: Site, character: string, count: number): string {
  if (count > Math.min(MAX_PADDING, state.limits.outputLength))
    state.fail({ why: "limit", limit: "outputLength" }, site);
  return count > 0 ? character.repeat(count) : "";
}

/** Escapes a slice at a time, so that the size limit stops a text before it has grown many times over. */
function inSlices(state: State, site: Site, text: string, escapeSlice: (slice: string) => string): string {
  state.spend(scanSteps(text.length), site);
  const escaped = state.at(site, () => {
    const out = new TextBuilder(state.limits);
    for (let from = 0, to = SLICE; from < text.length; from = to, to += SLICE) {
      if ((text.codePointAt(to - 1) ?? 0) > 0xffff) to++;
      out.add(escapeSlice(text.slice(from, to)));
    }
    return out.finish();
  });
  state.spend(scanSteps(escaped.length - text.length), site);
  return builtText(state, escaped, site);
}

function replacing(state: State, site: Site, text: string, pattern: RegExp, by: (found: string) => string): string {
  const paid = (found: string): string => {
    state.spend(REPLACEMENT_STEPS, site);
    return by(found);
  };
  return inSlices(state, site, text, (slice) => slice.replace(pattern, paid));
}

const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&#34;",
  "'": "&#39;",
  "\0": "\ufffd",
};

export function htmlEscaped(state: State, site: Site, text: string): string {
  return replacing(state, site, text, /[&<>"'\0]/g, (found) => ENTITIES[found]);
}

/** `encodeURIComponent` leaves five more characters as they are, and has another way to write a space. */
export function queryEscaped(state: State, site: Site, text: string): string {
  const asGo = (found: string): string => {
    state.spend(REPLACEMENT_STEPS, site);
    return found === "%20" ? "+" : `%${hex(found, 2).toUpperCase()}`;
  };
  return inSlices(state, site, text, (slice) => encodeURIComponent(slice.toWellFormed()).replace(/%20|[!'()*]/g, asGo));
}

const NOT_PLAIN_ASCII = /[^ !#-[\]-~]/gu;
const PRINTABLE = /[\p{L}\p{M}\p{N}\p{P}\p{S}]/u;
const SHORT_ESCAPES = '\x07\b\f\n\r\t\v\\"';

/** As Go's `strconv.Quote`, or with `asciiOnly` its `QuoteToASCII`. */
export function goQuoted(state: State, site: Site, text: string, asciiOnly: boolean): string {
  const escaped = replacing(state, site, text, NOT_PLAIN_ASCII, (found) => {
    if (SHORT_ESCAPES.includes(found)) return `\\${'abfnrtv\\"'[SHORT_ESCAPES.indexOf(found)]}`;
    if (found < "\x80") return `\\x${hex(found, 2)}`;
    if (!asciiOnly && PRINTABLE.test(found)) return found;
    return found.length === 1 ? `\\u${hex(found, 4)}` : `\\U${hex(found, 8)}`;
  });
  return builtText(state, `"${escaped}"`, site);
}

function hex(character: string, digits: number): string {
  return (character.codePointAt(0) ?? 0).toString(16).padStart(digits, "0");
}
