import { ExprToken } from "../../../assembly/shared/expr-tokenizer.ts";
import type { Fault } from "../../source/diagnostic.ts";
import type { Span } from "../../source/span.ts";

export interface Token extends Span {
  readonly kind: ExprToken;
  readonly text: string;
}

/** Ends the parse of one expression. */
export class SyntaxStop extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

/** A position in a slot's tokens. It never moves past `End`. */
export class Tokens {
  readonly #source: string;
  readonly #cells: readonly number[];
  #index = 0;
  current: Token;
  /** Where the last token taken ends. */
  end = 0;

  constructor(source: string, cells: readonly number[]) {
    this.#source = source;
    this.#cells = cells;
    this.current = this.peek(0);
  }

  peek(ahead: number): Token {
    const cell = Math.min((this.#index + ahead) * 3, this.#cells.length - 3);
    const start = this.#cells[cell + 1];
    const end = this.#cells[cell + 2];
    return { kind: this.#cells[cell], start, end, text: this.#source.slice(start, end) };
  }

  is(kind: ExprToken): boolean {
    return this.current.kind === kind;
  }

  isSymbol(text: string): boolean {
    return this.is(ExprToken.Symbol) && this.current.text === text;
  }

  take(): Token {
    const taken = this.current;
    this.end = taken.end;
    this.#index++;
    this.current = this.peek(0);
    return taken;
  }

  takeSymbol(text: string): boolean {
    const found = this.isSymbol(text);
    if (found) this.take();
    return found;
  }

  /** From an offset to the end of the last token taken. */
  since(start: number): Span {
    return { start, end: this.end };
  }
}
