// Shares the chunks of an input among threads, and gives them back in order. The main thread reads and prints, and evaluates
// whenever it would otherwise wait, so nothing is lost while the others start.

import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { CommandError } from "../exit.ts";
import type { Io, ReadBytes } from "../io.ts";
import type { Session, SessionSetup } from "../session.ts";
import { type Chunk, evaluateChunk, type RecordWork } from "./batch.ts";
import { Byte } from "./bytes.ts";
import { threadDied } from "./messages.ts";
import type { RecordCall } from "./options.ts";

/** What a thread needs to build the program that the main one has. */
export interface WorkerSetup extends SessionSetup {
  readonly call: RecordCall;
  readonly cwd: string;
  readonly env: Io["env"];
  readonly unrepeatable: Map<string, Uint8Array>;
}

const CHUNK = 512 * 1024;
const SMALLEST_CHUNK = 4096;
/** For a chunk and its results. V8 counts a buffer as new each time that it arrives, so a larger one means more collections. */
const CHUNK_MEMORY = 2 * 1024 * 1024;
/** A thread has its next chunks at hand while the main one is busy with its own, or is collecting garbage. */
const CHUNKS_AHEAD = 8;
/** On a busy machine a thread may not run for many milliseconds, and the others must be able to go on meanwhile. */
const QUEUED_PER_THREAD = 20;

/** A chunk's place in the order of the input. It is empty while another thread has the chunk. */
interface QueuedChunk {
  chunk?: Chunk;
}

class Thread {
  readonly worker: Worker;
  readonly turns: QueuedChunk[] = [];
  isReady = false;
  failure: CommandError | undefined;

  constructor(setup: WorkerSetup, onNews: () => void) {
    const root = dirname(createRequire(import.meta.url).resolve("slotwise/package.json"));
    this.worker = new Worker(join(root, "dist/src/cli/worker.js"), { workerData: setup });
    const fail = (cause: string): void => {
      this.failure ??= threadDied(cause);
      onNews();
    };
    this.worker.on("error", (error) => fail(error.message));
    this.worker.on("exit", (status) => fail(`it ended with the status ${status}`));
    // Its first message says only that it is ready.
    this.worker.on("message", (chunk: Chunk | undefined) => {
      this.isReady = true;
      const turn = this.turns.shift();
      if (turn) turn.chunk = chunk;
      onNews();
    });
  }

  take(chunk: Chunk): QueuedChunk {
    const turn = {};
    this.turns.push(turn);
    this.worker.postMessage(chunk, [chunk.memory]);
    return turn;
  }
}

export class Threads {
  readonly #threads: readonly Thread[];
  readonly #work: RecordWork;
  readonly #spare: ArrayBuffer[] = [];
  #chunkSize = CHUNK;
  #wake = (): void => {};

  /** `count` includes the main thread. */
  constructor(count: number, { io, files, overrides, settings }: Session, call: RecordCall, work: RecordWork) {
    const setup = { call, cwd: io.cwd, env: { ...io.env }, overrides, settings, unrepeatable: files.unrepeatable };
    this.#threads = Array.from({ length: count - 1 }, () => new Thread(setup, () => this.#wake()));
    this.#work = work;
  }

  /** A failure to read, or a thread that dies, is thrown after every chunk before it. */
  async *chunks(read: ReadBytes): AsyncGenerator<Chunk> {
    const queue: QueuedChunk[] = [];
    const input = new ChunkReader(read, this.#work.numbersLines);
    while (queue.length > 0 || !input.hasEnded) {
      const failure = this.#threads.find((thread) => thread.failure)?.failure;
      const mayRead = !input.hasEnded && !failure && queue.length < QUEUED_PER_THREAD * (this.#threads.length + 1);
      const free = this.#threads.find(({ isReady, turns }) => isReady && turns.length < CHUNKS_AHEAD);
      const first = queue.at(0)?.chunk;
      if (first && !(mayRead && free)) {
        queue.shift();
        yield first;
        this.#recycle(first);
      } else if (mayRead) {
        const chunk = await input.next(this.#spare.pop() ?? new ArrayBuffer(CHUNK_MEMORY), this.#chunkSize);
        queue.push(free ? free.take(chunk) : { chunk: evaluateChunk(chunk, this.#work) });
        // The other threads are heard from only when the event loop turns.
        if (!free) await setImmediate();
      } else if (failure && !this.#threads.some((thread) => !thread.failure && thread.turns.includes(queue[0]))) {
        throw failure;
      } else {
        await new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
      }
    }
    if (input.failure) throw input.failure;
  }

  #recycle({ memory, length, batch }: Chunk): void {
    this.#spare.push(memory);
    // Its results did not fit, and it had to be evaluated again in its turn. Those of a smaller chunk may fit.
    if (!batch) this.#chunkSize = Math.max(SMALLEST_CHUNK, Math.min(this.#chunkSize, length >> 1));
  }

  async close(): Promise<void> {
    await Promise.all(this.#threads.map(({ worker }) => worker.terminate()));
  }
}

/** Fills whole chunks, since a pipe gives too little at a time to be worth sending to a thread. */
class ChunkReader {
  readonly #read: ReadBytes;
  #lines: number | undefined;
  hasEnded = false;
  failure: unknown;

  constructor(read: ReadBytes, countsLines: boolean) {
    this.#read = read;
    this.#lines = countsLines ? 0 : undefined;
  }

  async next(memory: ArrayBuffer, size: number): Promise<Chunk> {
    let length = 0;
    try {
      while (length < size / 2 && !this.hasEnded) {
        const more = await this.#read(new Uint8Array(memory, length, size - length));
        length += more;
        this.hasEnded = more === 0;
      }
    } catch (error) {
      [this.failure, this.hasEnded] = [error, true];
    }
    const linesBefore = this.#lines;
    if (linesBefore !== undefined) this.#lines = linesBefore + lineFeedsIn(Buffer.from(memory, 0, length));
    return { memory, length, linesBefore };
  }
}

function lineFeedsIn(bytes: Buffer): number {
  let found = 0;
  for (let at = bytes.indexOf(Byte.LineFeed); at >= 0; at = bytes.indexOf(Byte.LineFeed, at + 1)) found++;
  return found;
}
