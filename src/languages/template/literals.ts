import type { Span } from "../../source/span.ts";
import { canonical, numberFromText, withinNumberLimit } from "../../value/number.ts";
import type { Numeric } from "../../value/value.ts";
import * as messages from "./messages.ts";
import { Refusal } from "./tokens.ts";

const SIMPLE_ESCAPES: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
  "\\": "\\",
};

const BYTE = String.raw`\\(?:x[\da-fA-F]{2}|[0-3][0-7]{2})`;
const OTHER_ESCAPE = String.raw`\\(?:u[\da-fA-F]{4}|U[\da-fA-F]{8}|[^])`;
/** The bytes of one character are taken together: the first, and up to three that continue it. */
const CONTINUATION = String.raw`\\(?:x[89abAB][\da-fA-F]|2[0-7]{2})`;
const ESCAPES = /* @__PURE__ */ new RegExp(`(${BYTE}(?:${CONTINUATION}){0,3})|${OTHER_ESCAPE}`, "gu");
const ONE_BYTE = /* @__PURE__ */ new RegExp(`^'${BYTE}'$`);

/** The value of a `"…"` or a raw string, given with its quotes. */
export function stringValue(written: string, span: Span): string {
  const inner = written.slice(1, -1);
  if (written.startsWith("`")) return inner.replaceAll("\r", "");
  return inner.replace(ESCAPES, (sequence: string, bytes: string | undefined, offset: number) => {
    const at = { start: span.start + 1 + offset, end: span.start + 1 + offset + sequence.length };
    return bytes ? decodeBytes(bytes, at) : decodeEscape(sequence, written[0], at);
  });
}

export function characterValue(written: string, span: Span): number {
  if (ONE_BYTE.test(written)) return byteValue(written.slice(2, -1));
  const [only, second] = stringValue(written, span);
  const point = only?.codePointAt(0);
  // Several bytes are several escapes, even when they spell one character.
  if (point === undefined || second !== undefined || /^'\\[x0-7]/.test(written)) {
    throw new Refusal(messages.badCharacter(span));
  }
  return point;
}

function decodeEscape(sequence: string, quote: string, span: Span): string {
  const letter = sequence[1];
  if (letter === quote) return quote;
  if (Object.hasOwn(SIMPLE_ESCAPES, letter)) return SIMPLE_ESCAPES[letter];
  const point = Number.parseInt(sequence.slice(2), 16);
  if (point < 0xd800 || (point > 0xdfff && point <= 0x10ffff)) return String.fromCodePoint(point);
  throw new Refusal(messages.badEscape(span, sequence));
}

function decodeBytes(escapes: string, span: Span): string {
  const bytes = escapes.split("\\").slice(1).map(byteValue);
  try {
    return decodeURIComponent(bytes.map((byte) => `%${byte.toString(16).padStart(2, "0")}`).join(""));
  } catch {
    throw new Refusal(messages.bytesNotUtf8(span));
  }
}

function byteValue(digits: string): number {
  return digits.startsWith("x") ? Number.parseInt(digits.slice(1), 16) : Number.parseInt(digits, 8);
}

const BASED = /^0(?:x[\da-f]+|o[0-7]+|b[01]+)$/;
const DECIMAL = /^(\d*)(?:\.(\d*))?(e[+-]?\d+)?$/;
const MISPLACED_UNDERSCORE = /(?<!\d|^0[ob])_|_(?!\d)/;
const MISPLACED_HEX_UNDERSCORE = /_(?![\da-f])/;

/** Exact, and without its spelling. Only an exponent can make a number longer than its source, so only that is bounded. */
export function numberValue(written: string, span: Span): Numeric {
  const unsigned = unsignedJson(written.replace(/^[+-]/, "").toLowerCase());
  if (unsigned === undefined) throw new Refusal(messages.badNumber(span, written));
  const number = numberFromText(written.startsWith("-") ? `-${unsigned}` : unsigned);
  if (unsigned.includes("e") && !withinNumberLimit(number)) throw new Refusal(messages.exponentTooLarge(span));
  return canonical(number);
}

function unsignedJson(written: string): string | undefined {
  if ((written.startsWith("0x") ? MISPLACED_HEX_UNDERSCORE : MISPLACED_UNDERSCORE).test(written)) return undefined;
  // A leading zero makes a whole number octal.
  const digits = written.replaceAll("_", "").replace(/^0(?=\d+$)/, "0o");
  if (BASED.test(digits)) return BigInt(digits).toString();
  const [, whole = "", fraction = "", exponent = ""] = DECIMAL.exec(digits) ?? [];
  if (whole === "" && fraction === "") return undefined;
  return `${whole.replace(/^0+/, "") || "0"}${fraction && `.${fraction}`}${exponent}`;
}
