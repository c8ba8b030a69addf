import { TemplateToken } from "../../../assembly/shared/template-tokenizer.ts";
import type { Fault } from "../../source/diagnostic.ts";
import type { Limits } from "../../source/limits.ts";
import type { Span } from "../../source/span.ts";
import * as messages from "./messages.ts";

/** Thrown for a fault that the parser cannot read past. */
export class Refusal {
  constructor(readonly fault: Fault) {}
}

/** A refusal of blocks that do not pair up. */
export class Unpaired extends Refusal {}

const NOT_NAME = /^\p{Nd}|[^\p{L}\p{Nd}_]/u;

export function isName(text: string): boolean {
  return text !== "" && !NOT_NAME.test(text);
}

/** Refuses the first character that does not belong in the name that starts at `start`. */
export function checkName(name: string, start: number): void {
  const found = NOT_NAME.exec(name);
  if (!found) return;
  const span = { start: start + found.index, end: start + found.index + found[0].length };
  throw new Refusal(messages.badNameCharacter(span, found[0]));
}

/** The parser's position among the tokens, how deep it is, and the faults that it has read past. */
export class Tokens {
  readonly faults: Fault[] = [];
  depth = 0;
  /** Whether an action began with an unknown word. It may be meant as a keyword, which would explain unpaired blocks. */
  hasUnknownWord = false;
  #at = 0;
  #action: Span = { start: 0, end: 0 };
  #isActionFaulty = false;

  constructor(
    readonly source: string,
    private readonly cells: readonly number[],
    readonly limits: Limits,
  ) {}

  kind(ahead = 0): TemplateToken {
    return this.cells[this.#at + ahead * 3] ?? TemplateToken.End;
  }

  span(): Span {
    return { start: this.cells[this.#at + 1], end: this.cells[this.#at + 2] };
  }

  text(): string {
    return this.source.slice(this.cells[this.#at + 1], this.cells[this.#at + 2]);
  }

  /** Whether no white space comes between the last token and this one. */
  touches(): boolean {
    return this.cells[this.#at - 1] === this.cells[this.#at + 1];
  }

  /** From `start` to the end of the last token taken. */
  since(start: number): Span {
    return { start, end: this.cells[this.#at - 1] };
  }

  take(): Span {
    const span = this.span();
    this.#at += 3;
    return span;
  }

  accept(kind: TemplateToken): boolean {
    const matches = this.kind() === kind;
    if (matches) this.#at += 3;
    return matches;
  }

  expect(kind: TemplateToken, expected: string): void {
    if (!this.accept(kind)) throw this.unexpected(expected);
  }

  openAction(): void {
    if (this.kind() !== TemplateToken.Open) throw this.unexpected("an action");
    this.#action = this.take();
  }

  /** Gives the span of the whole action. */
  closeAction(): Span {
    this.expect(TemplateToken.Close, "}}");
    this.#isActionFaulty = false;
    return this.since(this.#action.start);
  }

  nested<Result>(span: Span, parse: () => Result): Result {
    if (++this.depth > this.limits.sourceDepth) throw new Refusal(messages.tooDeep(span, this.limits));
    const result = parse();
    this.depth--;
    return result;
  }

  /** Notes a fault and reads on. Only an action's first counts, since the others mostly follow from it. */
  report(describe: () => Fault): void {
    if (this.#isActionFaulty) return;
    const fault = describe();
    if (this.faults.length >= this.limits.diagnostics) throw new Refusal(fault);
    this.#isActionFaulty = true;
    this.faults.push(fault);
  }

  /** Notes the fault that ended the parse. */
  stop(refusal: Refusal): void {
    const isExplained = this.#isActionFaulty || (this.hasUnknownWord && refusal instanceof Unpaired);
    if (!isExplained) this.faults.push(refusal.fault);
  }

  unexpected(expected: string): Refusal {
    return new Refusal(this.#unexpected(expected));
  }

  #unexpected(expected: string): Fault {
    const span = this.span();
    switch (this.kind()) {
      case TemplateToken.End:
        return messages.unclosedAction(this.#action);
      case TemplateToken.UnclosedQuote:
        return messages.unclosedQuote(span, this.text());
      case TemplateToken.UnclosedComment:
        return messages.unclosedComment(span);
      case TemplateToken.LooseComment:
        return messages.looseComment(span);
      default:
        return messages.unexpected(span, this.text(), this.source.slice(span.start, span.start + 3), expected);
    }
  }
}
