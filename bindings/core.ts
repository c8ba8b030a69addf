// Every call into the core. A failure is given as a `CoreFailure`, or in a batch as an entry of its log.

import { MAX_BYTES_PER_UNIT, Status } from "../assembly/shared/layout.ts";
import type { CoreFailure, Image } from "./image.ts";
import type { CoreBatch } from "./instance.ts";
import { acquire, release } from "./instances.ts";
import type { Tokenizer } from "./tokenizer.ts";

const TOKEN_SIZE = 12;

let trial: { readonly failure?: string } | undefined;

/** Why the core cannot run here, if it cannot. It is tried once, on first use. */
export function coreFailure(): string | undefined {
  if (trial === undefined) {
    try {
      acquire(0);
      trial = {};
    } catch (error) {
      trial = { failure: error instanceof Error ? error.message : String(error) };
    }
  }
  return trial.failure;
}

export const coreTokenizer: Tokenizer = (grammar, source) => {
  const core = acquire(source.length);
  const unitsSize = Math.ceil(source.length / 2) * 4;
  const start = core.reserve(unitsSize + (source.length + 2) * TOKEN_SIZE);
  const units = new Uint16Array(core.bytes.buffer, start, source.length);
  for (let offset = 0; offset < source.length; offset++) units[offset] = source.charCodeAt(offset);
  const end = core.exports.tokenizeSource(grammar, start, source.length, start + unitsSize);
  release(core, source.length);
  // For the few tokens of most slots, a plain array is made several times faster than a buffer.
  const cells = new Int32Array(core.bytes.buffer, start + unitsSize, (end - start - unitsSize) / 4);
  const tokens = new Array<number>(cells.length);
  for (let cell = 0; cell < cells.length; cell++) tokens[cell] = cells[cell];
  return tokens;
};

/** Undefined if the text has a lone surrogate, which UTF-8 cannot carry and the encoder would silently replace. */
export function evaluateText(image: Image, json: string): string | CoreFailure | undefined {
  const core = acquire(json.length);
  try {
    const program = core.load(image);
    const start = core.reserve(json.length * MAX_BYTES_PER_UNIT);
    const end = core.writeText(json, start);
    if (end === undefined) return undefined;
    if (!core.exports.evaluateOne(program, start, end)) return core.lastFailure();
    return core.text(core.status(Status.OutputStart), core.status(Status.OutputLength));
  } catch (thrown) {
    core.absorb(thrown);
    return core.lastFailure();
  } finally {
    release(core, json.length);
  }
}

export function evaluateBytes(image: Image, json: Uint8Array): Uint8Array | CoreFailure {
  const core = acquire(json.length);
  try {
    const program = core.load(image);
    const start = core.reserve(json.length);
    core.bytes.set(json, start);
    if (!core.exports.evaluateOne(program, start, start + json.length)) return core.lastFailure();
    const output = core.status(Status.OutputStart);
    return core.bytes.slice(output, output + core.status(Status.OutputLength));
  } catch (thrown) {
    core.absorb(thrown);
    return core.lastFailure();
  } finally {
    release(core, json.length);
  }
}

export interface BatchJob {
  readonly image: Image;
  /** Only the records for which it is true are given to `image`. */
  readonly condition: Image | undefined;
  readonly filter: boolean;
  readonly enoughOutput: number;
}

/** A `CoreFailure` is for a batch that could not even begin. */
export function evaluateBatch(
  { image, condition, filter, enoughOutput }: BatchJob,
  lines: Uint8Array,
): CoreBatch | CoreFailure {
  const core = acquire(lines.length);
  try {
    const program = core.load(image);
    const conditionProgram = condition ? core.load(condition, image) : 0;
    const start = core.reserve(lines.length);
    core.bytes.set(lines, start);
    core.exports.openLines(program, conditionProgram, start, start + lines.length, filter, enoughOutput);
    return core.runBatch();
  } catch (thrown) {
    core.absorb(thrown);
    return core.lastFailure();
  } finally {
    release(core, lines.length);
  }
}
