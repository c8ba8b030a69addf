import type { Span } from "../source/span.ts";

/** Some stretches of a text, searched by halving since a file can hold very many. */
export class SpanSet {
  /** In order, and none inside another. */
  readonly spans: Span[] = [];

  constructor(spans: readonly Span[]) {
    for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
      if (span.end > (this.spans.at(-1)?.end ?? -1)) this.spans.push(span);
    }
  }

  /** Whether one of them holds all of a span. */
  covers({ start, end }: Span): boolean {
    let [low, high] = [0, this.spans.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.spans[middle].start <= start) low = middle + 1;
      else high = middle;
    }
    return low > 0 && end <= this.spans[low - 1].end;
  }
}
