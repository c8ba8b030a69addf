import type { LineRejection, LineResults, LineRunner } from "../engines/engine.ts";
import { CARRIAGE_RETURN, firstLine, LINE_FEED, withoutBreak, withoutMark } from "../engines/line-breaks.ts";
import { evaluationError } from "../ir/failures.ts";
import { problemError, SlotwiseError } from "../source/error.ts";
import { CARRIAGE_RETURNS } from "../source/json-error.ts";
import { type Limits, limitExceeded } from "../source/limits.ts";
import { concatBytes } from "./bytes.ts";

/** A record that outgrew `contextLength` before it ended is rejected then, and goes on in `skipped`, as a view. */
export type LineEvent = LineResults | LineRejection | { readonly kind: "skipped"; readonly bytes: Uint8Array };

/** Small enough that a batch's input, tape and output stay in the processor's cache. */
const WINDOW = 64 * 1024;
const OVERRUN = 16;
/** A byte-order mark and a carriage return, which do not count against a line's length. */
const LINE_TRIMMINGS = 4;

/** The error for a record, alone or in NDJSON, that is over `contextLength`. */
export function tooLong(limits: Limits): SlotwiseError {
  return evaluationError({ why: "limit", limit: "contextLength" }, undefined, limits);
}

function lineTooLong(line: Uint8Array, limits: Limits): SlotwiseError {
  if (!line.includes(CARRIAGE_RETURN)) return tooLong(limits);
  const problem = limitExceeded("contextLength", limits, `${CARRIAGE_RETURNS.cause}, so the size of this line`);
  return problemError("evaluate", { ...problem, help: CARRIAGE_RETURNS.help });
}

/** Runs a program over NDJSON that is cut anywhere. Once a chunk's events are drained, the chunk may be reused. */
export class LineReader {
  readonly #runLines: LineRunner;
  readonly #limits: Limits;
  #line = 1;
  #window = WINDOW;
  /** The mean length of a line in the last window. */
  #lineLength = 0;
  /** The start of a line whose end has not come yet, in the first `#openLength` bytes. */
  #open = new Uint8Array(0);
  #openLength = 0;
  #skipping = false;

  constructor(runLines: LineRunner, limits: Limits) {
    this.#runLines = runLines;
    this.#limits = limits;
  }

  /** The number of the line that is being read. */
  get line(): number {
    return this.#line;
  }

  /** Counts whole lines that another reader has taken. */
  skip(lines: number): void {
    this.#line += lines;
  }

  *push(chunk: Uint8Array): Generator<LineEvent> {
    let from = 0;
    if (this.#openLength > 0 || this.#skipping) {
      const lineFeed = chunk.indexOf(LINE_FEED);
      yield* this.#extendLine(lineFeed < 0 ? chunk : chunk.subarray(0, lineFeed));
      if (lineFeed < 0) return;
      yield* this.#closeLine();
      from = lineFeed + 1;
    }
    const to = Math.max(from, chunk.lastIndexOf(LINE_FEED) + 1);
    yield* this.#run(chunk.subarray(from, to));
    yield* this.#extendLine(chunk.subarray(to));
  }

  /** Takes the last chunk, if there is one, and a line that has no line feed. */
  *end(chunk: Uint8Array = new Uint8Array(0)): Generator<LineEvent> {
    if (this.#openLength === 0 && !this.#skipping) return yield* this.#run(chunk);
    yield* this.push(chunk);
    yield* this.#closeLine();
  }

  *#extendLine(piece: Uint8Array): Generator<LineEvent> {
    const length = this.#openLength + piece.length;
    if (this.#skipping) {
      yield { kind: "skipped", bytes: piece };
    } else if (length > this.#limits.contextLength + LINE_TRIMMINGS) {
      this.#skipping = true;
      yield this.#rejectTooLong(concatBytes([this.#takeOpenLine(), piece]));
    } else {
      if (length > this.#open.length) this.#open = concatBytes([this.#open, new Uint8Array(length)]);
      this.#open.set(piece, this.#openLength);
      this.#openLength = length;
    }
  }

  *#closeLine(): Generator<LineEvent> {
    const line = this.#line;
    const wasCounted = this.#skipping;
    this.#skipping = false;
    yield* this.#run(this.#takeOpenLine());
    // An empty line never reaches the engine, and counts all the same.
    if (!wasCounted) this.#line = line + 1;
  }

  #takeOpenLine(): Uint8Array<ArrayBuffer> {
    const line = this.#open.subarray(0, this.#openLength);
    this.#openLength = 0;
    if (this.#open.length > WINDOW) this.#open = new Uint8Array(0);
    return line;
  }

  *#run(lines: Uint8Array): Generator<LineEvent> {
    for (let rest = lines; rest.length > 0; ) {
      const window = this.#nextWindow(rest);
      if (!window) {
        const line = firstLine(rest);
        yield this.#rejectTooLong(new Uint8Array(withoutMark(withoutBreak(line))));
        rest = rest.subarray(line.length);
        continue;
      }
      const { events, consumed, lines: count } = this.#runLines(window, this.#line);
      this.#line += count;
      this.#lineLength = Math.ceil(consumed / count);
      // What an engine leaves of a window is copied again, so a window that ends early is followed by a smaller one.
      this.#window = Math.min(WINDOW, consumed < window.length ? consumed : this.#window * 2);
      rest = rest.subarray(consumed);
      yield* events;
    }
  }

  /** Whole lines that are each within `contextLength`; nothing if the first is not. */
  #nextWindow(lines: Uint8Array): Uint8Array | undefined {
    const { contextLength } = this.#limits;
    // Searching for a line feed is slower than the core's whole scan, so a window may run over to spare it.
    const most = Math.min(this.#window * OVERRUN, contextLength);
    if (lines.length <= most) return lines;
    const size = Math.min(Math.max(this.#window, this.#lineLength * OVERRUN), most);
    const end = lines.lastIndexOf(LINE_FEED, size) + 1;
    if (end > 0) return lines.subarray(0, end);
    const line = firstLine(lines);
    return withoutMark(withoutBreak(line)).length <= contextLength ? line : undefined;
  }

  #rejectTooLong(bytes: Uint8Array): LineEvent {
    const line = this.#line++;
    const { phase, diagnostics } = lineTooLong(bytes, this.#limits);
    return { kind: "rejected", bytes, line, error: new SlotwiseError(phase, diagnostics, line) };
  }
}
