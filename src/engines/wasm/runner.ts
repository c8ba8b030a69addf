import { FailureWord, Logged } from "../../../assembly/shared/layout.ts";
import { evaluateBatch, evaluateBytes, evaluateText } from "../../../bindings/core.ts";
import { CoreFailure, hasDetail, type Image, readFailure } from "../../../bindings/image.ts";
import type { Ir } from "../../ir/nodes.ts";
import { deferredError } from "../../source/deferred-error.ts";
import type { SlotwiseError } from "../../source/error.ts";
import type { Limits } from "../../source/limits.ts";
import { BatchBuilder } from "../batch.ts";
import { BATCH_OUTPUT, type JsonRunner, type LineRunner } from "../engine.ts";
import { type Bytecode, emitProgram } from "./emit.ts";
import { codeOfFailure, errorOfFailure } from "./failures.ts";
import { imageOf } from "./image.ts";
import { runIllFormed } from "./surrogates.ts";

interface CoreProgram {
  readonly bytecode: Bytecode;
  readonly image: Image;
}

/** In NDJSON, the records for which `condition` is false are left out. */
export function createWasmRunner(ir: Ir, limits: Limits, condition?: Ir): JsonRunner {
  const main = coreProgram(ir, limits);
  const where = condition && coreProgram(condition, limits);
  const { bytecode, image } = main;

  function runText(json: string): string {
    const result = evaluateText(image, json) ?? runIllFormed(json, runText);
    if (typeof result === "string") return result;
    throw errorOfFailure(result, bytecode, limits, () => new TextEncoder().encode(json));
  }

  function runBytes(json: Uint8Array): Uint8Array {
    const result = evaluateBytes(image, json);
    if (result instanceof CoreFailure) throw errorOfFailure(result, bytecode, limits, () => json);
    return result;
  }

  function lineRunner(filter: boolean): LineRunner {
    const job = { image, condition: where?.image, filter, enoughOutput: BATCH_OUTPUT };
    return (input, firstLine) => {
      const result = evaluateBatch(job, input);
      if (result instanceof CoreFailure) throw errorOfFailure(result, bytecode, limits, () => input);
      const { log } = result;
      const output = log.length > 0 ? result.output.slice() : result.output;
      const batch = new BatchBuilder(input);
      let written = 0;
      for (let at = 0; at < log.length; at += Logged.Size) {
        if (log[at + Logged.OutputOffset] > written)
          batch.addBytes(output.subarray(written, log[at + Logged.OutputOffset]));
        written = log[at + Logged.OutputOffset];
        const record = batch.copy(log[at + Logged.Start], log[at + Logged.End]);
        const line = firstLine + log[at + Logged.Line];
        const program =
          log[at + Logged.Detail + FailureWord.Program] === image.placement?.address ? main : (where ?? main);
        batch.reject(record, line, recordError(readFailure(log, at + Logged.Detail), program, limits, record, line));
      }
      batch.addBytes(output.subarray(written));
      return batch.finish(result.consumed, result.lines);
    };
  }

  return { runText, runBytes, lineRunner };
}

function coreProgram(ir: Ir, limits: Limits): CoreProgram {
  const bytecode = emitProgram(ir, limits);
  return { bytecode, image: imageOf(bytecode) };
}

/** A batch does not look for the keys or the path that a message needs, so the record is run again if that is read. */
function recordError(
  failed: CoreFailure,
  { bytecode, image }: CoreProgram,
  limits: Limits,
  record: Uint8Array,
  line: number,
): SlotwiseError {
  const explain = () => {
    const again = hasDetail(failed.why) && evaluateBytes(image, record);
    return errorOfFailure(
      again instanceof CoreFailure && again.why === failed.why ? again : failed,
      bytecode,
      limits,
      () => record,
    ).diagnostics;
  };
  return deferredError(explain, line, () => codeOfFailure(failed, bytecode));
}
