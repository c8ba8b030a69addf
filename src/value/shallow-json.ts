// A pattern for shallow JSON. The runtime matches it about three times as fast as a loop can scan.
// It is only a short cut: what it does not match, valid or not, is left to the scanner.

export const SHALLOW_DEPTH = 3;
/** Matching keeps a stack that grows with the text. */
export const SHALLOW_LENGTH = 256 * 1024;
const SPACE = 0x20;

/** `gap` is what may stand between two tokens. */
function shallowPattern(gap: string): RegExp {
  const plain = String.raw`[^"\\\x00-\x1f]*`;
  const string = String.raw`"${plain}(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})${plain})*"`;
  const scalar = String.raw`${string}|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null`;
  const container = (depth: number): string => {
    const value = depth === 1 ? `(?:${scalar})` : `(?:${scalar}|${container(depth - 1)})`;
    const object = String.raw`\{${gap}(?:${string}:${gap}${value}${gap}(?:,${gap}(?=")|(?=\})))*\}`;
    const array = String.raw`\[${gap}(?:${value}${gap}(?:,${gap}(?![\]\s])|(?=\])))*\]`;
    return `${object}|${array}`;
  };
  return new RegExp(container(SHALLOW_DEPTH), "y");
}

const COMPACT = /* @__PURE__ */ shallowPattern("");
const INDENTED = /* @__PURE__ */ shallowPattern("[ \\t\\n\\r]*");

/** The end of the array or object at `start`, or `start` if it has unusual spacing, deeper nesting or a fault. */
export function shallowEnd(text: string, start: number): number {
  const pattern = text.charCodeAt(start + 1) <= SPACE ? INDENTED : COMPACT;
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}
