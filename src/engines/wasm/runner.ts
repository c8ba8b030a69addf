import { Why } from "../../../assembly/shared/failures.ts";
import { evaluateBatch, evaluateBytes, evaluateText } from "../../../bindings/core.ts";
import { type Image, Stop } from "../../../bindings/image.ts";
import type { Ir } from "../../ir/nodes.ts";
import type { Limits } from "../../source/limits.ts";
import { doubleOfString } from "../../value/double-text.ts";
import { BATCH_OUTPUT, type JsonRunner } from "../engine.ts";
import { emitProgram } from "./emit.ts";
import { errorOfStop } from "./stops.ts";

const LONE_SURROGATE = /\\.|\p{Surrogate}/gsu;

export function createWasmRunner(ir: Ir, limits: Limits): JsonRunner {
  const bytecode = emitProgram(ir, limits);
  const image: Image = {
    words: bytecode.words,
    relocations: bytecode.relocations,
    matches: (pattern, text) => bytecode.patterns[pattern].test(text),
    readDouble: (text) => {
      const double = doubleOfString(text);
      if (typeof double === "number") return double;
      return { why: double === "overflow" ? Why.IntOverflow : Why.BadConversion };
    },
    placement: undefined,
  };
  const explain = (thrown: unknown, record: () => Uint8Array): unknown =>
    thrown instanceof Stop ? errorOfStop(thrown, bytecode, limits, record) : thrown;

  return {
    runText(json) {
      const text = json.isWellFormed() ? json : escapeLoneSurrogates(json);
      try {
        return evaluateText(image, text);
      } catch (thrown) {
        throw explain(thrown, () => new TextEncoder().encode(text));
      }
    },
    runBytes(json) {
      try {
        return evaluateBytes(image, json);
      } catch (thrown) {
        throw explain(thrown, () => json);
      }
    },
    runLines(bytes, filter) {
      const { output, consumed, lines, stop } = evaluateBatch(image, bytes, filter, BATCH_OUTPUT);
      const record = (): Uint8Array => {
        const lineFeed = bytes.indexOf(0x0a, consumed);
        return bytes.subarray(consumed, lineFeed < 0 ? bytes.length : lineFeed);
      };
      return { output, consumed, lines, error: stop && errorOfStop(stop, bytecode, limits, record) };
    },
  };
}

/** UTF-8 cannot carry one, and the encoder would replace it without a word. An escape can. */
function escapeLoneSurrogates(json: string): string {
  return json.replace(LONE_SURROGATE, (found) => (found.length > 1 ? found : `\\u${found.charCodeAt(0).toString(16)}`));
}
