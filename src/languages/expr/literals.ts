import type { Fault } from "../../source/diagnostic.ts";
import { canonical, numberFromText, withinNumberLimit } from "../../value/number.ts";
import type { Numeric } from "../../value/value.ts";
import * as messages from "./syntax-messages.ts";
import type { Token } from "./tokens.ts";

const RADIX = /^0(?:x[0-9a-f]+|o[0-7]+|b[01]+)$/i;
const DECIMAL = /^(\d*)(\.\d*)?(e[+-]?\d+)?$/i;
// Even in binary, a number within the limit has fewer digits than this.
const MAX_RADIX_DIGITS = 4000;

export interface NumberLiteral {
  readonly value: Numeric;
  readonly type: "integer" | "number";
}

export function readNumber(token: Token): NumberLiteral | Fault {
  const text = token.text.replaceAll("_", "");
  if (RADIX.test(text)) {
    if (text.slice(2).replace(/^0+/, "").length > MAX_RADIX_DIGITS) return messages.numberTooLong(token);
    return exactNumber(BigInt(text).toString(), "integer", token);
  }
  const match = DECIMAL.exec(text);
  if (!match) return messages.badNumber(token);
  const [, whole, fraction = "", exponent = ""] = match;
  const json = `${whole.replace(/^0+/, "") || "0"}${fraction === "." ? "" : fraction}${exponent}`;
  return exactNumber(json, fraction || exponent ? "number" : "integer", token);
}

function exactNumber(json: string, type: NumberLiteral["type"], token: Token): NumberLiteral | Fault {
  const value = numberFromText(json);
  return withinNumberLimit(value) ? { value: canonical(value), type } : messages.numberTooLong(token);
}

const SURROGATE_PAIR = /\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})/i;
const ESCAPE =
  /\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}|\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-7]{3}|.)/gsu;
const SIMPLE_ESCAPES: Readonly<Record<string, string>> = {
  "\\a": "\x07",
  "\\b": "\b",
  "\\f": "\f",
  "\\n": "\n",
  "\\r": "\r",
  "\\t": "\t",
  "\\v": "\v",
  "\\\\": "\\",
  '\\"': '"',
  "\\'": "'",
};

export function readString(token: Token): string | Fault {
  const body = token.text.slice(1, -1);
  if (token.text.startsWith("`")) return body.replaceAll("``", "`");
  let fault: Fault | undefined;
  const value = body.replace(ESCAPE, (written: string, offset: number) => {
    const decoded = SIMPLE_ESCAPES[written] ?? decodeCodePoint(written);
    if (decoded?.isWellFormed()) return decoded;
    const start = token.start + 1 + offset;
    const span = { start, end: start + written.length };
    fault ??= decoded === undefined ? messages.badEscape(span, written) : messages.loneSurrogate(span);
    return "";
  });
  return fault ?? value;
}

function decodeCodePoint(written: string): string | undefined {
  const pair = SURROGATE_PAIR.exec(written);
  if (pair) return String.fromCharCode(Number.parseInt(pair[1], 16), Number.parseInt(pair[2], 16));
  const code = /^\\\d{3}/.test(written) ? Number.parseInt(written.slice(1), 8) : Number.parseInt(written.slice(2), 16);
  return code <= 0x10ffff ? String.fromCodePoint(code) : undefined;
}
