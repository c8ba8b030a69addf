/** Offsets in UTF-16 units, the end exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Puts `text` in place of what is at `span`. */
export interface TextEdit {
  readonly span: Span;
  readonly text: string;
}

/** A place in a text, counted from 1 in UTF-16 units, the end exclusive. */
export interface Position {
  /** The line that it starts on. */
  readonly line: number;
  /** The column of its first unit. */
  readonly column: number;
  /** The line that it ends on. */
  readonly endLine: number;
  /** The column just past its last unit. */
  readonly endColumn: number;
}

/** A file, or a slot that was given without one. Offsets become lines only when something is reported. */
export class SourceFile {
  #lineStarts: number[] | undefined;

  constructor(
    readonly text: string,
    readonly name?: string,
  ) {}

  position(span: Span): Position {
    const starts = this.#starts();
    const line = this.#lineAt(span.start);
    const endLine = this.#lineAt(span.end);
    return {
      line,
      column: span.start - starts[line - 1] + 1,
      endLine,
      endColumn: span.end - starts[endLine - 1] + 1,
    };
  }

  /** One line, counted from 1, without its line break. */
  line(line: number): string {
    const starts = this.#starts();
    let end = starts[line] === undefined ? this.text.length : starts[line] - 1;
    if (this.text[end - 1] === "\r") end--;
    return this.text.slice(starts[line - 1], end);
  }

  #starts(): number[] {
    this.#lineStarts ??= [0, ...Array.from(this.text.matchAll(/\n/g), (match) => match.index + 1)];
    return this.#lineStarts;
  }

  #lineAt(offset: number): number {
    const starts = this.#starts();
    let low = 0;
    let high = starts.length;
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }
}

/** The decoded text of one slot, and the way back to where it was written. */
export interface SlotText {
  readonly text: string;
  readonly address?: string;
  readonly file: SourceFile;
  /** Maps a span of `text` to a span of `file`. */
  locate(span: Span): Span;
  /** Maps an edit of `text` to the edit of `file` that has that effect. */
  rewrite(edit: TextEdit): TextEdit;
}

/** A slot that was given as a string, so its positions count within itself. */
export function looseSlot(text: string, address?: string): SlotText {
  return { text, address, file: new SourceFile(text), locate: (span) => span, rewrite: (edit) => edit };
}
