import { deferredFailure } from "../../ir/failures.ts";
import type { Ir } from "../../ir/nodes.ts";
import { projectionOf } from "../../ir/projection.ts";
import { Budget } from "../../source/budget.ts";
import { deferredError, undeferred } from "../../source/deferred-error.ts";
import { errorFrom, SlotwiseError } from "../../source/error.ts";
import type { Limits } from "../../source/limits.ts";
import { decodeUtf8 } from "../../source/utf8.ts";
import { ownObjectToJson, toJson } from "../../value/json.ts";
import { readProjected } from "../../value/json-reader.ts";
import { writeJson } from "../../value/json-writer.ts";
import { mayBeIndex } from "../../value/kind.ts";
import { type Projection, WHOLE } from "../../value/projection.ts";
import { utf8Length } from "../../value/text.ts";
import { SLICE } from "../../value/text-builder.ts";
import type { Json, Value } from "../../value/value.ts";
import type { JsonRunner, LineRunner } from "../engine.ts";
import { type Closures, compileClosures } from "./closures.ts";
import { freeInlineCaches } from "./inline-caches.ts";
import { eachLine } from "./lines.ts";
import { kindName } from "./state.ts";

export interface TsRunner extends JsonRunner {
  evaluate(context: unknown): Json;
}

/** In NDJSON, the records for which `condition` is false are left out. */
export function createTsRunner(ir: Ir, limits: Limits, condition?: Ir): TsRunner {
  return new ClosureRunner(ir, limits, condition);
}

const encoder = /* @__PURE__ */ new TextEncoder();

/** Inline caches are few and never come back, so they go to programs that have had this many calls on JS values. */
export const BUSY_CALLS = 1000;

class ClosureRunner implements TsRunner {
  readonly #ir: Ir;
  readonly #limits: Limits;
  readonly #condition: Ir | undefined;
  #closures: Closures;
  #callsUntilBusy = BUSY_CALLS;
  /** Whether every result is a new object whose keys JS keeps in the written order, so that it need not be copied. */
  readonly #ownsResult: boolean;
  /**
   * The limits for writing a result, without that on depth: the record's depth was checked on reading, and a result may
   * nest it deeper.
   */
  readonly #resultLimits: Limits;
  #projection: Projection | undefined;

  constructor(ir: Ir, limits: Limits, condition: Ir | undefined) {
    this.#ir = ir;
    this.#limits = limits;
    this.#condition = condition;
    this.#closures = compileClosures(ir, limits);
    this.#resultLimits = { ...limits, dataDepth: Infinity };
    const { root, resultSchema } = ir;
    this.#ownsResult = root.op === "object" && !resultSchema && !root.entries.some(([key]) => mayBeIndex(key));
  }

  evaluate(context: unknown): Json {
    if (this.#callsUntilBusy > 0 && --this.#callsUntilBusy === 0) {
      this.#closures = compileClosures(this.#ir, this.#limits, freeInlineCaches());
    }
    const budget = new Budget(this.#limits);
    const result = this.#closures.run(context, budget);
    return this.#ownsResult ? ownObjectToJson(result as Record<string, Value>, budget) : toJson(result, budget);
  }

  runText(json: string): string {
    try {
      return this.#textOf(json, this.#read(json));
    } catch (error) {
      throw undeferred(error);
    }
  }

  runBytes(json: Uint8Array): Uint8Array {
    return encoder.encode(this.runText(decodeUtf8(json)));
  }

  lineRunner(filter: boolean): LineRunner {
    const where = this.#condition && compileClosures(this.#condition, this.#limits);
    return eachLine(({ text }, batch) => {
      const record = this.#read(text);
      if (where && !this.#isTrue(where, text, record)) return;
      if (!filter) batch.addText(`${this.#textOf(text, record)}\n`);
      else if (this.#isTrue(this.#closures, text, record)) batch.addText(`${text}\n`);
    });
  }

  #read(json: string): Value {
    this.#projection ??= projectionOf(this.#condition ? [this.#ir, this.#condition] : [this.#ir]);
    return readProjected(json, this.#projection, this.#limits);
  }

  #textOf(json: string, record: Value): string {
    const budget = new Budget(this.#limits);
    const text = writeJson(this.#resultOf(this.#closures, json, record, budget), this.#resultLimits, { budget });
    // V8 holds the text as slices of the record, which keep all of it alive. Measuring the text flattens it into a
    // copy.
    if (json.length > SLICE) utf8Length(text);
    return text;
  }

  #isTrue(closures: Closures, json: string, record: Value): boolean {
    return requireBoolean(this.#resultOf(closures, json, record, new Budget(this.#limits)), this.#limits);
  }

  #resultOf(closures: Closures, json: string, record: Value, budget: Budget): Value {
    const limits = this.#limits;
    try {
      return closures.attempt(record, budget);
    } catch (error) {
      if (!(error instanceof SlotwiseError) || error.code !== "missing_key") throw error;
      // A suggestion for a misspelt key needs the keys that were passed over, so this fails again with all of them.
      const again = () => errorFrom(() => closures.attempt(readProjected(json, WHOLE, limits), new Budget(limits)));
      throw deferredError(
        () => (again() ?? error).diagnostics,
        undefined,
        () => "missing_key",
      );
    }
  }
}

export function requireBoolean(result: Value, limits: Limits): boolean {
  if (typeof result === "boolean") return result;
  throw deferredFailure({ why: "resultNotBoolean", found: kindName(result) }, undefined, limits);
}
