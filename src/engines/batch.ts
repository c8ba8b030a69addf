import type { SlotwiseError } from "../source/error.ts";
import { BATCH_OUTPUT, type Batch, type LineRejection, type LineResults } from "./engine.ts";

const encoder = /* @__PURE__ */ new TextEncoder();
let keptBuffer: Uint8Array | undefined;

/** Past this many copies, the rest of a batch share one buffer: making a buffer takes as long as scanning a record. */
const SEPARATE_COPIES = 4;

/** Gathers the events of one batch. */
export class BatchBuilder {
  readonly #events: (LineResults | LineRejection)[] = [];
  readonly #input: Uint8Array;
  #text = "";
  #outputLength = 0;
  #copies = 0;
  #shared: Uint8Array | undefined;
  #sharedLength = 0;

  constructor(input: Uint8Array) {
    this.#input = input;
  }

  get isFull(): boolean {
    return this.#outputLength > BATCH_OUTPUT;
  }

  addText(text: string): void {
    this.#text += text;
    this.#outputLength += text.length;
  }

  /** If anything is rejected, `bytes` must be a copy: whoever hears of that may run another program. */
  addBytes(bytes: Uint8Array): void {
    if (bytes.length > 0) this.#events.push({ kind: "results", bytes });
  }

  reject(bytes: Uint8Array, line: number, error: SlotwiseError, rule?: string): void {
    if (this.#text !== "") this.addBytes(encoder.encode(this.#text));
    this.#text = "";
    this.#events.push({ kind: "rejected", bytes, line, error, rule });
  }

  /** A copy of a part of the input. Parts are asked for in their order. */
  copy(start: number, end: number): Uint8Array {
    const part = this.#input.subarray(start, end);
    if (++this.#copies <= SEPARATE_COPIES) return new Uint8Array(part);
    this.#shared ??= new Uint8Array(this.#input.length - start);
    this.#shared.set(part, this.#sharedLength);
    this.#sharedLength += part.length;
    return this.#shared.subarray(this.#sharedLength - part.length, this.#sharedLength);
  }

  finish(consumed: number, lines: number): Batch {
    if (this.#text !== "")
      this.addBytes(this.#events.length > 0 ? encoder.encode(this.#text) : encodeForNow(this.#text));
    return { events: this.#events, consumed, lines };
  }
}

/** Into a buffer that is kept, when it fits: `encode` goes over the text twice, first to measure it. */
function encodeForNow(text: string): Uint8Array {
  keptBuffer ??= new Uint8Array(2 * BATCH_OUTPUT);
  const { read, written } = encoder.encodeInto(text, keptBuffer);
  return read === text.length ? keptBuffer.subarray(0, written) : encoder.encode(text);
}
