import { TemplateToken } from "../../../assembly/shared/template-tokenizer.ts";
import type { Setting } from "../../ir/functions/row.ts";
import type { Fault } from "../../source/diagnostic.ts";
import type { Limits } from "../../source/limits.ts";
import type { Span } from "../../source/span.ts";
import { SourceOverLimit } from "../faults.ts";
import { TokenCursor } from "../token-cursor.ts";
import * as messages from "./syntax-messages.ts";

const NOT_NAME = /^\p{Nd}|[^\p{L}\p{Nd}_]/u;

export function isName(text: string): boolean {
  return text !== "" && !NOT_NAME.test(text);
}

/** The tokens of a template, the faults found among them, and the ways to read on after one. */
export class TemplateTokens extends TokenCursor<TemplateToken> {
  readonly limits: Limits;
  readonly setting: Setting;
  readonly faults: Fault[] = [];
  depth = 0;
  /** Where the first faulty text starts that may have been meant to open or end a block. */
  doubtfulFrom: number | undefined;
  /** Whether tokens that were skipped may have declared a variable. */
  hasSkippedDeclaration = false;
  isUnpaired = false;
  isActionFaulty = false;
  #action: Span = { start: 0, end: 0 };

  constructor(source: string, cells: readonly number[], limits: Limits, setting: Setting) {
    super(source, cells);
    this.limits = limits;
    this.setting = setting;
  }

  /** Says whether there was an action. If not, it has read past a faulty comment. */
  openAction(): boolean {
    this.isActionFaulty = false;
    this.#action = this.span();
    if (this.accept(TemplateToken.Open)) return true;
    this.abandon(this.unexpected("an action"));
    return false;
  }

  /** Gives the span of the whole action. */
  closeAction(): Span {
    if (!this.is(TemplateToken.Close)) this.abandon(this.unexpected("}}"));
    this.advance();
    return this.since(this.#action.start);
  }

  atActionEnd(): boolean {
    return this.is(TemplateToken.Close) || this.is(TemplateToken.End);
  }

  nested<Result>(span: Span, parse: () => Result): Result {
    if (++this.depth > this.limits.sourceDepth) throw new SourceOverLimit(messages.tooDeep(span, this.limits));
    const result = parse();
    this.depth--;
    return result;
  }

  /** Notes a fault and reads on. Only an action's first counts, since the others mostly follow from it. */
  report(describe: () => Fault): void {
    if (!this.isActionFaulty && this.faults.length <= this.limits.diagnostics) this.faults.push(describe());
    this.isActionFaulty = true;
  }

  /** Notes a fault, and skips the rest of the action. */
  abandon(describe: () => Fault): void {
    this.report(describe);
    const { start } = this;
    while (!this.atActionEnd()) this.advance();
    const skipped = this.source.slice(start, this.start);
    this.hasSkippedDeclaration ||= skipped.includes(":=");
    if (this.is(TemplateToken.End) || skipped.includes("{{")) this.doubtfulFrom ??= start;
  }

  /** Notes that this action may hide a keyword, which would explain blocks that do not pair up. */
  doubtAction(): void {
    this.doubtfulFrom ??= this.#action.start;
  }

  /** Notes blocks that do not pair up, unless an earlier fault explains that. */
  reportUnpaired(fault: Fault): void {
    if (!this.isUnpaired && this.doubtfulFrom === undefined) this.faults.push(fault);
    this.isUnpaired = true;
  }

  /** Says whether the name that starts at `start` is one, and else reports the character that does not belong. */
  checkName(name: string, start: number): boolean {
    const found = NOT_NAME.exec(name);
    if (!found) return true;
    const span = { start: start + found.index, end: start + found.index + found[0].length };
    this.report(() => messages.badNameCharacter(span, found[0]));
    return false;
  }

  /** Describes the current token, for `report` or `abandon`. */
  unexpected(expected: string): () => Fault {
    return () => {
      const span = this.span();
      switch (this.kind) {
        case TemplateToken.End:
          return messages.unclosedAction(this.#action);
        case TemplateToken.UnclosedQuote:
          return messages.unclosedQuote(span, this.text());
        case TemplateToken.UnclosedComment:
          return messages.unclosedComment(span);
        case TemplateToken.LooseComment:
          return messages.looseComment(span);
        default:
          return messages.unexpected(span, this.source, expected, this.setting);
      }
    };
  }
}
