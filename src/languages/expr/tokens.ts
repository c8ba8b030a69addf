import { ExprToken } from "../../../assembly/shared/expr-tokenizer.ts";
import type { Fault } from "../../source/diagnostic.ts";
import type { Span } from "../../source/span.ts";
import { TokenCursor } from "../token-cursor.ts";

export interface Token extends Span {
  readonly kind: ExprToken;
  readonly text: string;
}

/** The tokens of a slot, and the ways to read on after a fault. */
export class ExprTokens extends TokenCursor<ExprToken> {
  /** The first fault of the expression that is being read. Any later one would mostly follow from it. */
  fault: Fault | undefined;

  report(fault: Fault): void {
    this.fault ??= fault;
  }

  token(): Token {
    return { kind: this.kind, start: this.start, end: this.end, text: this.text() };
  }

  takeToken(): Token {
    const token = this.token();
    this.advance();
    return token;
  }

  isSymbol(text: string): boolean {
    return (
      this.is(ExprToken.Symbol) && this.end - this.start === text.length && this.source.startsWith(text, this.start)
    );
  }

  acceptSymbol(text: string): boolean {
    const found = this.isSymbol(text);
    if (found) this.advance();
    return found;
  }

  /** At the end of the expression: that of its block, or of the slot. */
  atEnd(): boolean {
    return this.is(ExprToken.End) || this.is(ExprToken.BlockClose);
  }

  atCloser(): boolean {
    return this.atEnd() || (this.is(ExprToken.Symbol) && ")]}".includes(this.source[this.start]));
  }

  /** Skips to where reading can start afresh: a comma, `&&`, `||`, a closing bracket or the end. */
  skipClause(): void {
    for (let depth = 0; !this.atEnd(); this.advance()) {
      if (depth === 0 && (this.atCloser() || this.isSymbol(",") || this.isSymbol("&&") || this.isSymbol("||"))) return;
      if (this.atCloser()) depth--;
      else if (this.is(ExprToken.Symbol) && "([{".includes(this.source[this.start])) depth++;
    }
  }
}
