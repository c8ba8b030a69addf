import { problemError } from "../source/error.ts";
import { type Limits, limitExceeded } from "../source/limits.ts";
import { exceedsBytes, utf8Length } from "./text.ts";

/** Long text is escaped a slice at a time, so that the size limit stops it before it has grown sixfold. */
export const SLICE = 64 * 1024;
const CHUNK = 16 * 1024;

/** Text that grows piece by piece, and throws once it is over `limits.outputLength`. */
export class TextBuilder {
  #measured = "";
  #measuredBytes = 0;
  #pending = "";
  readonly #limits: Limits;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  add(piece: string): void {
    this.#pending += piece;
    if (this.#pending.length > CHUNK) this.#measure();
  }

  finish(): string {
    if (exceedsBytes(this.#pending, this.#limits.outputLength - this.#measuredBytes)) this.#refuse();
    return this.#measured + this.#pending;
  }

  /** Measuring also makes the runtime join the pieces, which as a rope take many times the memory. */
  #measure(): void {
    this.#measuredBytes += utf8Length(this.#pending);
    if (this.#measuredBytes > this.#limits.outputLength) this.#refuse();
    this.#measured += this.#pending;
    this.#pending = "";
  }

  #refuse(): never {
    throw problemError("evaluate", limitExceeded("outputLength", this.#limits, "the size of this value"));
  }
}
