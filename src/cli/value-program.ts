import type { Batch, JsonRunner } from "../engines/engine.ts";
import { firstLine, withoutBreak } from "../engines/line-breaks.ts";
import { kindName } from "../engines/ts/state.ts";
import { evaluationError } from "../ir/failures.ts";
import { LineReader } from "../program/lines.ts";
import { SlotwiseError } from "../source/error.ts";
import type { Limits } from "../source/limits.ts";
import { decodeUtf8 } from "../source/utf8.ts";
import { readJson } from "../value/json-reader.ts";
import { writeJson } from "../value/json-writer.ts";
import type { Value } from "../value/value.ts";
import type { Printable } from "./results.ts";

/** Lets a function of the whole context stand in for a program. */
export function valueProgram(
  evaluate: (context: Value) => Value,
  references: readonly string[],
  limits: Limits,
): Printable {
  const resultOf = (json: string): Value => evaluate(readJson(json, limits));
  const runText = (json: string): string => writeJson(resultOf(json), limits);

  function outputOf(line: string, filter: boolean): string {
    if (/^[ \t\r]*$/.test(line)) return "";
    if (!filter) return `${runText(line)}\n`;
    const verdict = resultOf(line);
    if (typeof verdict === "boolean") return verdict ? `${line}\n` : "";
    throw evaluationError({ why: "resultNotBoolean", found: kindName(verdict) }, undefined, limits);
  }

  function runLines(lines: Uint8Array, filter: boolean): Batch {
    const line = firstLine(lines);
    try {
      return { output: Buffer.from(outputOf(decodeUtf8(withoutBreak(line)), filter)), consumed: line.length, lines: 1 };
    } catch (error) {
      if (!(error instanceof SlotwiseError)) throw error;
      return { output: new Uint8Array(0), consumed: 0, lines: 0, error };
    }
  }

  const runner: JsonRunner = { runText, runBytes: (json) => Buffer.from(runText(decodeUtf8(json))), runLines };
  return {
    references,
    evaluateJson: (json) => runText(json.replace(/^\ufeff/, "")),
    lineReader: (filter) => new LineReader(runner, limits, filter),
  };
}
