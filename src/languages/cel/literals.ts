import type { CelLiteral } from "../../ir/nodes.ts";
import { parseWithLibrary } from "./library.ts";
import { openerOf } from "./mask.ts";
import type { CelForm } from "./tree.ts";

const MOST_DIGITS = 20;

/** A number as written, its minus sign included. Nothing if its type cannot hold it. */
export function numberLiteral(digits: string, isNegative: boolean): CelLiteral | undefined {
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

/** A string or bytes literal. `decoded` is the library's reading, which holds for a string with escapes only. */
export function quotedLiteral(literal: string, decoded: unknown): CelForm {
  const { isRaw, isBytes, quote, length } = openerOf(literal);
  const content = literal.slice(length, -quote.length);
  if (!isBytes) return { kind: "constant", value: isRaw ? content : String(decoded) };
  const value = isRaw ? new TextEncoder().encode(content) : unescapeBytes(literal);
  return { kind: "literal", literal: { type: "bytes", value } };
}

/** The library takes each character for one byte, so it is given the literal again, a character for each byte. */
function unescapeBytes(literal: string): Uint8Array {
  const spelt = Array.from(new TextEncoder().encode(literal), (byte) => String.fromCharCode(byte)).join("");
  const node = parseWithLibrary(spelt);
  if ("op" in node && node.args instanceof Uint8Array) return node.args;
  throw new Error("a bytes literal that has been parsed once did not parse again");
}
