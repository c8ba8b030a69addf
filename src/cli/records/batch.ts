// Evaluates the whole lines of one chunk out of turn, on any thread, and keeps what came of them until their turn comes.

import type { LineEvent, LineReader } from "../../program/lines.ts";
import type { Diagnostic } from "../../source/diagnostic.ts";
import { Byte } from "./bytes.ts";
import { type Style, styled } from "./style.ts";

/** A `LineEvent` whose results are styled, and which can be sent to another thread. */
export type PrintEvent =
  | Exclude<LineEvent, { kind: "rejected" }>
  | {
      readonly kind: "rejected";
      readonly bytes: Uint8Array;
      readonly line: number;
      readonly diagnostics: readonly Diagnostic[];
    };

/** What every thread does to records. */
export interface RecordWork {
  newReader(): LineReader;
  readonly style: Style;
}

/** Input in the first `length` bytes of `memory`. The rest is room for its results, so one buffer travels between threads. */
export interface Chunk {
  readonly memory: ArrayBuffer;
  readonly length: number;
  /** Absent if the lines have not been evaluated, or gave more than there is room for. */
  readonly batch?: EvaluatedLines;
}

interface EvaluatedLines {
  /** Where the whole lines start and end. What lies around them belongs to lines of other chunks. */
  readonly start: number;
  readonly end: number;
  readonly lines: number;
  /** Their bytes are views of `memory`, and their lines count from 1. */
  readonly events: readonly PrintEvent[];
}

/** About what the diagnostics of a bad line take. */
const REPORT_SIZE = 1024;

export function* printEvents(events: Iterable<LineEvent>, style: Style): Generator<PrintEvent> {
  for (const event of events) {
    if (event.kind === "results") for (const bytes of styled(event.bytes, style)) yield { kind: "results", bytes };
    else if (event.kind === "skipped") yield event;
    else yield { kind: "rejected", bytes: event.bytes, line: event.line, diagnostics: event.error.diagnostics };
  }
}

export function evaluateChunk(chunk: Chunk, { newReader, style }: RecordWork): Chunk {
  const memory = Buffer.from(chunk.memory);
  const input = memory.subarray(0, chunk.length);
  const [start, end] = [input.indexOf(Byte.LineFeed) + 1, input.lastIndexOf(Byte.LineFeed) + 1];
  const reader = newReader();
  const events: PrintEvent[] = [];
  let used = chunk.length;
  for (const event of printEvents(reader.push(input.subarray(start, end)), style)) {
    const { length } = event.bytes;
    if (used + length + events.length * REPORT_SIZE > memory.length) return chunk;
    memory.set(event.bytes, used);
    // Results that follow each other are printed with one write.
    const joined =
      event.kind === "results" && events.at(-1)?.kind === "results" ? (events.pop()?.bytes.length ?? 0) : 0;
    events.push({ ...event, bytes: memory.subarray(used - joined, used + length) });
    used += length;
  }
  return { ...chunk, batch: { start, end, lines: reader.line - 1, events } };
}

/** The events of a chunk, just as if `reader` had been given all of it. */
export function* eventsOf({ memory, length, batch }: Chunk, reader: LineReader, style: Style): Generator<PrintEvent> {
  // A Buffer finds a line feed much faster than a plain array does.
  const input = Buffer.from(memory, 0, length);
  yield* printEvents(reader.push(input.subarray(0, batch?.start)), style);
  if (!batch) return;
  const before = reader.line - 1;
  for (const event of batch.events) yield event.kind === "rejected" ? { ...event, line: before + event.line } : event;
  reader.skip(batch.lines);
  yield* printEvents(reader.push(input.subarray(batch.end)), style);
}
