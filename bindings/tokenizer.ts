import { Grammar } from "../assembly/shared/token-io.ts";
import { tokenize } from "../assembly/shared/tokenize.ts";

export { Grammar };

/** Gives three numbers for each token: its kind, its start and its end. */
export type Tokenizer = (grammar: Grammar, source: string) => readonly number[];

/** The core's tokenizer, run as JavaScript. */
export const portableTokenizer: Tokenizer = (grammar, source) => {
  const tokens: number[] = [];
  tokenize(
    grammar,
    (offset) => (offset < source.length ? source.charCodeAt(offset) : -1),
    (kind, start, end) => void tokens.push(kind, start, end),
  );
  return tokens;
};
