import type { Span } from "../../source/span.ts";

// How far to look for a hyphenated key. The bound keeps a slot with many faults from being scanned whole for each.
const REACH = 200;
const BEFORE = /(?<![\w$])(?:[\w$]+-)*$/;
const AFTER = /^(?:-[\w$]+)*/;

export interface HyphenatedKey extends Span {
  readonly text: string;
  /** No dot comes before it. */
  readonly isRoot: boolean;
}

/** The whole of a key such as `a.content-type`, which parses as a subtraction, given one of its words. */
export function hyphenatedKeyAround(source: string, word: Span): HyphenatedKey | undefined {
  if (source[word.start - 1] !== "-" && source[word.end] !== "-") return undefined;
  const start = word.start - (BEFORE.exec(source.slice(Math.max(0, word.start - REACH), word.start))?.[0].length ?? 0);
  const end = word.end + (AFTER.exec(source.slice(word.end, word.end + REACH))?.[0].length ?? 0);
  if (start === word.start && end === word.end) return undefined;
  return { start, end, text: source.slice(start, end), isRoot: source[start - 1] !== "." };
}
