import type { Fault } from "../../source/diagnostic.ts";
import type { Span } from "../../source/span.ts";
import { canonical, numberFromText, withinNumberLimit } from "../../value/number.ts";
import type { Numeric } from "../../value/value.ts";
import * as messages from "./syntax-messages.ts";

/** Takes the fault of a literal, which then has no value. */
export type Report = (fault: Fault) => void;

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
export function stringValue(written: string, span: Span, report: Report): string | undefined {
  const inner = written.slice(1, -1);
  if (written.startsWith("`")) return inner.replaceAll("\r", "");
  let isValid = true;
  const value = inner.replace(ESCAPES, (sequence: string, bytes: string | undefined, offset: number) => {
    const decoded = bytes ? decodeBytes(bytes) : decodeEscape(sequence, written[0]);
    if (decoded === undefined && isValid) {
      const at = { start: span.start + 1 + offset, end: span.start + 1 + offset + sequence.length };
      report(bytes ? messages.bytesNotUtf8(at) : messages.badEscape(at, sequence));
      isValid = false;
    }
    return decoded ?? "";
  });
  return isValid ? value : undefined;
}

export function characterValue(written: string, span: Span, report: Report): number | undefined {
  if (ONE_BYTE.test(written)) return byteValue(written.slice(2, -1));
  const [only, second] = stringValue(written, span, report) ?? "";
  // Several bytes are several escapes, even when they spell one character.
  if (only !== undefined && second === undefined && !/^'\\[x0-7]/.test(written)) return only.codePointAt(0);
  report(messages.badCharacter(span));
  return undefined;
}

function decodeEscape(sequence: string, quote: string): string | undefined {
  const letter = sequence[1];
  if (letter === quote) return quote;
  if (Object.hasOwn(SIMPLE_ESCAPES, letter)) return SIMPLE_ESCAPES[letter];
  const point = Number.parseInt(sequence.slice(2), 16);
  return point < 0xd800 || (point > 0xdfff && point <= 0x10ffff) ? String.fromCodePoint(point) : undefined;
}

function decodeBytes(escapes: string): string | undefined {
  const bytes = escapes.split("\\").slice(1).map(byteValue);
  try {
    return decodeURIComponent(bytes.map((byte) => `%${byte.toString(16).padStart(2, "0")}`).join(""));
  } catch {
    return undefined;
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
export function numberValue(written: string, span: Span, report: Report): Numeric | undefined {
  const unsigned = unsignedJson(written.replace(/^[+-]/, "").toLowerCase());
  const number =
    unsigned === undefined ? undefined : numberFromText(written.startsWith("-") ? `-${unsigned}` : unsigned);
  if (number !== undefined && (!unsigned?.includes("e") || withinNumberLimit(number))) return canonical(number);
  report(number === undefined ? messages.badNumber(span, written) : messages.exponentTooLarge(span));
  return undefined;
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
