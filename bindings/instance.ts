import { FailureCode } from "../assembly/shared/failures.ts";
import { FailureWord, MAX_BYTES_PER_UNIT, Status } from "../assembly/shared/layout.ts";
import type { Exports } from "./exports.ts";
import { type CoreFailure, hasDetail, type Image, type ImageHost, readFailure } from "./image.ts";

/** Its views are of the core's memory, and good until the next call. */
export interface CoreBatch {
  readonly output: Uint8Array;
  /** Entries of `Logged.Size` words. */
  readonly log: Int32Array;
  readonly consumed: number;
  readonly lines: number;
}

/** Loaded programs are a cache: past this size it is emptied, and each is loaded again when it next runs. */
const PROGRAM_ROOM = 4 * 1024 * 1024;
/** Kept free before and after the input. */
const MARGIN = 256;

const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = /* @__PURE__ */ new TextEncoder();
let generations = 0;
/** What the host throws to unwind the core. The failure itself is among the status words. */
const UNWINDING = {};

/** One instance of the core. Its memory holds the core's own data, then programs, then what one call needs. */
export class Instance {
  readonly exports: Exports;
  /** A trap may have left it in any state, so it is not used again. */
  hasTrapped = false;
  #bytes: Uint8Array<ArrayBuffer> = new Uint8Array(0);
  #words: Int32Array = new Int32Array(0);
  readonly #status: number;
  readonly #programsStart: number;
  #programsEnd: number;
  #generation = generations++;
  /** The programs of this call. */
  #current: Image | undefined;
  #beside: Image | undefined;
  /** The hosts of the images that belong to rule sets in this instance, by address. */
  readonly #kept = new Map<number, ImageHost>();

