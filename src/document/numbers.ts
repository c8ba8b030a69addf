import { compareNumbers, numberFromText } from "../value/number.ts";
import type { Numeric } from "../value/value.ts";
import { type DocumentKind, isReadByGo } from "./kind.ts";
import type { Ambiguity } from "./scalar-messages.ts";

const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$/;
const DECIMAL = /^(?:\+|(-))?(?=\.?\d)(\d*)(?:\.(\d*))?([eE][-+]?\d+)?$/;
const PREFIXED = /^(?:\+|(-))?(0(?:x[\da-f]+|o[0-7]+|b[01]+))$/i;
const IN_THREES = /^-?[1-9]\d{0,2}(?:_\d{3})+(?![\d_])[^_]*$/;
/** The prefixes of YAML 1.2, which has no sign before one. */
const PREFIXED_IN_DATA = /^0[xo]/;
const HEX_DIGITS_IN_64_BITS = 16;
/** From this length on, digits around an `e` are more likely a short hash than a number. */
const HASH_LENGTH = 6;
/** A double keeps any decimal of this many digits. */
const DOUBLE_DIGITS = 15;

/** What unquoted text is as a number: one that every reader agrees on, an ambiguity, or nothing if it is text. */
export function readNumber(written: string, kind: DocumentKind): { value: Numeric } | Ambiguity | undefined {
  if (kind === "json" && JSON_NUMBER.test(written)) return { value: numberFromText(written) };
  const json = jsonSpelling(written);
  if (json === undefined) return undefined;
  const cause = ambiguousSpelling(written) ?? (isReadByGo(kind) ? ambiguousInGo(written, json, kind) : undefined);
  if (cause) return { cause, alternative: alternativeTo(json, cause) };
  const isGoOnly = written.includes("_") || (PREFIXED.test(written) && !PREFIXED_IN_DATA.test(written));
  return isGoOnly && !isReadByGo(kind) ? undefined : { value: numberFromText(json) };
}

/** The number as JSON spells it, if Go's reader takes the text for one. That reader ignores every `_` but a first. */
export function jsonSpelling(written: string): string | undefined {
  if (!/^[-+.\d]/.test(written)) return undefined;
  const bare = written.replaceAll("_", "");
  const prefixed = PREFIXED.exec(bare);
  if (prefixed) {
    // The length is tested first, since making a bigint of a megabyte of digits is slow.
    if (prefixed[2].replace(/^0.0*/, "").length > 64) return undefined;
    const value = prefixed[1] ? -BigInt(prefixed[2]) : BigInt(prefixed[2]);
    return fits64Bits(value) ? String(value) : undefined;
  }
  const decimal = DECIMAL.exec(bare);
  if (!decimal) return undefined;
  const [, sign = "", whole, fraction, exponent = ""] = decimal;
  return `${sign}${whole.replace(/^0+/, "") || "0"}${fraction ? `.${fraction}` : ""}${exponent}`;
}

/** Spellings that are more often a code, a phone number or a hash than the number that YAML makes of them. */
function ambiguousSpelling(written: string): Ambiguity["cause"] | undefined {
  if (written.startsWith("+")) return "plusSign";
  if (/^-?0\d/.test(written)) return "leadingZero";
  if (written.length >= HASH_LENGTH && /^\d+e\d+$/i.test(written)) return "hash";
  const hexDigits = /^-?0x(.*)/i.exec(written)?.[1].replaceAll("_", "") ?? "";
  return hexDigits.length > HEX_DIGITS_IN_64_BITS ? "paddedHex" : undefined;
}

/** Go holds a number as a 64-bit integer or a double. genroc keeps a longer one exact, if it is spelt as JSON. */
function ambiguousInGo(written: string, json: string, kind: DocumentKind): Ambiguity["cause"] | undefined {
  if (written.includes("_") && !IN_THREES.test(written)) return "underscores";
  if (json.length <= DOUBLE_DIGITS && !/e/i.test(json)) return undefined;
  if (!Number.isFinite(Number(json))) return "tooLarge";
  if (kind === "process" && json === written) return undefined;
  const isInteger = /^-?\d+$/.test(json) && !written.includes(".") && fits64Bits(BigInt(json));
  return isInteger || survivesDouble(json) ? undefined : "tooPrecise";
}

function fits64Bits(value: bigint): boolean {
  return value >= -(2n ** 63n) && value < 2n ** 64n;
}

function survivesDouble(json: string): boolean {
  const double = Number(json);
  return double === 0 ? !/^[^eE]*[1-9]/.test(json) : compareNumbers(numberFromText(json), double) === 0;
}

/** How to write the number so that it loads, if it can. */
function alternativeTo(json: string, cause: Ambiguity["cause"]): string | undefined {
  const double = Number(json);
  if (!Number.isFinite(double)) return undefined;
  if (cause === "tooPrecise") return String(double);
  return json.replace(/^(\d+e)(?=\d)/i, "$1+");
}
