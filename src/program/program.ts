import type { JsonRunner } from "../engines/engine.ts";
import { createTsRunner } from "../engines/ts/runner.ts";
import { createWasmRunner } from "../engines/wasm/runner.ts";
import { runsInCore } from "../engines/wasm/supports.ts";
import type { Ir } from "../ir/nodes.ts";
import { referencesOf } from "../ir/references.ts";
import type { Diagnostic } from "../source/diagnostic.ts";
import type { Limits } from "../source/limits.ts";
import { once } from "../source/once.ts";
import { checkOptions } from "../source/options.ts";
import type { Json, JsonObject } from "../value/value.ts";
import { withinStack } from "../value/walk.ts";
import { type EngineChoice, usesCore } from "./engine-choice.ts";
import { LineReader } from "./lines.ts";
import { evaluateLines, type LinesOptions, streamLines } from "./ndjson.ts";
import { checkedBytes, checkedText } from "./record.ts";

/** A compiled slot or shape. It keeps nothing between calls, so one can serve any number of them. */
export interface Program<Input = unknown, Output = Json> {
  /** A JS value from a JS value. Numbers that a double would change come back as `Decimal`. */
  evaluate(...context: Record<string, never> extends Input ? [context?: Input] : [context: Input]): Output;
  /** Compact JSON from JSON, as a string. */
  evaluateJson(json: string): string;
  /** Compact JSON from JSON, as UTF-8 bytes that are yours to keep. */
  evaluateJson(json: Uint8Array): Uint8Array<ArrayBuffer>;
  /** Compact JSON from JSON, in the form that it was given. */
  evaluateJson(json: string | Uint8Array): string | Uint8Array<ArrayBuffer>;
  /** NDJSON from NDJSON: the fastest way to evaluate. Blank lines are skipped. */
  evaluateLines(bytes: Uint8Array, options?: LinesOptions): Uint8Array<ArrayBuffer>;
  /** `evaluateLines` over chunks that are cut anywhere, in constant memory and with back-pressure. */
  stream(options?: LinesOptions): TransformStream<Uint8Array, Uint8Array>;
  /** The JSON Schema of the result. */
  readonly type: JsonObject;
  /** The context paths that it reads, such as `input.items[*].price`. */
  readonly references: readonly string[];
  /** Diagnostics that did not stop it from compiling. */
  readonly warnings: readonly Diagnostic[];
  /** What runs the JSON methods. `evaluate` always runs in TypeScript, where JS values need no copying. */
  readonly engine: "wasm" | "ts";
  /** @internal NDJSON with no copies, for the command. */
  lineReader(filter: boolean): LineReader;
  /** @internal The same program, but NDJSON records for which a condition of the same environment is false are left out. */
  where(condition: Program): Program;
  /** @internal */
  readonly ir: Ir;
}

export interface ProgramSettings {
  readonly engine: EngineChoice;
  readonly limits: Limits;
  readonly type: () => JsonObject;
  readonly warnings: readonly Diagnostic[];
}

/** Each engine's form of the program is made on first use, since most callers need only one. */
export function createProgram(ir: Ir, settings: ProgramSettings, condition?: Ir): Program {
  const { limits } = settings;
  const engine = usesCore(settings.engine) && runsInCore(ir) && (!condition || runsInCore(condition)) ? "wasm" : "ts";
  const closures = onFirstUse(() => createTsRunner(ir, limits, condition));
  const runner: () => JsonRunner =
    engine === "wasm" ? onFirstUse(() => createWasmRunner(ir, limits, condition)) : closures;
  const type = onFirstUse(settings.type);
  const references = onFirstUse(() => referencesOf(ir));
  const lineReader = (filter = false): LineReader => new LineReader(runner().lineRunner(filter), limits);
  const readerFor = (method: string, options: LinesOptions): LineReader => {
    checkOptions(method, options, { onError: "function", filter: "boolean" });
    return lineReader(options.filter);
  };

  function evaluateJson(json: string): string;
  function evaluateJson(json: Uint8Array): Uint8Array<ArrayBuffer>;
  function evaluateJson(json: string | Uint8Array): string | Uint8Array<ArrayBuffer>;
  function evaluateJson(json: string | Uint8Array): string | Uint8Array {
    if (typeof json === "string") return runner().runText(checkedText(json, limits));
    return runner().runBytes(checkedBytes(json, limits));
  }

  return {
    evaluate: (context = {}) => closures().evaluate(context),
    evaluateJson,
    evaluateLines: (bytes, options = {}) => evaluateLines(readerFor("evaluateLines", options), bytes, options),
    stream: (options = {}) => streamLines(readerFor("stream", options), options),
    get type() {
      return type();
    },
    get references() {
      return references();
    },
    warnings: settings.warnings,
    engine,
    lineReader,
    where: (other) => createProgram(ir, settings, other.ir),
    ir,
  };
}

function onFirstUse<Made>(make: () => Made): () => Made {
  return once(() => withinStack(make));
}
