// How a key is written at a cursor in each language, also when it is no name.

import type { Language } from "../ir/functions/table.ts";
import type { KeyUse } from "../languages/name-use.ts";
import type { Span } from "../source/span.ts";
import { fieldNames } from "../types/type.ts";

/** Undefined for a key that cannot be written there. `isPrefix` says that a field must follow it. */
export type WriteKey = (key: string, isPrefix: boolean) => string | undefined;

export interface KeySpelling {
  /** The text that is replaced. It takes in what comes before the word, if some key needs that gone. */
  readonly span: Span;
  /** The part of the span before the word, which an ordinary name puts back. */
  readonly lead: string;
  readonly write: WriteKey;
}

const NAME = /^[A-Za-z_]\w*$/;
const RESERVED_ROOTS: Readonly<Record<Language, RegExp>> = {
  expr: /^(?:true|false|null|nil)$/,
  cel: /^(?:true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/,
  template: /^$/,
};
const IN_BACKTICKS = /^[^`\n]+$/;
const TEMPLATE_PATH = /(?<![\w).$])(\$\w*)?((?:\.\w+)*)\.$/;
const PATH_REACH = 1000;

/** `isBareWord` is a template's word with no dot before it. */
export function keySpelling(
  syntax: Language,
  source: string,
  word: Span,
  use: KeyUse,
  isBareWord: boolean,
): KeySpelling {
  const hasDot = source[word.start - 1] === ".";
  const isName = (key: string): boolean => NAME.test(key) && (hasDot || !RESERVED_ROOTS[syntax].test(key));
  const spelling = (lead: string, otherwise: (key: string) => string | undefined): KeySpelling => {
    const kept = fieldNames(use.parent).every(isName) ? "" : lead;
    return {
      span: { start: word.start - kept.length, end: word.end },
      lead: kept,
      write(key, isPrefix) {
        const text = isName(key) ? (isBareWord ? "." : kept) + key : otherwise(key);
        return text && isPrefix ? `${text}.` : text;
      },
    };
  };
  if (syntax === "template") {
    const before = source.slice(Math.max(0, word.start - PATH_REACH), word.start);
    const [lead, variable = "", fields] = isBareWord ? ["", "", ""] : (TEMPLATE_PATH.exec(before) ?? []);
    return spelling(lead ?? "", (key) =>
      lead === undefined ? undefined : `(index ${variable + fields || "."} ${literal(key, '"')})`,
    );
  }
  if (hasDot) return spelling(".", (key) => `[${literal(key, '"')}]`);
  return spelling("", (key) => (syntax === "cel" && IN_BACKTICKS.test(key) ? `\`${key}\`` : undefined));
}

/** For a cursor in a string. `closer` is the bracket that has yet to be typed. */
export function quotedKeys(quote: string, closer: string): WriteKey {
  return (key) => literal(key, quote) + closer;
}

/** All three languages read the escapes of JSON. */
export function literal(text: string, quote: string): string {
  const json = JSON.stringify(text);
  return quote === "'" && !/['\\]/.test(json) ? `'${text}'` : json;
}
