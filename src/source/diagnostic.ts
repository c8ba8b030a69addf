import { CODES, type Code, type Severity } from "./codes.ts";
import type { Position, SlotText, SourceFile, Span } from "./span.ts";

/** What is wrong, before it has a place. */
export interface Problem {
  readonly code: Code;
  /** Only where it differs from that of the code's row. */
  readonly severity?: Severity;
  /** An error that a definition's own engine would raise, but that does not keep slotwise from evaluating it. */
  readonly onlyFailsLint?: boolean;
  readonly message: string;
  readonly help?: string;
  /** For a name that does not exist, the one that it is most likely a slip for. */
  readonly meant?: string;
}

/** One edit that cures a fault. Its span counts in the same text as the fault's. */
export interface Fix {
  readonly title: string;
  readonly span: Span;
  readonly text: string;
  /** It keeps the meaning that the author wrote, so it may be applied unasked. A guessed name never does. */
  readonly isCertain?: boolean;
}

/** A problem at a span of the text that was being read: a slot's for a front end, a file's for a dialect. */
export interface Fault extends Problem {
  readonly span: Span;
  readonly fix?: Fix;
}

/** A fault and its place. The position marks the faulty token. */
export interface Diagnostic extends Position {
  /** The stable name of this kind of fault. */
  readonly code: Code;
  /** A warning never stops evaluation. */
  readonly severity: Severity;
  /** Holds paths and type names, never a value from the context. */
  readonly message: string;
  /** What would have worked. */
  readonly help?: string;
  /** The name that the file was loaded under. */
  readonly file?: string;
  /** The slot, such as `tasks.pay.action.url`, or the leaf of a shape. */
  readonly address?: string;
}

// Kept beside the diagnostics, not in them, so that they stay plain data and a file's text is never serialized.
const sources = new WeakMap<Diagnostic, SourceFile>();

/** The text that a diagnostic's position counts in, if it may be shown. */
export function sourceOf(diagnostic: Diagnostic): SourceFile | undefined {
  return sources.get(diagnostic);
}

const START: Position = { line: 1, column: 1, endLine: 1, endColumn: 1 };

/** A diagnostic with no source to show: about a call, a schema, or data. */
export function bareDiagnostic(problem: Problem, position = START, file?: string, address?: string): Diagnostic {
  return {
    code: problem.code,
    severity: problem.severity ?? CODES[problem.code].severity,
    message: problem.message,
    ...(problem.help !== undefined && { help: problem.help }),
    ...(file !== undefined && { file }),
    ...(address !== undefined && { address }),
    ...position,
  };
}

export function fileDiagnostic(fault: Fault, file: SourceFile, address?: string): Diagnostic {
  const diagnostic = bareDiagnostic(fault, file.position(fault.span), file.name, address);
  sources.set(diagnostic, file);
  return diagnostic;
}

export function slotDiagnostic(fault: Fault, slot: SlotText): Diagnostic {
  return fileDiagnostic({ ...fault, span: slot.locate(fault.span) }, slot.file, slot.address);
}

export function isError(found: Problem): boolean {
  return (found.severity ?? CODES[found.code].severity) === "error";
}

export function stopsEvaluation(problem: Problem): boolean {
  return isError(problem) && !problem.onlyFailsLint;
}
