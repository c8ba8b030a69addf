// What is said about one scalar, tag or anchor. Only a help quotes a value of the file: see `forData`.

import type { Problem } from "../source/diagnostic.ts";
import { shorten } from "../source/names.ts";
import { invalid, quoted } from "./messages.ts";

/** Unquoted text that has no one certain reading. */
export interface Ambiguity {
  readonly cause: keyof typeof CAUSES;
  /** How to write it as a number or a timestamp, if that is possible. */
  readonly alternative?: string;
}

const CAUSES = {
  leadingZero: "this starts with a zero, so YAML readers take it for different numbers, and none keeps the zero",
  plusSign: "YAML reads this as a number, which drops the plus sign",
  hash: "this looks like a code, but YAML reads digits around an e as a number with an exponent",
  paddedHex: "this looks like a hash or an address, but it is small enough for YAML to read it as a number",
  underscores: "the engine drops the underscores and reads this as a number",
  tooLarge: "this number is too large for the engine, which reads it as text",
  tooPrecise: "the engine rounds this number to a double",
  timestamp: "the engine reads this as a timestamp, and hands it on in another spelling",
} as const;

export function ambiguousScalar(written: string, { cause, alternative }: Ambiguity): Problem {
  const other = alternative && `, or ${shorten(alternative)} for the ${cause === "timestamp" ? "instant" : "number"}`;
  return {
    code: "ambiguous_scalar",
    message: CAUSES[cause],
    help: `write ${quoted(written)} for the text${other ?? ""}`,
  };
}

export function notJsonNumber(written: string): Problem {
  return invalid(`${written} is a number that JSON cannot hold`, `for the text, write ${quoted(written)}`);
}

export function questionMarkInFlow(written: string): Problem {
  return invalid(
    'inside [ ] or { }, the engine cannot read unquoted text that holds a "?"',
    `write ${quoted(written)}`,
  );
}

export function escapedSlash(): Problem {
  return invalid("the engine does not know the escape \\/", "write / without the backslash");
}

/** `decoded` is the pair of surrogates, or the one that has no partner. */
export function surrogateEscape(decoded: string): Problem {
  const codePoint = (decoded.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(8, "0");
  const help = decoded.isWellFormed()
    ? `write ${decoded} itself, or \\U${codePoint}`
    : "remove it: it is half a character";
  return invalid("the engine does not take an escape for a surrogate", help);
}

export function unknownTag(): Problem {
  return invalid("this tag names no type that JSON has", "remove it, or put the value in quotes if it starts with !!");
}

export function tagMismatch(tag: string): Problem {
  return invalid(`this value is not what the tag !!${tag} says`, "remove the tag, or give a value of that type");
}

export function badAnchorName(name: string): Problem {
  const allowed = shorten(name.replace(/[^\w-]/gu, "_"));
  return invalid("the engine takes only A-Z, a-z, 0-9, _ and - in the name of an anchor", `name it &${allowed}`);
}
