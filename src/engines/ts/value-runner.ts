import type { Limits } from "../../source/limits.ts";
import { decodeUtf8 } from "../../source/utf8.ts";
import { readProjected } from "../../value/json-reader.ts";
import { writeJson } from "../../value/json-writer.ts";
import { WHOLE } from "../../value/projection.ts";
import type { Value } from "../../value/value.ts";
import type { JsonRunner } from "../engine.ts";
import { eachLine } from "./lines.ts";
import { requireBoolean } from "./runner.ts";

/** Lets a function of the whole context stand in for a program, and another for its condition. */
export function valueRunner(
  evaluate: (context: Value) => Value,
  limits: Limits,
  condition?: (context: Value) => Value,
): JsonRunner {
  const runText = (json: string): string => writeJson(evaluate(readProjected(json, WHOLE, limits)), limits);
  return {
    runText,
    runBytes: (json) => new TextEncoder().encode(runText(decodeUtf8(json))),
    lineRunner: (filter) =>
      eachLine(({ text }, batch) => {
        const context = readProjected(text, WHOLE, limits);
        if (condition && !requireBoolean(condition(context), limits)) return;
        if (!filter) batch.addText(`${writeJson(evaluate(context), limits)}\n`);
        else if (requireBoolean(evaluate(context), limits)) batch.addText(`${text}\n`);
      }),
  };
}
