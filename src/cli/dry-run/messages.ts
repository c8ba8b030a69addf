import type { Problem } from "../../source/diagnostic.ts";
import { dataDiagnostic } from "../../source/diagnostic.ts";
import { SlotwiseError } from "../../source/error.ts";
import { listNames, quote } from "../../source/names.ts";
import { formatPath, type Path } from "../../source/path.ts";
import { CommandError, Exit } from "../exit.ts";

export const ANSWER_FORMS = {
  process: 'write {"<task id>": [{"result": …, "status": 200}, {"error": {"code": "http.timeout"}}]}',
  loop: 'write {"<node id>": {…its output}}, or one answer for each lane: [{"result": …}, {"error": {"code": "…"}}]',
} as const;

export function badAnswers(path: Path, cause: string, help: string): SlotwiseError {
  const problem: Problem = { code: "invalid_context", message: `${formatPath(path)}: ${cause}`, help };
  return new SlotwiseError("evaluate", [dataDiagnostic(problem, { path })]);
}

/** Runs `work`, and puts each fault that is in no file yet at `path` in the data, or below it. */
export function blaming<Result>(path: Path, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof SlotwiseError)) throw error;
    const placed = error.diagnostics.map((diagnostic) => {
      const below = diagnostic.inData;
      if (diagnostic.file !== undefined) return diagnostic;
      return dataDiagnostic(diagnostic, { ...below, path: [...path, ...(below?.path ?? [])] });
    });
    throw new SlotwiseError(error.phase, placed);
  }
}

export function noAnswer(task: string, used: number): { message: string; help: string } {
  return {
    message: `task ${quote(task)} is waiting, and there is no ${used === 0 ? "" : "further "}answer for it`,
    help: `add one to the answers: {${quote(task)}: [${used === 0 ? "" : "…, "}{"result": …}]}`,
  };
}

export function endlessDelays(limit: number): CommandError {
  return new CommandError(Exit.badInput, `the run was stopped after ${limit} delays in a row: it may never end`);
}

export function unusedAnswers(ids: readonly string[]): string {
  return `the run left answers unused under ${listNames(ids)}`;
}

export function unansweredNodes(ids: readonly string[]): string {
  return `these nodes have no answer, and so no output: ${listNames(ids)}`;
}

export function tooManyLanes(lanes: number, limit: number): string {
  return `the collection gives ${lanes} lanes, and max_fan_out is ${limit}`;
}

export function walkTooLong(limit: number): CommandError {
  return new CommandError(
    Exit.badInput,
    `the walk was stopped after ${limit} nodes and lanes`,
    "use smaller collections",
  );
}

export const GATE_NOT_MODELLED = "gates are not modelled: the walk goes on as if this one passed";
export const END_OF_WALK = "the walk stops after generation 1: retries and later generations are not modelled";
