import { type Code, type Severity, severityOf } from "./codes.ts";
import type { Path } from "./path.ts";
import type { Position, SlotText, SourceFile, Span, TextEdit } from "./span.ts";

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

/** A problem that stops an evaluation. Its reader may never have seen the source, so it always says what to do. */
export interface EvaluationProblem extends Problem {
  readonly help: string;
}

/** One edit that fixes a fault. Its span counts in the same text as the fault's. */
export interface Fix extends TextEdit {
  readonly title: string;
  /** It keeps the meaning that the author wrote, so it may be applied unasked. A guessed name never does. */
  readonly isCertain?: boolean;
}

/** A problem at a span of one slot's text. */
export interface Fault extends Problem {
  readonly span: Span;
  readonly fix?: Fix;
}

/** A problem at a span of a file. `SlotText.locate` gives that span for a `Fault`. */
export interface FileFault extends Problem {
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
  /** The edit that fixes it, if there is one. */
  readonly fix?: DiagnosticFix;
  /** The source that a report shows. A fault in data has none, since data is never shown. */
  readonly excerpt?: Excerpt;
  /** For a fault in a value that was given, such as a schema, where in that value it lies. */
  readonly inData?: DataLocation;
}

/** One edit, at a position that counts as its diagnostic's does. */
export interface DiagnosticFix extends Position {
  /** What it does, for a menu. */
  readonly title: string;
  /** Replaces what is at the position. In a file, it is escaped for the YAML scalar that it goes into. */
  readonly text: string;
  /** It keeps the meaning that the author wrote, so `lint --fix` applies it. A guessed name is never certain. */
  readonly isCertain?: true;
}

/** A line of source, or of a long one the part around a fault. */
export interface Excerpt {
  /** It starts or ends with `…` where the line was cut. */
  readonly text: string;
  /** Where the fault starts in `text`, from 0. */
  readonly start: number;
  /** Where the fault ends in `text`. */
  readonly end: number;
}

/** A place in a value that a caller gave, such as a schema. Only whoever read it from a file can find the line. */
export interface DataLocation {
  /** The keys and list positions that lead to it. */
  readonly path: Path;
  /** The last key of the path is at fault, not its value. */
  readonly onKey?: boolean;
}

const EXCERPT_WIDTH = 120;
const EXCERPT_LEAD = 40;

const START: Position = { line: 1, column: 1, endLine: 1, endColumn: 1 };

/** A diagnostic with no source to show: about a call, a schema, or data. */
export function bareDiagnostic(problem: Problem, position = START, file?: string, address?: string): Diagnostic {
  return {
    code: problem.code,
    severity: problem.severity ?? severityOf(problem.code),
    message: problem.message,
    ...(problem.help !== undefined && { help: problem.help }),
    ...(file !== undefined && { file }),
    ...(address !== undefined && { address }),
    ...position,
  };
}

export function dataDiagnostic(problem: Problem, { path, onKey }: DataLocation, address?: string): Diagnostic {
  return { ...bareDiagnostic(problem, START, undefined, address), inData: onKey ? { path, onKey } : { path } };
}

export function fileDiagnostic(fault: FileFault, file: SourceFile, address?: string): Diagnostic {
  const position = file.position(fault.span);
  const diagnostic = { ...bareDiagnostic(fault, position, file.name, address), excerpt: excerptOf(file, position) };
  if (!fault.fix) return diagnostic;
  const { title, text, span, isCertain } = fault.fix;
  return { ...diagnostic, fix: { title, text, ...file.position(span), ...(isCertain && { isCertain }) } };
}

function excerptOf(file: SourceFile, { line, column, endLine, endColumn }: Position): Excerpt {
  const text = file.line(line);
  const from = text.length > EXCERPT_WIDTH ? Math.max(0, column - 1 - EXCERPT_LEAD) : 0;
  const to = Math.min(text.length, from + EXCERPT_WIDTH);
  const lead = from > 0 ? "…" : "";
  const offset = lead.length - from;
  return {
    text: lead + text.slice(from, to).toWellFormed() + (to < text.length ? "…" : ""),
    start: column - 1 + offset,
    end: (endLine === line ? Math.min(endColumn - 1, to) : to) + offset,
  };
}

export function slotDiagnostic(fault: Fault, slot: SlotText): Diagnostic {
  return fileDiagnostic(faultInFile(fault, slot), slot.file, slot.address);
}

/** A fault in a slot's text, with its span and its fix moved to the slot's file. */
export function faultInFile<Found extends Fault>(fault: Found, slot: SlotText): Found {
  const { span, fix } = fault;
  return { ...fault, span: slot.locate(span), fix: fix && { ...fix, ...slot.rewrite(fix) } };
}

export function isError(found: Problem): boolean {
  return (found.severity ?? severityOf(found.code)) === "error";
}

export function stopsEvaluation(problem: Problem): boolean {
  return isError(problem) && !problem.onlyFailsLint;
}
