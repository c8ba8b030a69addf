import type { Span } from "../source/span.ts";

/** A parser's position among the tokens of a source. It never moves past the last, which marks the end. */
export class TokenCursor<Kind extends number> {
  readonly source: string;
  // The current token is kept in fields, so that a parser allocates only for the tokens that enter its tree.
  kind: Kind;
  start: number;
  end: number;
  /** Where the last token taken ends. */
  takenEnd = 0;
  readonly #cells: readonly number[];
  #cell = 0;

  /** `cells` is what a `Tokenizer` gave for the source. */
  constructor(source: string, cells: readonly number[]) {
    this.source = source;
    this.#cells = cells;
    this.kind = cells[0] as Kind;
    this.start = cells[1];
    this.end = cells[2];
  }

  is(kind: Kind): boolean {
    return this.kind === kind;
  }

  text(): string {
    return this.source.slice(this.start, this.end);
  }

  span(): Span {
    return { start: this.start, end: this.end };
  }

  kindAhead(count: number): Kind {
    return this.#cells[this.#cellAhead(count)] as Kind;
  }

  textAhead(count: number): string {
    const cell = this.#cellAhead(count);
    return this.source.slice(this.#cells[cell + 1], this.#cells[cell + 2]);
  }

  #cellAhead(count: number): number {
    return Math.min(this.#cell + 3 * count, this.#cells.length - 3);
  }

  /** The last token taken. It is empty before the first. */
  taken(): Span {
    return { start: this.#cell === 0 ? 0 : this.#cells[this.#cell - 2], end: this.takenEnd };
  }

  /** From an offset to the end of the last token taken. */
  since(start: number): Span {
    return { start, end: Math.max(start, this.takenEnd) };
  }

  /** Whether no white space comes between the last token taken and the current one. */
  touches(): boolean {
    return this.takenEnd === this.start;
  }

  advance(): void {
    if (this.#cell + 3 === this.#cells.length) return;
    this.takenEnd = this.end;
    this.#cell += 3;
    this.kind = this.#cells[this.#cell] as Kind;
    this.start = this.#cells[this.#cell + 1];
    this.end = this.#cells[this.#cell + 2];
  }

  take(): Span {
    const span = this.span();
    this.advance();
    return span;
  }

  /** Takes the white space before the current token, so that a node which is missing has room for a caret. */
  takeGap(start: number): Span {
    this.takenEnd = this.start;
    return this.since(start);
  }

  accept(kind: Kind): boolean {
    if (this.kind !== kind) return false;
    this.advance();
    return true;
  }
}
