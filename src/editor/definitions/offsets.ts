import { once } from "../../source/once.ts";
import type { Position, Span, TextEdit } from "../../source/span.ts";
import type { TextChange, TextRange } from "../types.ts";

/** Spans count in the text that the YAML reader has cleaned, and an editor's offsets in the text as it was saved. */
export class Offsets {
  /** For each unit that cleaning dropped, the first clean offset that lies after it. */
  readonly #passed: number[] = [];
  /** The same units, by their saved offset. */
  readonly #dropped: number[] = [];
  readonly #lineBreak: string;
  readonly #lineStarts: () => number[];

  constructor(saved: string, clean: string) {
    this.#lineBreak = saved.includes("\r\n") ? "\r\n" : "\n";
    this.#lineStarts = once(() => [0, ...Array.from(clean.matchAll(/\n/g), ({ index }) => index + 1)]);
    for (const { index, 0: unit } of saved.matchAll(/\r(?=\n)|\ufeff/g)) {
      const at = index - this.#dropped.length;
      if (clean[at] === unit) continue;
      this.#dropped.push(index);
      this.#passed.push(unit === "\r" ? at + 1 : at);
    }
  }

  clean(offset: number): number {
    return offset - countUpTo(this.#dropped, offset - 1);
  }

  range({ start, end }: Span): TextRange {
    return { from: start + countUpTo(this.#passed, start), to: end + countUpTo(this.#passed, end) };
  }

  change({ span, text }: TextEdit): TextChange {
    return { ...this.range(span), insert: text.replaceAll("\n", this.#lineBreak) };
  }

  span({ line, column, endLine, endColumn }: Position): Span {
    const starts = this.#lineStarts();
    return { start: starts[line - 1] + column - 1, end: starts[endLine - 1] + endColumn - 1 };
  }
}

function countUpTo(sorted: readonly number[], most: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= most) low = middle + 1;
    else high = middle;
  }
  return low;
}
