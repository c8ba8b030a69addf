// A pattern takes far longer to run than the index takes to search, so it is run only on text that has its plain parts.

/** An escape, a class or a count, each whole, or else one character. */
const PIECE = /\\[xpP]\{[^}]*\}|\\x..|\\[pP].|\\\d+|\\.|\[\^?\]?(?:\[:\^?[a-z]+:\]|\\.|[^\]])*\]|\{\d+(?:,\d*)?\}|./gsu;
/** Flags may change what a letter matches, and quoted text has other rules. */
const UNREAD = /\(\?[^:P<]|\\Q/;
const PLAIN = /^(?:[\w !"#%&',/:;<=>@`~-]|\\[!-/:-@[-^`{-~])$/;
const REPEAT = /^(?:[*+?]|\{\d)/;

export interface RequiredText {
  /** In ASCII. */
  readonly text: string;
  readonly isPrefix: boolean;
}

/** Some of the texts that a string must hold for a valid RE2 pattern to match it. */
export function requiredTexts(pattern: string): RequiredText[] {
  if (UNREAD.test(pattern)) return [];
  const runs = [{ text: "", isPrefix: false }];
  let depth = 0;
  for (const [at, piece] of (pattern.match(PIECE) ?? []).entries()) {
    const run = runs[runs.length - 1];
    if (piece === "|" && depth === 0) return [];
    if (depth === 0 && PLAIN.test(piece)) {
      run.text += piece.at(-1);
      continue;
    }
    if (REPEAT.test(piece)) run.text = run.text.slice(0, -1);
    depth += Number(piece === "(") - Number(piece === ")");
    runs.push({ text: "", isPrefix: at === 0 && piece === "^" });
  }
  return runs.filter(({ text }) => text !== "");
}
