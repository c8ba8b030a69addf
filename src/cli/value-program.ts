import { valueRunner } from "../engines/ts/value-runner.ts";
import { LineReader } from "../program/lines.ts";
import type { Program } from "../program/program.ts";
import type { Limits } from "../source/limits.ts";
import type { Value } from "../value/value.ts";
import type { Printable } from "./results.ts";

/** Lets a function of the whole context stand in for a program. */
export function valueProgram(
  evaluate: (context: Value) => Value,
  references: readonly string[],
  limits: Limits,
  condition?: Program,
): Printable {
  const { runText, lineRunner } = valueRunner(evaluate, limits, condition?.evaluate);
  return {
    references,
    evaluateJson: (json) => runText(json.replace(/^\ufeff/, "")),
    lineReader: (filter) => new LineReader(lineRunner(filter), limits),
  };
}
