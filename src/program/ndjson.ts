import { BATCH_OUTPUT } from "../engines/engine.ts";
import { undeferred } from "../source/deferred-error.ts";
import type { SlotwiseError } from "../source/error.ts";
import { ByteCollector, isBytes, notBytes } from "./bytes.ts";
import type { LineEvent, LineReader } from "./lines.ts";

/** An NDJSON record that was left out. */
export interface RejectedLine {
  /** Counted from 1, blank lines included. */
  readonly line: number;
  /** Your own copy, without the line break. A stream cuts a line soon after it passes `limits.contextLength`. */
  readonly bytes: Uint8Array;
}

/** Options of `evaluateLines` and `stream`. */
export interface LinesOptions {
  /** Takes each bad record, which is then left out. Without it, the first one throws. A stream awaits it. */
  readonly onError?: (error: SlotwiseError, record: RejectedLine) => unknown;
  /** Gives the input lines whose result is true, in place of the results. */
  readonly filter?: boolean;
}

export function evaluateLines(reader: LineReader, input: Uint8Array, options: LinesOptions): Uint8Array<ArrayBuffer> {
  const results = new ByteCollector();
  for (const event of reader.end(requireBytes(input))) {
    if (event.kind === "results") results.add(event.bytes);
    else handOver(event, options);
  }
  return results.take();
}

/**
 * A transformer cannot wait for its reader within one chunk, and a throw from it discards what it has queued. So the
 * work is done in a sink that feeds an identity stream: results wait for the reader, and those before a fault arrive.
 */
export function streamLines(reader: LineReader, options: LinesOptions): TransformStream<Uint8Array, Uint8Array> {
  const stream = new TransformStream<Uint8Array, Uint8Array>();
  const downstream = stream.writable.getWriter();
  const results = new ByteCollector();
  const flush = async (): Promise<void> => {
    if (results.length > 0) await downstream.write(results.take());
  };
  const drain = async (events: () => Iterable<LineEvent>): Promise<void> => {
    try {
      for (const event of events()) {
        if (event.kind === "results") results.add(event.bytes);
        else await handOver(event, options);
        if (results.length >= BATCH_OUTPUT) await flush();
      }
      await flush();
    } catch (error) {
      await flush();
      await downstream.abort(error);
      throw error;
    }
  };
  const writable = new WritableStream<Uint8Array>({
    start: (controller) => void downstream.closed.catch((reason: unknown) => controller.error(reason)),
    write: (chunk) => drain(() => reader.push(requireBytes(chunk))),
    close: () => drain(() => reader.end()).then(() => downstream.close()),
    abort: (reason: unknown) => downstream.abort(reason),
  });
  return Object.defineProperty(stream, "writable", { value: writable });
}

function handOver(event: LineEvent, { onError }: LinesOptions): unknown {
  if (event.kind !== "rejected") return undefined;
  if (!onError) throw undeferred(event.error);
  const { error, line, bytes, rule } = event;
  return onError(error, rule === undefined ? { line, bytes } : { line, bytes, ...{ rule } });
}

function requireBytes(input: unknown): Uint8Array {
  if (isBytes(input)) return input;
  throw notBytes(input, "NDJSON must be given as a Uint8Array");
}
