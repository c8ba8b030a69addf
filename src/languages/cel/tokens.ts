import { CelToken } from "../../../assembly/shared/cel-tokenizer.ts";
import type { Fault } from "../../source/diagnostic.ts";
import type { Limits } from "../../source/limits.ts";
import type { Span } from "../../source/span.ts";
import { TokenCursor } from "../token-cursor.ts";
import * as messages from "./syntax-messages.ts";

/** The tokens of a condition, the faults found among them, and the ways to read on after one. */
export class CelTokens extends TokenCursor<CelToken> {
  readonly limits: Limits;
  readonly faults: Fault[] = [];
  /** Whether this CEL has no extensions. */
  readonly #isPlain: boolean;
  /** Whether a token has broken the grammar. What follows is then a guess, so its syntax is not judged. */
  #isGuessing = false;

  constructor(source: string, cells: readonly number[], limits: Limits, isPlain: boolean) {
    super(source, cells);
    this.limits = limits;
    this.#isPlain = isPlain;
  }

  report(fault: Fault): void {
    if (!this.#isGuessing && this.faults.length <= this.limits.diagnostics) this.faults.push(fault);
  }

  /** Reports that the grammar has no place for the current token. */
  reportUnexpected(wantsValue: boolean): void {
    if (!this.#isGuessing) this.reportBreak(this.#unexpected(wantsValue));
  }

  /** Reports a fault after which the parser can only guess. */
  reportBreak(fault: Fault): void {
    this.report(fault);
    this.#isGuessing = true;
  }

  #unexpected(wantsValue: boolean): Fault {
    const taken = this.taken();
    const previous = this.source.slice(taken.start, taken.end);
    if (this.is(CelToken.End)) return messages.unexpectedEnd(taken, previous);
    if (this.is(CelToken.UnclosedString)) return messages.unclosedString(this.span(), this.text());
    if (this.is(CelToken.Number) && this.source[this.start] === ".") {
      return messages.unexpectedToken({ start: this.start + 1, end: this.end }, this.text().slice(1), ".", false);
    }
    if (this.text() === "?." || this.text() === "??")
      return messages.nullOperator(this.span(), this.text(), this.#isPlain);
    return messages.unexpectedToken(this.span(), this.text(), previous, wantsValue);
  }

  mayFollowOperand(): boolean {
    return this.kind <= CelToken.Remainder;
  }

  isCloser(): boolean {
    return this.kind <= CelToken.RightBrace;
  }

  /** Skips to where reading can start afresh: a comma, `&&`, `||`, a closing bracket or the end. */
  skipClause(): void {
    for (let depth = 0; !this.is(CelToken.End); this.advance()) {
      if (depth === 0 && (this.kind <= CelToken.Comma || this.is(CelToken.And) || this.is(CelToken.Or))) return;
      if (this.isCloser()) depth--;
      else if (this.kind >= CelToken.LeftParen && this.kind <= CelToken.LeftBrace) depth++;
    }
  }

  /** Takes the bracket that closes `opener`, and says whether it was there. */
  close(closer: CelToken, opener: Span): boolean {
    if (this.accept(closer)) return true;
    if (this.is(CelToken.End)) this.reportBreak(messages.unclosedBracket(opener, this.source[opener.start]));
    else this.reportUnexpected(false);
    for (this.skipClause(); !this.isCloser(); this.skipClause()) this.advance();
    this.accept(closer);
    return false;
  }
}
