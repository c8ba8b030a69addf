export const RESULT_INVALID = "result.invalid";
export const INTERRUPTED = "only_once.interrupted";

const RESULT_CODES = [RESULT_INVALID, "result.parse", "result.too_large"];
export const FAULT_CODE = /^[a-z][a-z0-9_]*$/;

/** The codes that an action can fail with whatever it declares. None carries data. */
export const BUILT_IN_CODES = {
  fetch: ["http.timeout", "http.disconnected", "pre.error", "pre.timeout", ...RESULT_CODES],
  external: ["external.timeout", "external.lost", RESULT_INVALID],
  child: [RESULT_INVALID],
  child_list: [RESULT_INVALID],
  child_map: [RESULT_INVALID],
  delay: [],
} as const satisfies Record<string, readonly string[]>;

/** After one of these nobody knows whether the action took effect. */
export const UNKNOWABLE_CODES: readonly string[] = [
  "http.timeout",
  "http.disconnected",
  "external.timeout",
  "external.lost",
  INTERRUPTED,
];

/** Whether a process may raise or panic this code. */
export function isFaultCode(code: string): boolean {
  return FAULT_CODE.test(code);
}

/** `output.invalid` and its two siblings are other spellings of the `result.*` codes. */
export function currentSpelling(code: string): string {
  const renamed = code.replace(/^output\./, "result.");
  return RESULT_CODES.includes(renamed) ? renamed : code;
}

/** Whether a rule's pattern matches a code in either of its spellings. */
export function matchesCode(pattern: string, code: string): boolean {
  if (matchesText(pattern, code)) return true;
  return RESULT_CODES.includes(code) && matchesText(pattern, code.replace("result.", "output."));
}

// Taking the earliest place for each piece is always right, so nothing backtracks.
function matchesText(pattern: string, text: string): boolean {
  if (!pattern.includes("%")) return pattern === text;
  const [first, ...middle] = pattern.split("%");
  const last = middle.pop() ?? "";
  if (!text.startsWith(first)) return false;
  let offset = first.length;
  for (const piece of middle) {
    const found = text.indexOf(piece, offset);
    if (found < 0) return false;
    offset = found + piece.length;
  }
  return text.endsWith(last) && text.length - last.length >= offset;
}
