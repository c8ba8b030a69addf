import { instantiateSync } from "@assemblyscript/loader";
import { Why } from "../assembly/shared/failures.ts";
import { Status } from "../assembly/shared/layout.ts";
import { type Image, Stop } from "./image.ts";

type Exports = {
  memory: WebAssembly.Memory;
  statusAddress(): number;
  freeAddress(): number;
  ensureMemory(end: number): void;
  seedHash(seed: number): void;
  hasReplacement(start: number, end: number): number;
  evaluateOne(program: number, start: number, end: number): void;
  evaluateLines(program: number, start: number, end: number, filters: boolean, enoughOutput: number): void;
  tokenizeSource(grammar: number, units: number, length: number, tokens: number): number;
};

/** Loaded programs are a cache: past this size it is emptied, and each is loaded again when it next runs. */
const PROGRAM_ROOM = 4 * 1024 * 1024;
/** Kept free before and after the input. */
const MARGIN = 256;

const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = /* @__PURE__ */ new TextEncoder();
let generations = 0;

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
  #running: Image | undefined;

  constructor(module: WebAssembly.Module) {
    this.exports = instantiateSync<Exports>(module, { host: this.#imports() }).exports;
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

  status(field: Status): number {
    void this.bytes;
    return this.#words[this.#status + field];
  }

  clearStatus(): void {
    this.bytes.fill(0, this.#status * 4, (this.#status + Status.Size) * 4);
  }

  /** Makes a program the running one, and gives its address. */
  load(image: Image): number {
    this.#running = image;
    if (image.placement?.generation === this.#generation) return image.placement.address;
    if (this.#programsEnd + image.words.byteLength > PROGRAM_ROOM) {
      this.#programsEnd = this.#programsStart;
      this.#generation = generations++;
    }
    const address = this.#programsEnd;
    this.#programsEnd = aligned(address + image.words.byteLength);
    this.reserve(0);
    const words = this.#words.subarray(address / 4);
    words.set(image.words);
    for (const index of image.relocations) words[index] += address;
    image.placement = { generation: this.#generation, address };
    return address;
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

  text(start: number, length: number): string {
    return decoder.decode(this.bytes.subarray(start, start + length));
  }

  #imports(): WebAssembly.ModuleImports {
    const string = (start: number, length: number): string => {
      const body = this.text(start, length);
      return body.includes("\\") ? JSON.parse(`"${body}"`) : body;
    };
    return {
      fail: (why: Why, instruction: number, first: number, second: number): never => {
        throw this.#stop(why, instruction, first, second);
      },
      parseDouble: (start: number, length: number) => Number(this.text(start, length)),
      formatDouble: (value: number, exact: number, to: number) =>
        encoder.encodeInto(String(exact ? BigInt(value) : value), this.bytes.subarray(to)).written,
      matches: (pattern: number, start: number, length: number) =>
        this.#running?.matches(pattern, string(start, length)),
      compilePattern: (start: number, length: number) => this.#running?.compilePattern(string(start, length)),
      changeCase: (start: number, length: number, toUpper: number, to: number) => {
        const text = string(start, length);
        const body = JSON.stringify(toUpper ? text.toUpperCase() : text.toLowerCase()).slice(1, -1);
        return encoder.encodeInto(body, this.bytes.subarray(to)).written;
      },
      readDouble: (start: number, length: number, to: number) => {
        const read = this.#running?.readDouble(string(start, length));
        if (typeof read !== "number") return read?.why;
        new DataView(this.bytes.buffer).setFloat64(to, read, true);
        return -1;
      },
    };
  }

  #stop(why: Why, instruction: number, first: number, second: number): Stop {
    const base = this.#running?.placement?.address ?? 0;
    const hasDetail = why === Why.MissingKey || why === Why.InvalidContext;
    const detail = hasDetail
      ? JSON.parse(this.text(this.status(Status.DetailStart), this.status(Status.DetailLength)))
      : [];
    return new Stop(why, instruction - base, why === Why.InvalidContext ? first - base : first, second, detail);
  }
}

function aligned(address: number): number {
  return Math.ceil(address / 16) * 16;
}