  constructor(module: WebAssembly.Module) {
    this.exports = new WebAssembly.Instance(module, { host: this.#imports() }).exports as Exports;
    this.exports.seedHash(Math.random());
    this.#status = this.exports.statusAddress() / 4;
    this.#programsStart = aligned(this.exports.freeAddress());
    this.#programsEnd = this.#programsStart;
  }

  /** Growing memory detaches every earlier view, so take this afresh after each call into the core. */
  get bytes(): Uint8Array<ArrayBuffer> {
    if (this.#bytes.length === 0) {
      this.#bytes = new Uint8Array(this.exports.memory.buffer);
      this.#words = new Int32Array(this.exports.memory.buffer);
    }
    return this.#bytes;
  }

  get words(): Int32Array {
    void this.bytes;
    return this.#words;
  }

  status(field: Status): number {
    return this.words[this.#status + field];
  }

  /** Readies a program for this call, and gives its address. Another that is `beside` it stays loaded. */
  load(image: Image, beside?: Image): number {
    this.#current = image;
    this.#beside = beside;
    if (image.placement?.generation === this.#generation) return image.placement.address;
    if (!beside && this.#programsEnd + image.words.byteLength > PROGRAM_ROOM) {
      this.#programsEnd = this.#programsStart;
      this.#generation = generations++;
    }
    return this.#place(image);
  }

  /** Loads a program for good, and gives its address. An instance that keeps programs is not given any to `load`. */
  keep(image: Image): number {
    const address = this.#place(image);
    const { words: _words, relocations: _relocations, placement: _placement, ...host } = image;
    this.#kept.set(address, host);
    return address;
  }

  /** Where what outlasts a call ends. */
  get lastingEnd(): number {
    return this.#programsEnd;
  }

  #allocate(size: number): number {
    const address = this.#programsEnd;
    this.reserve(size);
    this.#programsEnd = aligned(address + size);
    return address;
  }

  #place(image: Image): number {
    const address = this.#allocate(image.words.byteLength);
    const words = this.#words.subarray(address / 4);
    words.set(image.words);
    for (const index of image.relocations) words[index] += address;
    image.placement = { generation: this.#generation, address };
    return address;
  }

  #running(): ImageHost | undefined {
    const address = this.exports.runningProgram();
    return this.#kept.get(address) ?? (this.#beside?.placement?.address === address ? this.#beside : this.#current);
  }

  /** Throws again whatever is no failure of the core's. Deep data under a raised limit can overflow the stack. */
  absorb(thrown: unknown): void {
    if (thrown === UNWINDING) return;
    this.hasTrapped = true;
    const isOverflow = thrown instanceof RangeError || (thrown instanceof Error && thrown.name === "InternalError");
    if (!isOverflow) throw thrown;
    const failure = this.#status + Status.Failure;
    this.words[failure + FailureWord.Code] = FailureCode.DataDepth;
    this.words[failure + FailureWord.Program] = this.exports.runningProgram();
    this.words[failure + FailureWord.Instruction] = 0;
  }

  /** The failure of a call on one record. */
  lastFailure(): CoreFailure {
    const failure = this.#status + Status.Failure;
    if (!hasDetail(this.words[failure + FailureWord.Code])) return readFailure(this.words, failure);
    const detail = this.text(this.status(Status.DetailStart), this.status(Status.DetailLength));
    return readFailure(this.words, failure, JSON.parse(detail));
  }

  /** Runs the batch that is open, and goes on after each failure that unwinds it. */
  runBatch(): CoreBatch {
    for (let resumes = false; ; resumes = true) {
      try {
        this.exports.runBatch(resumes);
        break;
      } catch (thrown) {
        this.absorb(thrown);
      }
    }
    const start = this.status(Status.OutputStart);
    return {
      output: this.bytes.subarray(start, start + this.status(Status.OutputLength)),
      log: this.#words.subarray(this.status(Status.LogStart) / 4, this.status(Status.LogEnd) / 4),
      consumed: this.status(Status.Consumed),
      lines: this.status(Status.Lines),
    };
  }

  /** Gives the address of so many bytes, which are the caller's until the next call. */
  reserve(length: number): number {
    const start = this.#programsEnd + MARGIN;
    if (start + length + MARGIN > this.bytes.length) {
      this.exports.ensureMemory(start + length + MARGIN);
      void this.bytes;
    }
    return start;
  }

  /** Gives the end of the text, or nothing if it has a lone surrogate. There must be room for its longest encoding. */
  writeText(text: string, start: number): number | undefined {
    const { written } = encoder.encodeInto(text, this.bytes.subarray(start, start + text.length * MAX_BYTES_PER_UNIT));
    // The core finds a replacement character far sooner than the runtime can test the text.
    const mayHaveLost = written > text.length && this.exports.hasReplacement(start, start + written);
    return mayHaveLost && !text.isWellFormed() ? undefined : start + written;
  }

  /** Gives the length in bytes. Calling the encoder takes longer than copying a short text in ASCII. */
  writeShortText(text: string, start: number): number {
    const { bytes } = this;
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      if (unit >= 0x80) return encoder.encodeInto(text, bytes.subarray(start)).written;
      bytes[start + at] = unit;
    }
    return text.length;
  }

  text(start: number, length: number): string {
    return decoder.decode(this.bytes.subarray(start, start + length));
  }

  #imports(): WebAssembly.ModuleImports {
    const string = (start: number, length: number): string => {
      const body = this.text(start, length);
      return body.includes("\\") ? JSON.parse(`"${body}"`) : body;
    };
    return {
      unwind: (): never => {
        throw UNWINDING;
      },
      allocateLasting: (size: number) => this.#allocate(size),
      parseDouble: (start: number, length: number) => Number(this.text(start, length)),
      formatDouble: (value: number, exact: number, to: number) =>
        encoder.encodeInto(String(exact ? BigInt(value) : value), this.bytes.subarray(to)).written,
      matches: (pattern: number, start: number, length: number) =>
        this.#running()?.matches(pattern, string(start, length)),
      compilePattern: (start: number, length: number) => this.#running()?.compilePattern(string(start, length)),
      isPrintable: (point: number) => /[\p{L}\p{M}\p{N}\p{P}\p{S}]/u.test(String.fromCodePoint(point)),
      changeCase: (start: number, length: number, toUpper: number, to: number) => {
        const text = string(start, length);
        const body = JSON.stringify(toUpper ? text.toUpperCase() : text.toLowerCase()).slice(1, -1);
        return encoder.encodeInto(body, this.bytes.subarray(to)).written;
      },
      readDouble: (start: number, length: number, to: number) => {
        const read = this.#running()?.readDouble(string(start, length));
        if (typeof read !== "number") return read?.why;
        new DataView(this.bytes.buffer).setFloat64(to, read, true);
        return -1;
      },
    };
  }
}

function aligned(address: number): number {
  return Math.ceil(address / 16) * 16;
}
