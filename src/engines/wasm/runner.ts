import { Why } from "../../../assembly/shared/failures.ts";
import { COMPUTED_PATTERN } from "../../../assembly/shared/layout.ts";
import { evaluateBatch, evaluateBytes, evaluateText } from "../../../bindings/core.ts";
import { type Image, Stop } from "../../../bindings/image.ts";
import type { Ir } from "../../ir/nodes.ts";
import { SlotwiseError } from "../../source/error.ts";
import type { Limits } from "../../source/limits.ts";
import type { Pattern } from "../../types/schema.ts";
import { doubleOfString } from "../../value/cel-text.ts";
import { BATCH_OUTPUT, type JsonRunner } from "../engine.ts";
import { firstLine, withoutBreak } from "../line-breaks.ts";
import { PatternCache } from "../patterns.ts";
import { emitProgram } from "./emit.ts";
import { errorOfStop } from "./stops.ts";

const LONE_SURROGATE = /\\.|\p{Surrogate}/gsu;

export function createWasmRunner(ir: Ir, limits: Limits): JsonRunner {
  const bytecode = emitProgram(ir, limits);
  const cache = new PatternCache();
  let computed: Pattern | undefined;
  const image: Image = {
    words: bytecode.words,
    relocations: bytecode.relocations,
    matches: (pattern, text) =>
      (pattern === COMPUTED_PATTERN ? computed : bytecode.patterns[pattern])?.test(text) === true,
    compilePattern: (source) => {
      const known = cache.get(source);
      computed = known ?? cache.compile(source);
      return known ? -known.size : (computed?.size ?? 0);
    },
    readDouble: (text) => {
      const double = doubleOfString(text);
      if (typeof double === "number") return double;
      return { why: double === "overflow" ? Why.IntOverflow : Why.BadConversion };
    },
    placement: undefined,
  };
  const explain = (thrown: unknown, record: () => Uint8Array): unknown =>
    thrown instanceof Stop ? errorOfStop(thrown, bytecode, limits, record) : thrown;

  function runText(json: string): string {
    try {
      return evaluateText(image, json) ?? runIllFormed(json);
    } catch (thrown) {
      throw explain(thrown, () => new TextEncoder().encode(json));
    }
  }

  function runIllFormed(json: string): string {
    try {
      return runText(escapeLoneSurrogates(json).toWellFormed());
    } catch (error) {
      // The escapes have moved the columns, and replacement characters do not.
      if (error instanceof SlotwiseError && error.code === "invalid_json") runText(json.toWellFormed());
      throw error;
    }
  }

  return {
    runText,
    runBytes(json) {
      try {
        return evaluateBytes(image, json);
      } catch (thrown) {
        throw explain(thrown, () => json);
      }
    },
    runLines(bytes, filter) {
      const { output, consumed, lines, stop } = evaluateBatch(image, bytes, filter, BATCH_OUTPUT);
      const record = (): Uint8Array => withoutBreak(firstLine(bytes.subarray(consumed)));
      return { output, consumed, lines, error: stop && errorOfStop(stop, bytecode, limits, record) };
    },
  };
}

/** One that follows a backslash is left, as that is no JSON either way. */
function escapeLoneSurrogates(json: string): string {
  return json.replace(LONE_SURROGATE, (found) => (found.length > 1 ? found : `\\u${found.charCodeAt(0).toString(16)}`));
}
