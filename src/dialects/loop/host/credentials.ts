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
  /(?<![a-z])bearer[ \t]+(?:["'](?=\w))?(?=([^\s"'`\\]+))/gi,
  /authorization[\s"':=,[>]{1,8}(?:value["': ]{1,5})?basic[ \t]+(?=([^\s"'`\\]+))/gi,
  /authorization["']? ?[:=][\s"'[>]{0,8}(?:token|bot|apikey|negotiate|ntlm)[ \t]+(?=([^\s"'`\\]+))/gi,
  /:\/\/(?![^\s/:"]*:\d+[?#,])(?=([^\s/:"]*:[^\s/"]*)@)/g,
  // A password in base64 may hold a slash, which a port never has before it.
  /:\/\/(?=([\w.-]{1,64}:(?!\d*\/)[\w+/=-]{1,128})@)/g,
  /(?:http|ws)s?:\/\/(?=([^\s/:"?#]+)@)/gi,
  /PRIVATE KEY-----\s{0,8}(?=((?:[\w+/=]{16,}\s{0,8})[\w+/=\s]*))/g,
];

/** What a form finds in "the bearer token has expired" and in "authorization: basic checks failed". */
const PROSE = [
  /^bearer\s+(?:of|is|or|and|tokens?|auth|authentication|authorization|scheme|header|bonds?|realm=|error=)[.,:;)]*$/i,
  /basic\s+[a-z]+[.,]?$/,
];

/** A key with what joins it to its value: `key=`, `"key": `, `key: `, `key = `, `a[key]=`, `--key ` or `<key>`. */
const KEY = /(?<![\w.-])([\w.-]{1,80})(\]?=(?!=)|["']\]? ?(?::|=>?(?!=))\s*|: *| +=>? +|>|(?<=--[\w-]+) +)/g;
/** After a colon, these tell of a credential and are none: "GITHUB_TOKEN: not set". */
const STATUS = /^(?:not|no|the|is|ok|true|false|null|none|unset|missing|required|invalid|expired|failed|passed)\.?$/i;
const ELEMENT_TEXT = /(?:[^<]+(?=<\/))?/y;
const BARE_VALUE = /[^\s&"'`\\]*/y;
/** Enough to judge a value by, so that a text of many keys is not read again for each. */
const START_OF_VALUE = /[^\s&"'`\\]{0,64}/y;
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
    if (span.end > span.start && !PROSE.some((prose) => prose.test(lead + hidden))) yield span;
  }
}

/** The values of sensitive keys in a query, a command line, a header, or JSON that is held as text. */
function* sensitiveValues(text: string): Generator<Span> {
  let done = 0;
  for (const { index, 0: lead, 1: key, 2: joint } of text.matchAll(KEY)) {
    if (index < done || !isSensitiveKey(key)) continue;
    const span = valueAt(text, index + lead.length, key, joint);
    done = span.end;
    if (span.end > span.start) yield span;
  }
}

function valueAt(text: string, start: number, key: string, joint: string): Span {
  const matching = (pattern: RegExp): Span => {
    pattern.lastIndex = start;
    return withoutPunctuation(text, start, start + (pattern.exec(text)?.[0].length ?? 0));
  };
  const nothing = { start, end: start };
  if (joint === ">") return text[start - key.length - 2] === "<" ? matching(ELEMENT_TEXT) : nothing;
  const isKeyQuoted = /^["']/.test(joint);
  const mayBeProse = !isKeyQuoted && !joint.endsWith("=");
  // "Unexpected token: '<'" is prose, and "api_key: k" is not.
  const isWord = mayBeProse && !/[_-]|[a-z][A-Z]/.test(key);
  if (text[start] === '"' || text[start] === "'") {
    const quoted = { start: start + 1, end: closingQuote(text, start) };
    return isWord && /token$/i.test(key) && !looksGenerated(text.slice(quoted.start, quoted.end)) ? nothing : quoted;
  }
  if (!isWord && /^(?:\{|\[\s?["'])/.test(text.slice(start, start + 3)))
    return { start, end: endOfBrackets(text, start) };
  if (isKeyQuoted) return text[start] === "[" ? { start, end: endOfBrackets(text, start) } : matching(NUMBER);
  const cookies = /^(?:set-)?cookie$/i.test(key) ? matching(COOKIES) : nothing;
  if (cookies.end > start) return cookies;
  const value = text.slice(start, matching(START_OF_VALUE).end);
  const isLineOfFile = joint === ":" && /\.[a-z]{1,4}$/.test(key) && /^\d+(?::\d*)*$/.test(value);
  const isSpaced = joint.trim() === "";
  // "pass --password to log in" names an option, and `--password-stdin -u` gives it no value.
  const isPlain = isWord || isSpaced ? !looksGenerated(value) || value.startsWith("-") : STATUS.test(value);
  return mayBeProse && (isPlain || isLineOfFile) ? nothing : matching(BARE_VALUE);
}

/** No word has both letters and digits. */
function looksGenerated(value: string): boolean {
  return value.length >= 6 && /\d/.test(value) && /[a-z]/i.test(value);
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
