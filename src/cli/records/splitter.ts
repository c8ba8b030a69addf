// Turns JSON values in any layout into NDJSON, so that `--each` shares all that follows with `--lines`. It finds only where a
// value ends, and leaves checking it to the engine.

import { withoutMark } from "../../engines/line-breaks.ts";
import type { CommandError } from "../exit.ts";
import type { InputFile } from "../files.ts";
import { Byte, isSpace } from "./bytes.ts";
import { type ArrayFault, badArray } from "./messages.ts";

/** What may come next, outside a value. */
type Expected = "start" | "values" | "firstElement" | "element" | "comma" | "nothing";

const MARK_LENGTH = 3;

/** A table of the bytes that need a closer look. */
function stopsAt(characters: string): Uint8Array {
  const table = new Uint8Array(256);
  for (const byte of Buffer.from(characters)) table[byte] = 1;
  return table;
}

const STRING_STOPS = stopsAt('"\\\r\n');
const STRUCTURE_STOPS = stopsAt('"[]{}\r\n');

/** The text of a record as it was before it was put on one line. */
export function withLineBreaks(record: Uint8Array): Uint8Array {
  return record.map((byte) => (byte === Byte.Return ? Byte.LineFeed : byte));
}

export class Splitter {
  readonly #file: InputFile;
  #input = new Uint8Array(0);
  #expected: Expected = "start";
  #hasEnded = false;
  #failure: CommandError | undefined;
  #line = 1;
  /** The line on which each record starts, from the record numbered `#firstKept` on. */
  readonly #startLines: number[] = [];
  #firstKept = 1;
  #written = 0;

  // The value that is being copied.
  #isInValue = false;
  #depth = 0;
  #isInString = false;
  #isEscaped = false;

  constructor(file: InputFile) {
    this.#file = file;
  }

  /** Gives every record before a fault in the array around them, and throws on the next call. */
  readonly read = async (output: Uint8Array): Promise<number> => {
    // Each value grows by a line feed, and may be one byte long.
    const room = Math.floor(output.length / 2) - 1;
    if (this.#input.length < room) this.#input = new Uint8Array(room);
    for (this.#written = 0; this.#written === 0 && !this.#hasEnded; ) {
      if (this.#failure) throw this.#failure;
      const input = await this.#readInput(room);
      if (input) this.#split(input, output);
      else this.#end(output);
    }
    return this.#written;
  };

  lineOf(record: number): number {
    return this.#startLines[record - this.#firstKept];
  }

  forgetBefore(record: number): void {
    this.#startLines.splice(0, record - this.#firstKept);
    this.#firstKept = record;
  }

  /** Nothing at the end of the file. */
  async #readInput(room: number): Promise<Uint8Array | undefined> {
    let length = await this.#file.read(this.#input.subarray(0, room));
    if (length === 0) return undefined;
    if (this.#expected !== "start") return this.#input.subarray(0, length);
    for (let more = length; more > 0 && length < MARK_LENGTH && this.#input[0] === Byte.MarkStart; length += more) {
      more = await this.#file.read(this.#input.subarray(length, room));
    }
    return withoutMark(this.#input.subarray(0, length));
  }

  #split(input: Uint8Array, output: Uint8Array): void {
    for (let at = 0; at < input.length && !this.#failure; ) {
      const byte = input[at];
      if (this.#isInValue) {
        at =
          this.#depth > 0 || this.#isInString ? this.#copyNested(input, at, output) : this.#copyWord(input, at, output);
        continue;
      }
      at++;
      if (byte === Byte.LineFeed) this.#line++;
      else if (!isSpace(byte) && this.#startsValue(byte)) this.#begin(byte, output);
    }
  }

  /** Takes the brackets and commas of the outer array, and refuses what may not stand between its elements. */
  #startsValue(byte: number): boolean {
    const expected = this.#expected;
    if (expected === "start") this.#expected = byte === Byte.OpenBracket ? "firstElement" : "values";
    if (this.#expected === "values") return true;
    if (expected === "start") return false;
    if (expected === "nothing") return this.#refuse("trailingText");
    if (byte === Byte.CloseBracket && expected !== "element") this.#expected = "nothing";
    else if (byte === Byte.Comma && expected === "comma") this.#expected = "element";
    else if (expected === "comma") return this.#refuse("noComma");
    else if (byte === Byte.Comma || byte === Byte.CloseBracket) return this.#refuse("noElement");
    else this.#expected = "comma";
    return this.#expected === "comma";
  }

  #refuse(fault: ArrayFault): false {
    this.#failure = badArray(this.#file.name, this.#line, fault);
    return false;
  }

  #begin(byte: number, output: Uint8Array): void {
    this.#startLines.push(this.#line);
    output[this.#written++] = byte;
    this.#isInValue = true;
    this.#isInString = byte === Byte.Quote;
    this.#depth = byte === Byte.OpenBrace || byte === Byte.OpenBracket ? 1 : 0;
  }

  #finish(output: Uint8Array): void {
    output[this.#written++] = Byte.LineFeed;
    this.#isInValue = false;
  }

  /** A number, a literal, or anything else that is no JSON: it goes up to the next space or punctuation. */
  #copyWord(input: Uint8Array, at: number, output: Uint8Array): number {
    const byte = input[at];
    const opens = byte === Byte.Quote || byte === Byte.OpenBrace || byte === Byte.OpenBracket;
    const endsElement = this.#expected === "comma" && (byte === Byte.Comma || byte === Byte.CloseBracket);
    if (isSpace(byte) || opens || endsElement) {
      this.#finish(output);
      return at;
    }
    output[this.#written++] = byte;
    return at + 1;
  }

  /**
   * A line feed becomes a carriage return, and that a tab. Each is white space outside a string and a fault inside one, so
   * the record is as valid as it was, and its line breaks can be put back.
   */
  #copyNested(input: Uint8Array, from: number, output: Uint8Array): number {
    const { length } = input;
    let depth = this.#depth;
    let isInString = this.#isInString;
    let at = from;
    if (this.#isEscaped && input[at] > Byte.Return) at++;
    this.#isEscaped = false;
    while (at < length && (depth > 0 || isInString)) {
      const stops = isInString ? STRING_STOPS : STRUCTURE_STOPS;
      while (at < length && stops[input[at]] === 0) at++;
      if (at === length) break;
      const byte = input[at++];
      if (byte === Byte.Quote) isInString = !isInString;
      else if (byte === Byte.Backslash) {
        if (at === length) this.#isEscaped = true;
        else if (input[at] > Byte.Return) at++;
      } else if (byte === Byte.LineFeed) {
        input[at - 1] = Byte.Return;
        this.#line++;
      } else if (byte === Byte.Return) input[at - 1] = Byte.Tab;
      else depth += byte === Byte.OpenBrace || byte === Byte.OpenBracket ? 1 : -1;
    }
    output.set(input.subarray(from, at), this.#written);
    this.#written += at - from;
    this.#depth = depth;
    this.#isInString = isInString;
    if (depth === 0 && !isInString) this.#finish(output);
    return at;
  }

  /** An element that the end of the file cuts off is never evaluated: `12` may be the start of `123`. */
  #end(output: Uint8Array): void {
    if (!["start", "values", "nothing"].includes(this.#expected))
      throw badArray(this.#file.name, this.#line, "unclosed");
    if (this.#isInValue) this.#finish(output);
    this.#hasEnded = true;
  }
}
