import {
  type Diagnostic,
  type Fault,
  type FileFault,
  faultInFile,
  fileDiagnostic,
  isError,
  type Problem,
  stopsEvaluation,
} from "../source/diagnostic.ts";
import { SlotwiseError } from "../source/error.ts";
import { type Limits, limitExceeded } from "../source/limits.ts";
import type { SlotText, SourceFile, Span } from "../source/span.ts";
import type { Allowances } from "./allowances.ts";
import { SpanSet } from "./span-set.ts";

/** The diagnostics of one file, whatever the number of its documents: each once, in order, and no flood. */
export class FileReport {
  readonly #seen = new Set<string>();
  // Kept apart, so that a flood of warnings cannot crowd out an error.
  readonly #errors: Diagnostic[] = [];
  readonly #warnings: Diagnostic[] = [];

  constructor(
    readonly file: SourceFile,
    readonly limits: Limits,
    readonly allowances?: Allowances,
  ) {}

  /** Whether one more error would go unseen. */
  get isFull(): boolean {
    return this.#errors.length > this.limits.diagnostics;
  }

  /** Gives nothing for a fault that is already known, as one is when an alias leads to it again, past the cap, or allowed. */
  add(fault: FileFault, address?: string): Diagnostic | undefined {
    if (!isError(fault) && this.allowances?.take(fault)) return undefined;
    const kept = isError(fault) ? this.#errors : this.#warnings;
    if (kept.length > this.limits.diagnostics) return undefined;
    const identity = `${fault.span.start} ${fault.span.end} ${fault.code} ${isError(fault)} ${fault.message}`;
    if (this.#seen.has(identity)) return undefined;
    this.#seen.add(identity);
    const diagnostic = fileDiagnostic(fault, this.file, address);
    kept.push(diagnostic);
    return diagnostic;
  }

  get diagnostics(): Diagnostic[] {
    const unused = this.allowances?.unused(this.#errors.length > 0).slice(0, this.limits.diagnostics + 1) ?? [];
    return capped(
      [...this.#errors, ...this.#warnings, ...unused.map((fault) => fileDiagnostic(fault, this.file))],
      this.limits,
    );
  }
}

/** Collects the faults of one document. */
export class Reporter {
  readonly file: SourceFile;
  readonly #report: FileReport;
  readonly #own: Diagnostic[] = [];
  /** The errors that keep the document from being evaluated. */
  readonly #stopping: Diagnostic[] = [];
  #unchecked = new SpanSet([]);
  #errorCount = 0;

  constructor(report: FileReport) {
    this.#report = report;
    this.file = report.file;
  }

  /** From now on, no fault is shown inside these spans. */
  leaveUnchecked(spans: readonly Span[]): void {
    this.#unchecked = new SpanSet([...this.#unchecked.spans, ...spans]);
  }

  /** Every error that was reported, repeats included: compare it before and after a step to see whether that failed. */
  get errorCount(): number {
    return this.#errorCount;
  }

  get canEvaluate(): boolean {
    return this.#stopping.length === 0;
  }

  /** Once this holds, there is no point in working out a costly message. */
  get isFull(): boolean {
    return this.#report.isFull;
  }

  get diagnostics(): Diagnostic[] {
    const errorsFirst = this.#own.toSorted((a, b) => Number(isError(b)) - Number(isError(a)));
    return capped(errorsFirst, this.#report.limits);
  }

  /** Reports a fault whose span counts in the file. */
  report(fault: FileFault, address?: string): void {
    if (this.#unchecked.covers(fault.span)) this.countUnseen(fault);
    else this.#show(fault, address);
  }

  /** A problem with something unchecked is not shown, but the step that met it has failed all the same. */
  countUnseen(problem: Problem): void {
    if (isError(problem)) this.#errorCount++;
  }

  #show(fault: FileFault, address?: string): void {
    if (isError(fault)) this.#errorCount++;
    const stops = stopsEvaluation(fault);
    // Even in a file that is full, a document keeps one error to say why it will not evaluate.
    const isFirst = stops && this.#stopping.length === 0;
    const diagnostic = this.#report.add(fault, address) ?? (isFirst && fileDiagnostic(fault, this.file, address));
    if (diagnostic) this.#own.push(diagnostic);
    if (diagnostic && stops) this.#stopping.push(diagnostic);
  }

  /** Reports faults whose spans count in a slot's text. */
  reportInSlot(slot: SlotText, faults: readonly Fault[]): void {
    for (const fault of faults) this.report(faultInFile(fault, slot), slot.address);
  }

  /** Every method that evaluates calls this first. */
  refuseIfInvalid(): void {
    if (!this.canEvaluate) throw new SlotwiseError("compile", capped(this.#stopping, this.#report.limits));
  }
}

/** Takes diagnostics in order of importance, and gives those that fit in order of position. */
function capped(diagnostics: readonly Diagnostic[], limits: Limits): Diagnostic[] {
  const shown = diagnostics.slice(0, limits.diagnostics).sort((a, b) => a.line - b.line || a.column - b.column);
  const firstHidden = diagnostics.at(shown.length);
  if (!firstHidden) return shown;
  return [
    ...shown,
    { ...firstHidden, fix: undefined, ...limitExceeded("diagnostics", limits, "the number of faults in this file") },
  ];
}
