// Evaluates the whole lines of one chunk out of turn, on any thread, and keeps what came of them until their turn comes.

import type { LineEvent, LineReader } from "../../program/lines.ts";
import type { Diagnostic } from "../../source/diagnostic.ts";
import { Byte } from "./bytes.ts";
import { type Style, styled } from "./style.ts";

/** A `LineEvent` whose results are styled, and which can be sent to another thread. */
export type PrintEvent = Exclude<LineEvent, { kind: "rejected" }> | BadRecord | RuleFailure;

export interface BadRecord {
  readonly kind: "rejected";
  readonly bytes: Uint8Array;
  readonly line: number;
  readonly diagnostics: readonly Diagnostic[];
}

/** It stands for later failures of the rule too. The record is not at fault, and the output has a line for each failure. */
export interface RuleFailure {
  readonly kind: "ruleFailure";
  readonly rule: string;
  readonly line: number;
  times: number;
  /** Working these out is costly, so they are left out for a rule that is known to have been reported. */
  readonly diagnostics: readonly Diagnostic[];
}

/** What every thread does to records. */
export interface RecordWork {
  newReader(): LineReader;
  readonly style: Style;
  /** The results hold line numbers, so a thread must be told where its chunk starts. */
  readonly numbersLines: boolean;
}

type IsReported = (rule: string) => boolean;

/** Input in the first `length` bytes of `memory`. The rest is room for its results, so one buffer travels between threads. */
export interface Chunk {
  readonly memory: ArrayBuffer;
  readonly length: number;
  /** The line feeds before it, where the results need them counted. */
  readonly linesBefore?: number;
  /** Absent if the lines have not been evaluated, or gave more than there is room for. */
  readonly batch?: EvaluatedLines;
}

interface EvaluatedLines {
  /** Where the whole lines start and end. What lies around them belongs to lines of other chunks. */
  readonly start: number;
  readonly end: number;
  readonly lines: number;
  /** Their bytes are views of `memory`, and their lines count from the first whole one. */
  readonly events: readonly PrintEvent[];
}

/** About what the diagnostics of a bad line take. */
const REPORT_SIZE = 1024;

export function* printEvents(events: Iterable<LineEvent>, style: Style, isReported: IsReported): Generator<PrintEvent> {
  for (const event of events) {
    if (event.kind === "results") for (const bytes of styled(event.bytes, style)) yield { kind: "results", bytes };
    else if (event.kind === "skipped") yield event;
    else {
      const { bytes, line, rule, error } = event;
      if (rule === undefined) yield { kind: "rejected", bytes, line, diagnostics: error.diagnostics };
      else yield { kind: "ruleFailure", rule, line, times: 1, diagnostics: isReported(rule) ? [] : error.diagnostics };
    }
  }
}

export function evaluateChunk(chunk: Chunk, { newReader, style }: RecordWork): Chunk {
  const memory = Buffer.from(chunk.memory);
  const input = memory.subarray(0, chunk.length);
  const [start, end] = [input.indexOf(Byte.LineFeed) + 1, input.lastIndexOf(Byte.LineFeed) + 1];
  const reader = newReader();
  const before = chunk.linesBefore === undefined ? 0 : chunk.linesBefore + 1;
  reader.skip(before);
  const events: PrintEvent[] = [];
  const failures = new Map<string, RuleFailure>();
  let used = chunk.length;
  for (const found of printEvents(reader.push(input.subarray(start, end)), style, (rule) => failures.has(rule))) {
    const event = "line" in found ? { ...found, line: found.line - before } : found;
    if (event.kind === "ruleFailure") {
      const earlier = failures.get(event.rule);
      if (earlier) earlier.times++;
      else events.push(event);
      failures.set(event.rule, earlier ?? event);
      continue;
    }
    const { length } = event.bytes;
    if (used + length + (events.length - failures.size) * REPORT_SIZE > memory.length) return chunk;
    memory.set(event.bytes, used);
    // Results that follow each other are printed with one write.
    const last = events.at(-1);
    const joined = event.kind === "results" && last?.kind === "results" ? last.bytes.length : 0;
    if (joined > 0) events.pop();
    events.push({ ...event, bytes: memory.subarray(used - joined, used + length) });
    used += length;
  }
  return { ...chunk, batch: { start, end, lines: reader.line - 1 - before, events } };
}

/** The events of a chunk, just as if `reader` had been given all of it. */
export function* eventsOf(
  chunk: Chunk,
  reader: LineReader,
  style: Style,
  isReported: IsReported,
): Generator<PrintEvent> {
  const { memory, length, batch } = chunk;
  // A Buffer finds a line feed much faster than a plain array does.
  const input = Buffer.from(memory, 0, length);
  yield* printEvents(reader.push(input.subarray(0, batch?.start)), style, isReported);
  if (!batch) return;
  const before = reader.line - 1;
  for (const event of batch.events) yield "line" in event ? { ...event, line: before + event.line } : event;
  reader.skip(batch.lines);
  yield* printEvents(reader.push(input.subarray(batch.end)), style, isReported);
}
