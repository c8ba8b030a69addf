import { problemError, type SlotwiseError } from "../source/error.ts";

/** A copy, also of a single part. */
export function concatBytes(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(parts.reduce((total, part) => total + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** Gathers copies of views that are about to be overwritten. */
export class ByteCollector {
  #parts: Uint8Array<ArrayBuffer>[] = [];
  length = 0;

  add(view: Uint8Array): void {
    this.#parts.push(new Uint8Array(view));
    this.length += view.length;
  }

  take(): Uint8Array<ArrayBuffer> {
    const parts = this.#parts;
    this.#parts = [];
    this.length = 0;
    return parts.length === 1 ? parts[0] : concatBytes(parts);
  }
}

/** True for a Buffer too, and for an array from another realm, which `instanceof` would refuse. */
export function isBytes(value: unknown): value is Uint8Array {
  return value instanceof Uint8Array || Object.prototype.toString.call(value) === "[object Uint8Array]";
}

const AWAIT_THE_BYTES = "read it first, as in new Uint8Array(await body.arrayBuffer())";

/** By the name that `Object.prototype.toString` gives. */
const WAYS_TO_BYTES: Partial<Record<string, string>> = {
  ArrayBuffer: "wrap it, which copies nothing: new Uint8Array(buffer)",
  SharedArrayBuffer: "wrap it, which copies nothing: new Uint8Array(buffer)",
  DataView: "write new Uint8Array(view.buffer, view.byteOffset, view.byteLength)",
  String: "encode text with new TextEncoder().encode(text)",
  Promise: "await it first",
  Blob: AWAIT_THE_BYTES,
  File: AWAIT_THE_BYTES,
  Request: AWAIT_THE_BYTES,
  Response: AWAIT_THE_BYTES,
  ReadableStream: "pipe NDJSON through stream(), or read one record with await new Response(stream).text()",
};

/** `rule` says what would have been taken. */
export function notBytes(given: unknown, rule: string): SlotwiseError {
  const name = Object.prototype.toString.call(given).slice("[object ".length, -1);
  return problemError("evaluate", {
    code: "invalid_context",
    message: `${rule}, but got ${name}`,
    help: WAYS_TO_BYTES[name] ?? "give a JS value to evaluate instead, or to match for a rule set",
  });
}
