import { CST, Lexer } from "yaml";
import type { Span } from "../source/span.ts";

/** A token of YAML that is not a space or a line break. */
export interface Lexeme extends Span {
  /** `scalar` is a plain scalar, and `block-scalar` the lines under a `|` or `>`. */
  readonly type: CST.TokenType | "block-scalar" | null;
  readonly startsLine: boolean;
}

/** The YAML lexer's tokens, with the types and offsets that it leaves to its parser. */
export function* lexemes(text: string, within: Span = { start: 0, end: text.length }): Generator<Lexeme> {
  let end = within.start;
  let startsLine = true;
  let atScalar = false;
  let inBlock = false;
  for (const source of new Lexer().lex(text.slice(within.start, within.end))) {
    if (!atScalar && (source === CST.SCALAR || source === CST.DOCUMENT)) {
      atScalar = source === CST.SCALAR;
      continue;
    }
    const type: Lexeme["type"] = atScalar ? (inBlock ? "block-scalar" : "scalar") : CST.tokenType(source);
    const start = end;
    if (type !== "flow-error-end") end += source.length;
    if (type !== "space" && type !== "newline") yield { type, start, end, startsLine };
    startsLine = type === "newline" || type === "block-scalar" || (type === "space" && startsLine);
    inBlock = type === "block-scalar-header" || (inBlock && !atScalar);
    atScalar = false;
  }
}
