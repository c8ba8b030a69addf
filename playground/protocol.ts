// What the page and its worker say to each other.
import type { Diagnostic, Position, Slot, Syntax } from "slotwise";
import type { Completion, Hover } from "slotwise/editor";

export type Mode = Syntax | "definition" | "rules";

/** The three editors. */
export type Pane = "source" | "context" | "schema";

/** Everything that the visitor has written. */
export interface Draft extends Readonly<Record<Pane, string>> {
  readonly mode: Mode;
  /** The offset in the source that a job is about. */
  readonly cursor: number;
}

export interface PaneDiagnostic extends Diagnostic {
  readonly pane: Pane;
  /** For a fault in the context, the place in the source that met it. */
  readonly metAt?: Position;
  /** It would not be a fault without the schema. */
  readonly comesFromSchema?: boolean;
}

export interface ReadablePath {
  readonly path: string;
  readonly type: string;
  readonly description?: string;
  readonly isRead: boolean;
}

export interface ReadablePaths {
  readonly paths: readonly ReadablePath[];
  /** There are more paths than these. */
  readonly isCut: boolean;
}

export interface SlotFacts {
  /** Absent for a rule set, whose slots may differ. */
  readonly syntax?: Syntax;
  /** This and `reads` are absent when errors hide them. */
  readonly type?: string;
  readonly reads?: readonly string[];
  /** Absent when no schema limits it. */
  readonly mayRead?: ReadablePaths;
}

export interface Result {
  readonly text: string;
  /** Such as `string`, or `2 of 3 rules match`. */
  readonly summary: string;
  readonly engine: "wasm" | "ts";
}

export type ListedSlot = Pick<Slot, "address" | "position">;

export interface Analysis {
  readonly diagnostics: readonly PaneDiagnostic[];
  /** A definition's slots, and the one of them that the rest is about. */
  readonly slots?: readonly ListedSlot[];
  readonly chosen?: ListedSlot;
  readonly facts?: SlotFacts;
  readonly result?: Result;
}

/** One engine's records a second, round by round. */
export interface Runner {
  readonly engine: "wasm" | "ts";
  readonly rates: readonly number[];
}

export interface Race {
  readonly records: number;
  readonly runners: readonly Runner[];
  /** Why WASM is not among the runners. */
  readonly withoutWasm?: string;
}

export interface Answers {
  readonly analyse: Analysis;
  readonly isDefinition: boolean;
  readonly complete: Completion | undefined;
  readonly hover: Hover | undefined;
  readonly race: Race;
}

export type Job = keyof Answers;

export interface Request {
  readonly job: Job;
  readonly draft: Draft;
}

export type Reply<Answer> = { readonly answer: Answer } | { readonly failure: string };
