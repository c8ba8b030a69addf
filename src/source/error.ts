import type { Code } from "./codes.ts";
import { bareDiagnostic, type Diagnostic, type EvaluationProblem, isError, type Problem } from "./diagnostic.ts";
import { formatDiagnostic } from "./format.ts";

/** `compile` faults are in the slot or definition; `evaluate` faults depend on the data. */
export type Phase = "compile" | "evaluate";

/** What slotwise throws for bad input. Its message is the diagnostics, formatted. */
export class SlotwiseError extends Error {
  /** Tells it from other errors where `instanceof` cannot. */
  override readonly name = "SlotwiseError";
  /** Whether the source or the data is at fault. */
  readonly phase: Phase;
  /** The code of the first error among the diagnostics. */
  readonly code: Code;
  /** Every fault, with its place. There is at least one. */
  readonly diagnostics: readonly Diagnostic[];
  /** For NDJSON, the line of the record, counted from 1. */
  readonly line: number | undefined;

  /** `line` is that of an NDJSON record. */
  constructor(phase: Phase, diagnostics: readonly Diagnostic[], line?: number) {
    const report = diagnostics.map((diagnostic) => formatDiagnostic(diagnostic)).join("\n");
    super(line === undefined ? report : `input line ${line}: ${report}`);
    this.phase = phase;
    this.code = (diagnostics.find(isError) ?? diagnostics[0]).code;
    this.diagnostics = diagnostics;
    this.line = line;
  }
}

/** An error that has no source to point at. */
export function problemError(phase: "compile", problem: Problem): SlotwiseError;
export function problemError(phase: Phase, problem: EvaluationProblem): SlotwiseError;
export function problemError(phase: Phase, problem: Problem): SlotwiseError {
  return new SlotwiseError(phase, [bareDiagnostic(problem)]);
}

/** The error that `work` throws, if it throws one of slotwise's. */
export function errorFrom(work: () => unknown): SlotwiseError | undefined {
  try {
    work();
    return undefined;
  } catch (error) {
    if (error instanceof SlotwiseError) return error;
    throw error;
  }
}
