// Every call into the core. A failure is thrown as a `Stop`, or for NDJSON given beside the earlier results.

import { Why } from "../assembly/shared/failures.ts";
import { MAX_BYTES_PER_UNIT, Status } from "../assembly/shared/layout.ts";
import { type Image, Stop } from "./image.ts";
import type { Instance } from "./instance.ts";
import { acquire, release } from "./instances.ts";
import type { Tokenizer } from "./tokenizer.ts";

const TOKEN_SIZE = 12;

const encoder = /* @__PURE__ */ new TextEncoder();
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

/** Deep data under a raised limit can overflow the stack, which each runtime reports in its own way. */
function asStop(thrown: unknown, core: Instance): Stop {
  if (thrown instanceof Stop) return thrown;
  core.hasTrapped = true;
  if (thrown instanceof RangeError || (thrown instanceof Error && thrown.name === "InternalError")) {
    return new Stop(Why.DataDepth, -1, -1, -1);
  }
  throw thrown;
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

/** Nothing if the text has a lone surrogate, which UTF-8 cannot carry and the encoder replaces without a word. */
export function evaluateText(image: Image, json: string): string | undefined {
  const core = acquire(json.length);
  try {
    const program = core.load(image);
    const room = json.length * MAX_BYTES_PER_UNIT;
    const start = core.reserve(room);
    const { written } = encoder.encodeInto(json, core.bytes.subarray(start, start + room));
    // The core finds a replacement character far sooner than the runtime can test the text.
    const mayHaveLost = written > json.length && core.exports.hasReplacement(start, start + written);
    if (mayHaveLost && !json.isWellFormed()) return undefined;
    core.exports.evaluateOne(program, start, start + written);
    return core.text(core.status(Status.OutputStart), core.status(Status.OutputLength));
  } catch (thrown) {
    throw asStop(thrown, core);
  } finally {
    release(core, json.length);
  }
}

export function evaluateBytes(image: Image, json: Uint8Array): Uint8Array {
  const core = acquire(json.length);
  try {
    const program = core.load(image);
    const start = core.reserve(json.length);
    core.bytes.set(json, start);
    core.exports.evaluateOne(program, start, start + json.length);
    const output = core.status(Status.OutputStart);
    return core.bytes.slice(output, output + core.status(Status.OutputLength));
  } catch (thrown) {
    throw asStop(thrown, core);
  } finally {
    release(core, json.length);
  }
}

export interface CoreBatch {
  /** A view of the core's memory. */
  readonly output: Uint8Array;
  readonly consumed: number;
  readonly lines: number;
  readonly stop?: Stop;
}

export function evaluateBatch(image: Image, lines: Uint8Array, filter: boolean, enoughOutput: number): CoreBatch {
  const core = acquire(lines.length);
  let stop: Stop | undefined;
  try {
    const program = core.load(image);
    core.clearStatus();
    const start = core.reserve(lines.length);
    core.bytes.set(lines, start);
    core.exports.evaluateLines(program, start, start + lines.length, filter, enoughOutput);
  } catch (thrown) {
    stop = asStop(thrown, core);
  } finally {
    release(core, lines.length);
  }
  const start = core.status(Status.OutputStart);
  const output = core.bytes.subarray(start, start + core.status(Status.OutputLength));
  return { output, consumed: core.status(Status.Consumed), lines: core.status(Status.Lines), stop };
}
