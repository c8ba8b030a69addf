import type { Span } from "../source/span.ts";

/** Either adds text, or replaces `remove` units with as many others. */
export interface Edit {
  readonly at: number;
  readonly remove?: number;
  readonly insert: string;
}

/** A file's text with some edits made, and the way from its offsets back to the file's. */
export class PatchedText {
  readonly text: string;
  /** For each addition, in order: its span in `text`, and where in the file it was made. */
  readonly #additions: { readonly start: number; readonly end: number; readonly at: number }[] = [];

  /** Edits at one offset are made in the order given. */
  constructor(
    readonly original: string,
    edits: readonly Edit[],
  ) {
    let text = "";
    let copied = 0;
    for (const { at, remove = 0, insert } of edits.toSorted((a, b) => a.at - b.at)) {
      if (at < copied) continue;
      text += original.slice(copied, at) + insert;
      copied = at + remove;
      if (remove === 0) this.#additions.push({ start: text.length - insert.length, end: text.length, at });
    }
    this.text = text + original.slice(copied);
  }

  offsetInFile(offset: number): number {
    const addition = this.#additions.findLast(({ start }) => start < offset);
    return addition ? addition.at + Math.max(0, offset - addition.end) : offset;
  }

  spanInFile(span: Span): Span {
    if (this.#additions.length === 0) return span;
    return { start: this.offsetInFile(span.start), end: this.offsetInFile(span.end) };
  }
}
