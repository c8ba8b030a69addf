const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** CEL's `double` of a string, for both engines. */
export function doubleOfString(text: string): number | "unreadable" | "overflow" {
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  if (/^nan$/i.test(text)) return Number.NaN;
  if (!DECIMAL.test(text)) return "unreadable";
  const double = Number(text);
  return Number.isFinite(double) ? double : "overflow";
}
