import type { SlotwiseError } from "../source/error.ts";

/** `bytes` is a view, good only until the next event is asked for or another program runs. */
export interface LineResults {
  readonly kind: "results";
  readonly bytes: Uint8Array;
}

export interface LineRejection {
  readonly kind: "rejected";
  /** A copy of the record, without its line break. */
  readonly bytes: Uint8Array;
  readonly line: number;
  readonly error: SlotwiseError;
  /** The rule that failed, if it is not the record that did. */
  readonly rule?: string;
}

/** How far an engine got through some NDJSON. */
export interface Batch {
  /** What came of the lines, in their order. */
  readonly events: readonly (LineResults | LineRejection)[];
  /** Bytes consumed: whole lines only, and at least one. */
  readonly consumed: number;
  /** Lines consumed, blank ones included. */
  readonly lines: number;
}

/**
 * Takes whole lines, the last perhaps without a line feed, and the number of the first. It drops a byte-order mark at the
 * start of any line. It may stop after any line, and does once the output has passed `BATCH_OUTPUT`.
 */
export type LineRunner = (lines: Uint8Array, firstLine: number) => Batch;

/** One program on one engine, over JSON text. Callers have checked `contextLength`. */
export interface JsonRunner {
  /** The text has no byte-order mark. */
  runText(json: string): string;
  /** The result is the caller's own. */
  runBytes(json: Uint8Array): Uint8Array;
  /** With `filter`, the output is the lines whose result is true, each as it came. */
  lineRunner(filter: boolean): LineRunner;
}

export const BATCH_OUTPUT = 256 * 1024;
