// Turns an edit of a scalar's value into an edit of the file, escaped for the way that the scalar is written.

import type { Span, TextEdit } from "../source/span.ts";
import type { YamlScalar } from "./nodes.ts";

/** Text that YAML would not read back as the same string if it had no quotes. */
const NOT_PLAIN = /^$|^[\s!&*#|>'"%@`,[\]{}?:-]|: |:$| #|\s$|\n|^(?:[\d.+~]|(?:true|false|null|yes|no|on|off|y|n)$)/i;
const FLOW_PUNCTUATION = /[,[\]{}?]/;
/** In block style, a plain scalar is never followed by one of these. */
const FLOW_FOLLOWER = /\s*(?:#.*\s*)?[,\]}]/y;

/** `span` counts in the scalar's value. A plain scalar that cannot hold the text is replaced whole, with quotes. */
export function rewriteScalar(scalar: YamlScalar, fileText: string, { span, text }: TextEdit): TextEdit {
  const located = scalar.locate(span);
  const opener = fileText[scalar.span.start];
  if (opener === '"') return { span: located, text: JSON.stringify(text).slice(1, -1) };
  if (opener === "'") return { span: located, text: text.replaceAll("'", "''") };
  if (opener === "|" || opener === ">") return { span: located, text };
  const old = String(scalar.value ?? "");
  const value = old.slice(0, span.start) + text + old.slice(span.end);
  const isPlain = !NOT_PLAIN.test(value) && !(FLOW_PUNCTUATION.test(text) && isInFlow(fileText, scalar.span));
  return isPlain ? { span: located, text } : { span: scalar.span, text: inQuotes(value) };
}

/** A key or a value, with quotes only if it needs them. */
export function asScalar(text: string): string {
  return NOT_PLAIN.test(text) || FLOW_PUNCTUATION.test(text) ? inQuotes(text) : text;
}

/** In whichever quotes need fewer escapes. */
export function inQuotes(text: string): string {
  return /["\\]/.test(text) && !/\p{Cc}/u.test(text) ? `'${text.replaceAll("'", "''")}'` : JSON.stringify(text);
}

function isInFlow(fileText: string, { end }: Span): boolean {
  FLOW_FOLLOWER.lastIndex = end;
  return FLOW_FOLLOWER.test(fileText);
}
