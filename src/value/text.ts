// Text is measured and ordered as UTF-8, in which a lone surrogate takes three bytes.

import { MAX_BYTES_PER_UNIT } from "../../assembly/shared/layout.ts";

const NON_ASCII = /[\u0080-\uffff]/;
const SURROGATE = /[\ud800-\udfff]/;

export function utf8Length(text: string): number {
  let bytes = text.length;
  if (!NON_ASCII.test(text)) return bytes;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit >= 0x80) bytes += unit < 0x800 ? 1 : 2;
    if (unit >= 0xd800 && isPairAt(text, at)) at++;
  }
  return bytes;
}

/** Measures only a text that is long enough to be in doubt. */
export function exceedsBytes(text: string, limit: number): boolean {
  return text.length * MAX_BYTES_PER_UNIT > limit && (text.length > limit || utf8Length(text) > limit);
}

function isPairAt(text: string, at: number): boolean {
  return (text.codePointAt(at) ?? 0) > 0xffff;
}

/** By code point, where `<` would put an emoji before U+FFFD. */
export function compareText(left: string, right: string): number {
  const shared = Math.min(left.length, right.length);
  for (let at = 0; at < shared; at++) {
    const difference = (left.codePointAt(at) ?? 0) - (right.codePointAt(at) ?? 0);
    if (difference !== 0) return difference;
  }
  return left.length - right.length;
}

/** Sorts in place. Without surrogates the built-in order is the same, and much faster. */
export function sortText(texts: string[]): string[] {
  return texts.some((text) => SURROGATE.test(text)) ? texts.sort(compareText) : texts.sort();
}

/** `compareText` for these texts, or the built-in order where that is the same. */
export function textOrderFor(texts: readonly string[]): (left: string, right: string) => number {
  if (texts.some((text) => SURROGATE.test(text))) return compareText;
  return (left, right) => (left === right ? 0 : left < right ? -1 : 1);
}
