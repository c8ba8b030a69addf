// The parts of a program's image while it is being written, and the linking that lays them end to end.

import { MAX_BYTES_PER_UNIT } from "../../../assembly/shared/layout.ts";

/** A place in a section. It may be handed out before its offset, in bytes, is known. */
export class Address {
  constructor(
    readonly section: "data" | "registers" | "code" | "text",
    public offset = -1,
  ) {}
}

export type Word = number | Address;

export const WORD_SIZE = 4;
const encoder = /* @__PURE__ */ new TextEncoder();

export interface Linked {
  readonly words: Int32Array;
  readonly relocations: Int32Array;
  /** Where the instructions begin, in bytes. Data comes first, so its offsets stay as they are. */
  readonly codeStart: number;
}

export class Sections {
  readonly data: Word[] = [];
  readonly code: Word[] = [];
  #registersSize = 0;
  #text = new Uint8Array(256);
  #textSize = 0;

  addData(words: readonly Word[], address = new Address("data")): Address {
    address.offset = this.data.length * WORD_SIZE;
    for (const word of words) this.data.push(word);
    return address;
  }

  /** Registers are numbered in a row, so those of one routine can be saved with one copy. */
  addRegisters(count: number): Address {
    const first = new Address("registers", this.#registersSize);
    this.#registersSize += count * WORD_SIZE;
    return first;
  }

  /** Gives the address and the length in bytes. */
  addText(text: string): [Address, number] {
    const room = this.#textSize + text.length * MAX_BYTES_PER_UNIT;
    if (room > this.#text.length) {
      const larger = new Uint8Array(room * 2);
      larger.set(this.#text);
      this.#text = larger;
    }
    const address = new Address("text", this.#textSize);
    const { written } = encoder.encodeInto(text, this.#text.subarray(this.#textSize));
    this.#textSize += written;
    return [address, written];
  }

  link(): Linked {
    const code = this.data.length * WORD_SIZE;
    const registers = code + this.code.length * WORD_SIZE;
    const text = registers + this.#registersSize;
    const starts = { data: 0, code, registers, text };
    const words = new Int32Array(Math.ceil((text + this.#textSize) / WORD_SIZE));
    const relocations: number[] = [];
    this.data.concat(this.code).forEach((word, index) => {
      words[index] = typeof word === "number" ? word : starts[word.section] + word.offset;
      if (typeof word !== "number") relocations.push(index);
    });
    new Uint8Array(words.buffer).set(this.#text.subarray(0, this.#textSize), text);
    return { words, relocations: Int32Array.from(relocations), codeStart: code };
  }
}
