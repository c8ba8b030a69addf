import { evaluationError } from "../../ir/failures.ts";
import type { Ir } from "../../ir/nodes.ts";
import { projectionOf } from "../../ir/reads.ts";
import { Budget } from "../../source/budget.ts";
import { SlotwiseError } from "../../source/error.ts";
import type { Limits } from "../../source/limits.ts";
import { decodeUtf8 } from "../../source/utf8.ts";
import { ownObjectToJson, toJson } from "../../value/json.ts";
import { readProjected } from "../../value/json-reader.ts";
import { Char } from "../../value/json-scanner.ts";
import { writeJson } from "../../value/json-writer.ts";
import { mayBeIndex } from "../../value/kind.ts";
import { type Projection, WHOLE } from "../../value/projection.ts";
import { utf8Length } from "../../value/text.ts";
import { SLICE } from "../../value/text-builder.ts";
import type { Json, Value } from "../../value/value.ts";
import { BATCH_OUTPUT, type Batch, type JsonRunner } from "../engine.ts";
import { type Closures, compileClosures } from "./closures.ts";
import { freeInlineCaches } from "./inline-caches.ts";
import { kindName } from "./state.ts";

export interface TsRunner extends JsonRunner {
  evaluate(context: unknown): Json;
}

export function createTsRunner(ir: Ir, limits: Limits): TsRunner {
  return new ClosureRunner(ir, limits);
}

const encoder = /* @__PURE__ */ new TextEncoder();
const BLANK = /^[ \t\r]*$/;

/** Inline caches are few and never come back, so they go to programs that have had this many calls on JS values. */
export const BUSY_CALLS = 1000;

let batchBuffer: Uint8Array | undefined;

/** Into a buffer that is kept, when it fits: `encode` goes over the text twice, first to measure it. */
function encodeBatch(text: string): Uint8Array {
  batchBuffer ??= new Uint8Array(2 * BATCH_OUTPUT);
  const { read, written } = encoder.encodeInto(text, batchBuffer);
  return read === text.length ? batchBuffer.subarray(0, written) : encoder.encode(text);
}

class ClosureRunner implements TsRunner {
  private closures: Closures;
  private callsUntilBusy = BUSY_CALLS;
  /** Whether every result is a new object that carries no written order. */
  private readonly ownsResult: boolean;
  /** JSON text has had its depth checked and has no cycle, and a result may wrap it. */
  private readonly resultLimits: Limits;
  private projection: Projection | undefined;

  constructor(
    private readonly ir: Ir,
    private readonly limits: Limits,
  ) {
    this.closures = compileClosures(ir, limits);
    this.resultLimits = { ...limits, dataDepth: Infinity };
    const { root, resultSchema } = ir;
    this.ownsResult = root.op === "object" && !resultSchema && !root.entries.some(([key]) => mayBeIndex(key));
  }

  evaluate(context: unknown): Json {
    if (this.callsUntilBusy > 0 && --this.callsUntilBusy === 0) {
      this.closures = compileClosures(this.ir, this.limits, freeInlineCaches());
    }
    const budget = new Budget(this.limits);
    const result = this.closures.run(context, budget);
    return this.ownsResult ? ownObjectToJson(result as Record<string, Value>, budget) : toJson(result, budget);
  }

  runText(json: string): string {
    const budget = new Budget(this.limits);
    const text = writeJson(this.resultOf(json, budget), this.resultLimits, { budget });
    // Measuring joins the pieces, which are slices that would keep the whole record alive.
    if (json.length > SLICE) utf8Length(text);
    return text;
  }

  runBytes(json: Uint8Array): Uint8Array {
    return encoder.encode(this.runText(decodeUtf8(json)));
  }

  runLines(bytes: Uint8Array, filter: boolean): Batch {
    let output = "";
    let consumed = 0;
    let lines = 0;
    let error: SlotwiseError | undefined;
    try {
      for (; consumed < bytes.length && output.length <= BATCH_OUTPUT; lines++) {
        const lineFeed = bytes.indexOf(Char.LineFeed, consumed);
        const end = lineFeed < 0 ? bytes.length : lineFeed;
        output += this.runLine(decodeUtf8(bytes.subarray(consumed, end)), filter);
        consumed = Math.min(end + 1, bytes.length);
      }
    } catch (thrown) {
      if (!(thrown instanceof SlotwiseError)) throw thrown;
      error = thrown;
    }
    return { output: encodeBatch(output), consumed, lines, error };
  }

  private runLine(text: string, filter: boolean): string {
    const line = text.endsWith("\r") ? text.slice(0, -1) : text;
    if (BLANK.test(line)) return "";
    if (!filter) return `${this.runText(line)}\n`;
    const verdict = this.resultOf(line, new Budget(this.limits));
    if (typeof verdict === "boolean") return verdict ? `${line}\n` : "";
    throw evaluationError({ why: "resultNotBoolean", found: kindName(verdict) }, undefined, this.limits);
  }

  private resultOf(json: string, budget: Budget): Value {
    const { closures, limits } = this;
    this.projection ??= projectionOf(this.ir);
    try {
      return closures.run(readProjected(json, this.projection, limits), budget);
    } catch (error) {
      // A suggestion for a misspelt key needs the keys that were passed over, so this fails again with all of them.
      const needsKeys = error instanceof SlotwiseError && error.code === "missing_key";
      if (needsKeys) closures.run(readProjected(json, WHOLE, limits), new Budget(limits));
      throw error;
    }
  }
}
