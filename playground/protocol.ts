// What the page and its worker say to each other.
import type { Diagnostic, Slot, Syntax } from "slotwise";

export type Mode = Syntax | "definition";

/** The three editors. */
export type Pane = "source" | "context" | "schema";

/** Everything that the visitor has written, and where the cursor stands in the source. */
export interface Draft extends Readonly<Record<Pane, string>> {
  readonly mode: Mode;
  readonly cursor: { readonly line: number; readonly column: number };
}

export interface Fault extends Diagnostic {
  readonly pane: Pane;
}

export interface ReadablePath {
  readonly path: string;
  readonly type: string;
}

export interface SlotFacts {
  readonly syntax: Syntax;
  /** This and `reads` are absent when errors hide them. */
  readonly type?: string;
  readonly reads?: readonly string[];
  /** Absent when no schema limits it. */
  readonly mayRead?: readonly ReadablePath[];
}

export interface Analysis {
  readonly faults: readonly Fault[];
  /** A definition's slots, and the one of them that the rest is about. */
  readonly slots?: readonly Slot[];
  readonly chosen?: Slot;
  readonly facts?: SlotFacts;
  readonly result?: { readonly text: string; readonly engine: "wasm" | "ts" };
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
  readonly race: Race;
}

export interface Request {
  readonly job: keyof Answers;
  readonly draft: Draft;
}

export type Reply<Answer> = { readonly answer: Answer } | { readonly failure: string };
