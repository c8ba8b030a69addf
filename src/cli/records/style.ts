// Rewrites results for `--raw` and `--pretty`. It works on their text, so numbers and escapes stay as they were written.

import { Byte, isSpace } from "./bytes.ts";

/** How results are printed. With none of these set, they are printed as the engine wrote them. */
export interface Style {
  /** A result that is a string loses its quotes. */
  readonly raw?: boolean;
  /** `compact` is for records that are passed on from any layout. */
  readonly spacing?: "indented" | "compact";
}

const PIECE = 256 * 1024;
const INDENT = 2;

/** Takes whole lines of valid JSON. Indenting can make them far longer, so they come in pieces, each of whole characters. */
export function* styled(lines: Uint8Array, { raw, spacing }: Style): Generator<Uint8Array> {
  if (!raw && !spacing) return yield lines;
  const text = Buffer.from(lines.buffer, lines.byteOffset, lines.length);
  const output = new OutputBuffer(Math.min(PIECE, 2 * text.length));
  let depth = 0;
  for (let at = 0, isLineStart = true; at < text.length; ) {
    const byte = text[at];
    let end = at + 1;
    if (byte === Byte.Quote) {
      end = stringEnd(text, at);
      if (raw && isLineStart) output.unquoted(text.subarray(at, end));
      else output.copy(text, at, end);
    } else if (!spacing || byte === Byte.LineFeed) output.byte(byte);
    else if (isSpace(byte)) end = skipSpace(text, at);
    else if (spacing === "compact") output.byte(byte);
    else if (byte === Byte.OpenBrace || byte === Byte.OpenBracket) {
      output.byte(byte);
      end = skipSpace(text, end);
      if (text[end] === Byte.CloseBrace || text[end] === Byte.CloseBracket) output.byte(text[end++]);
      else output.newLine(++depth);
    } else {
      if (byte === Byte.CloseBrace || byte === Byte.CloseBracket) output.newLine(--depth);
      output.byte(byte);
      if (byte === Byte.Comma) output.newLine(depth);
      else if (byte === Byte.Colon) output.byte(Byte.Space);
    }
    at = end;
    isLineStart = byte === Byte.LineFeed;
    if (output.length >= PIECE) yield output.take();
  }
  if (output.length > 0) yield output.take();
}

/** Just past the closing quote. */
function stringEnd(text: Buffer, start: number): number {
  let at = start + 1;
  while (text[at] !== Byte.Quote) at += text[at] === Byte.Backslash ? 2 : 1;
  return at + 1;
}

function skipSpace(text: Buffer, start: number): number {
  let at = start;
  while (text[at] !== Byte.LineFeed && isSpace(text[at])) at++;
  return at;
}

class OutputBuffer {
  #bytes: Buffer;
  length = 0;

  constructor(capacity: number) {
    this.#bytes = Buffer.allocUnsafe(capacity);
  }

  byte(byte: number): void {
    this.#reserve(1);
    this.#bytes[this.length++] = byte;
  }

  copy(from: Buffer, start: number, end: number): void {
    this.#reserve(end - start);
    // Most strings are too short for a call into the runtime to pay.
    for (let at = start; at < end; at++) this.#bytes[this.length++] = from[at];
  }

  unquoted(json: Buffer): void {
    if (json.includes(Byte.Backslash)) {
      this.#reserve(json.length);
      this.length += this.#bytes.write(JSON.parse(json.toString()), this.length);
    } else this.copy(json, 1, json.length - 1);
  }

  newLine(depth: number): void {
    this.byte(Byte.LineFeed);
    for (let spaces = depth * INDENT; spaces > 0; spaces--) this.byte(Byte.Space);
  }

  /** A view, good until more is written. */
  take(): Buffer {
    const taken = this.#bytes.subarray(0, this.length);
    this.length = 0;
    return taken;
  }

  #reserve(more: number): void {
    if (this.length + more <= this.#bytes.length) return;
    this.#bytes = Buffer.concat([this.#bytes.subarray(0, this.length)], 2 * this.length + more);
  }
}
