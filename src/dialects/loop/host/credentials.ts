// What an effect hides without being told: the values of sensitive keys, and credentials that are known by their form.
// An effect is really sent, so each form needs a sign that ordinary prose lacks.

import type { Span } from "../../../source/span.ts";
import type { MaskPolicy } from "../../masking/masker.ts";

const REDACTED = "[REDACTED]";

const HARMLESS_KEY = /(?:hash|digest|fingerprint|^tokenpresent)$/;
const SENSITIVE_KEY = /* @__PURE__ */ new RegExp(
  [
    "token$|secrets?$|cookies?$|(?:auth|access|refresh|id|claim|lease|bot)token",
    "(?:api|private|secret|secretaccess|signing|encryption)key|(?:client|webhook)secret|secret(?:binding|ref)",
    "password|passwd|passphrase|credential|authorization|bearer|oauthcode|codeverifier|pkce",
  ].join("|"),
);

export function isSensitiveKey(key: string): boolean {
  const plain = key.toLowerCase().replace(/[ _.-]/g, "");
  return !HARMLESS_KEY.test(plain) && SENSITIVE_KEY.test(plain);
}

// Each captures what is to be hidden, right after its match. A capture stops where the next match could begin (at a
// space, at a slash), so no character is read more than a few times.
const FORMS = [
  /(?<![a-z])bearer[ \t]+(?!of\s)(?=([^\s"'`\\]+))/gi,
  /authorization[\s"':=,[>]{1,8}basic[ \t]+(?=([^\s"'`\\]+))/gi,
  /authorization["']? ?[:=][\s"'[>]{0,8}(?:token|bot|apikey|negotiate|ntlm)[ \t]+(?=([^\s"'`\\]+))/gi,
  /:\/\/(?=([^\s/:"]*:[^\s/"]*)@)/g,
  /(?:http|ws)s?:\/\/(?=([^\s/:"?#]+)@)/gi,
];

/** A key with what joins it to its value: `key=`, `"key": ` or `key: `. */
const KEY = /(?<![\w.-])([\w.-]{1,80})(?:=(?!=)|(["'] ?: *|: *))/g;
const BARE_VALUE = /[^\s&"'`\\]*/y;
const NUMBER = /[\d.-]*/y;
const COOKIES = /(?:[\w.-]+=[^\r\n"']*)?/y;
const CLOSING_PUNCTUATION = ",;)]}>";

export const REDACTION: MaskPolicy = {
  mask: REDACTED,
  detectors: [.../* @__PURE__ */ FORMS.map((form) => (text: string) => captures(form, text)), sensitiveValues],
  isSensitiveKey,
};

function* captures(form: RegExp, text: string): Generator<Span> {
  for (const { index, 0: lead, 1: hidden } of text.matchAll(form)) {
    const span = withoutPunctuation(text, index + lead.length, index + lead.length + hidden.length);
    if (span.end > span.start) yield span;
  }
}

/** The values of sensitive keys in a query, a command line, a header, or JSON that is held as text. */
function* sensitiveValues(text: string): Generator<Span> {
  let done = 0;
  for (const { index, 0: lead, 1: key, 2: colon } of text.matchAll(KEY)) {
    if (index < done || !isSensitiveKey(key)) continue;
    const span = valueAt(text, index + lead.length, key, colon);
    done = span.end;
    if (span.end > span.start) yield span;
  }
}

function valueAt(text: string, start: number, key: string, colon: string | undefined): Span {
  const matching = (pattern: RegExp): Span => {
    pattern.lastIndex = start;
    return withoutPunctuation(text, start, start + (pattern.exec(text)?.[0].length ?? 0));
  };
  const isKeyQuoted = colon !== undefined && colon[0] !== ":";
  // "Unexpected token: '<'" is prose, and "api_key: k" is not.
  const isProse = colon?.[0] === ":" && !/[_-]|[a-z][A-Z]/.test(key);
  if (isProse) return /^cookie$/i.test(key) ? matching(COOKIES) : { start, end: start };
  if (text[start] === '"' || text[start] === "'") return { start: start + 1, end: closingQuote(text, start) };
  if (!isKeyQuoted) return matching(/^set-cookie$/i.test(key) ? COOKIES : BARE_VALUE);
  return text[start] === "{" || text[start] === "[" ? { start, end: endOfBrackets(text, start) } : matching(NUMBER);
}

/** The end of the text, if that cuts the string short. */
function closingQuote(text: string, opening: number): number {
  let at = opening + 1;
  while (at < text.length && text[at] !== text[opening]) at += text[at] === "\\" ? 2 : 1;
  return Math.min(at, text.length);
}

function endOfBrackets(text: string, opening: number): number {
  for (let at = opening, depth = 0; at < text.length; at++) {
    if (text[at] === '"') at = closingQuote(text, at);
    else if ("{[".includes(text[at])) depth++;
    else if ("}]".includes(text[at]) && --depth === 0) return at + 1;
  }
  return text.length;
}

/** Leaves out the comma or bracket after a token. An effect is redacted twice, so a token may end in the mask's own. */
function withoutPunctuation(text: string, start: number, limit: number): Span {
  let end = limit;
  while (end > start && CLOSING_PUNCTUATION.includes(text[end - 1]) && !text.endsWith(REDACTED, end)) end--;
  return { start, end };
}
