import type { SlotwiseError } from "../source/error.ts";

/** How far an engine got through some NDJSON. */
export interface Batch {
  /** A line for each record that was consumed. It may be a view that the next call into an engine overwrites. */
  readonly output: Uint8Array;
  /** Bytes consumed: whole lines only. */
  readonly consumed: number;
  /** Lines consumed, blank ones included. */
  readonly lines: number;
  /** Why the line that starts at `consumed` was refused. */
  readonly error?: SlotwiseError;
}

/** One program on one engine, over JSON text. Callers have dropped any byte-order mark and checked `contextLength`. */
export interface JsonRunner {
  runText(json: string): string;
  /** The result is the caller's own. */
  runBytes(json: Uint8Array): Uint8Array;
  /**
   * Takes whole lines, the last perhaps without a line feed. Stops at the first bad record, or once the output has
   * passed `BATCH_OUTPUT`. With `filter`, the output is the lines whose result is true, each as it came.
   */
  runLines(lines: Uint8Array, filter: boolean): Batch;
}

export const BATCH_OUTPUT = 256 * 1024;
