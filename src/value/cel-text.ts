// How CEL's conversions read a string, for the checker and for the engines.

const LONGEST_WHOLE = 22;

/**
 * Undefined unless the text is digits after an optional sign. Very long digits are cut to a number that still overflows
 * 64 bits.
 */
export function wholeOfString(text: string, isSigned: boolean): bigint | undefined {
  if (!(isSigned ? /^[+-]?\d+$/ : /^\d+$/).test(text)) return undefined;
  return BigInt(text.replace(/^([+-]?)0+(?=\d)/, "$1").slice(0, LONGEST_WHOLE));
}

export function boolOfString(text: string): boolean | undefined {
  if (/^(?:1|t|T|true|True|TRUE)$/.test(text)) return true;
  return /^(?:0|f|F|false|False|FALSE)$/.test(text) ? false : undefined;
}

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

export function doubleOfString(text: string): number | "unreadable" | "overflow" {
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  if (/^nan$/i.test(text)) return Number.NaN;
  if (!DECIMAL.test(text)) return "unreadable";
  const double = Number(text);
  return Number.isFinite(double) ? double : "overflow";
}
