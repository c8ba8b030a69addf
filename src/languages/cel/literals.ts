import type { CelLiteral } from "../../ir/nodes.ts";
import type { Span } from "../../source/span.ts";

const MOST_DIGITS = 20;
const SHORT_INT = /^\d{1,15}$/;

/** A number as written, with a minus sign before it or not. Nothing if its type cannot hold it. */
export function numberLiteral(digits: string, isNegative: boolean): CelLiteral | undefined {
  if (SHORT_INT.test(digits)) return { type: "int", value: BigInt(isNegative ? -Number(digits) : Number(digits)) };
  if (!/^0x/i.test(digits) && /[.e]/i.test(digits)) {
    const value = Number(digits);
    return Number.isFinite(value) ? { type: "double", value: isNegative ? -value : value } : undefined;
  }
  const type = isUnsigned(digits) ? "uint" : "int";
  const trimmed = digits.replace(/u$/i, "").replace(/^(0x)?0+(?=\w)(?!x)/i, "$1");
  if (trimmed.length > MOST_DIGITS) return undefined;
  const value = isNegative ? -BigInt(trimmed) : BigInt(trimmed);
  const wrapped = type === "uint" ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value);
  return wrapped === value ? { type, value } : undefined;
}

export function isUnsigned(digits: string): boolean {
  return /u$/i.test(digits);
}

const ESCAPE = /\\(?:[xX][\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-3][0-7]{2}|.)/gsu;
const ESCAPED = "abfnrtv\\?\"'`";
const UNESCAPED = "\x07\b\f\n\r\t\v\\?\"'`";

/** The value of the string or bytes literal at a span of the source, or the span of an escape that CEL does not have. */
export function quotedValue(source: string, { start, end }: Span): string | Uint8Array | Span {
  let open = start;
  while (source[open] !== "'" && source[open] !== '"') open++;
  const prefix = source.slice(start, open).toLowerCase();
  const quotes = end - open >= 6 && source[open + 1] === source[open] ? 3 : 1;
  const content = source.slice(open + quotes, end - quotes);
  const isBytes = prefix.includes("b");
  if (prefix.includes("r") || !content.includes("\\")) return isBytes ? new TextEncoder().encode(content) : content;

  // Bytes are gathered as one character each.
  const plain = (text: string): string =>
    isBytes ? Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join("") : text;
  let value = "";
  let done = 0;
  for (const { 0: written, index } of content.matchAll(ESCAPE)) {
    const character = unescaped(written, isBytes);
    if (character === undefined) return { start: open + quotes + index, end: open + quotes + index + written.length };
    value += plain(content.slice(done, index)) + character;
    done = index + written.length;
  }
  value += plain(content.slice(done));
  return isBytes ? Uint8Array.from(value, (byte) => byte.charCodeAt(0)) : value;
}

function unescaped(written: string, isBytes: boolean): string | undefined {
  const letter = written[1];
  if (written.length < 4) return UNESCAPED[ESCAPED.indexOf(letter)];
  if (letter <= "3") return String.fromCharCode(Number.parseInt(written.slice(1), 8));
  const point = Number.parseInt(written.slice(2), 16);
  const isCharacter = point < 0xd800 || (point > 0xdfff && point <= 0x10ffff);
  return isCharacter && (!isBytes || written.length === 4) ? String.fromCodePoint(point) : undefined;
}
