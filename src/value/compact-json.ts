// A pattern for compact, shallow JSON. The runtime matches it about three times as fast as a loop can scan.
// It is only a short cut: what it does not match, valid or not, is left to the scanner.

export const COMPACT_DEPTH = 3;
/** Matching keeps a stack that grows with the text. */
export const COMPACT_LENGTH = 256 * 1024;

function compactPattern(): RegExp {
  const plain = String.raw`[^"\\\x00-\x1f]*`;
  const string = String.raw`"${plain}(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})${plain})*"`;
  const scalar = String.raw`${string}|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null`;
  const container = (depth: number): string => {
    const value = depth === 1 ? `(?:${scalar})` : `(?:${scalar}|${container(depth - 1)})`;
    const object = String.raw`\{(?:${string}:${value}(?:,(?=")|(?=\})))*\}`;
    const array = String.raw`\[(?:${value}(?:,(?!\])|(?=\])))*\]`;
    return `${object}|${array}`;
  };
  return new RegExp(container(COMPACT_DEPTH), "y");
}

const COMPACT = /* @__PURE__ */ compactPattern();

/** The end of the array or object at `start`, or `start` if it has white space, deeper nesting or a fault. */
export function compactEnd(text: string, start: number): number {
  COMPACT.lastIndex = start;
  return COMPACT.test(text) ? COMPACT.lastIndex : start;
}
