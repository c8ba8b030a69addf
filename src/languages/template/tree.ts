// A parsed template. Variables are resolved, pipelines are nested calls, and parentheses and comments are gone.

import type { FunctionRow } from "../../ir/functions/row.ts";
import type { Span } from "../../source/span.ts";
import type { Value } from "../../value/value.ts";

/** In a typed slot a direct reference gives the value itself. A text slot always gives a string. */
export type Surface = "typed" | "text";

export interface Template extends Body {
  /** The sub-templates of `define` and `block`. Every `template` action names one of them. */
  readonly definitions: ReadonlyMap<string, Body>;
  /** The path, when the source is nothing but `{{ .a.b }}` and white space. */
  readonly reference?: PathOperand;
  readonly span: Span;
}

export interface Body {
  readonly pieces: readonly Piece[];
  /** The `$` of this body. */
  readonly start: Binding;
}

/** One declared variable. Every use of it holds this same object. */
export interface Binding {
  readonly name: string;
  /** Whether any `=` changes it. */
  isAssigned: boolean;
}

/** The span of text is what the trim markers leave; that of an action takes in its braces. */
export type Piece =
  | { readonly kind: "text"; readonly text: string; readonly span: Span }
  | { readonly kind: "print"; readonly value: Operand; readonly span: Span }
  | { readonly kind: "set"; readonly value: Assignment; readonly span: Span }
  | { readonly kind: "break" | "continue"; readonly span: Span }
  | Choice
  | Range
  | Invocation;

/** The span is that of the first head. */
export interface Choice {
  readonly kind: "if" | "with";
  readonly arms: readonly ChoiceArm[];
  readonly otherwise: readonly Piece[];
  readonly span: Span;
}

export interface ChoiceArm {
  readonly test: Operand;
  readonly pieces: readonly Piece[];
  readonly span: Span;
}

/** In `otherwise`, the variables hold the value that gave no turn. */
export interface Range {
  readonly kind: "range";
  readonly source: Operand;
  readonly key?: Binding;
  readonly element?: Binding;
  /** False when the variables are older ones, set with `=`. */
  readonly declares: boolean;
  readonly pieces: readonly Piece[];
  readonly otherwise: readonly Piece[];
  readonly span: Span;
}

/** A `template` action, or the running half of a `block`. */
export interface Invocation {
  readonly kind: "template";
  readonly name: string;
  readonly argument?: Operand;
  readonly span: Span;
}

export type Operand =
  | { readonly kind: "dot"; readonly span: Span }
  | { readonly kind: "variable"; readonly binding: Binding; readonly span: Span }
  | { readonly kind: "literal"; readonly value: Value; readonly span: Span }
  | PathOperand
  | Call
  | Assignment;

export interface PathOperand {
  readonly kind: "path";
  readonly base: Operand;
  readonly fields: readonly Field[];
  readonly span: Span;
}

/** The span is the name's, without its dot. */
export interface Field {
  readonly name: string;
  readonly span: Span;
}

export interface Call {
  readonly kind: "call";
  readonly callee: FunctionRow;
  readonly args: readonly Operand[];
  /** Whether the last argument was written first, before a `|`. */
  readonly isPiped: boolean;
  readonly nameSpan: Span;
  readonly span: Span;
}

/** As an operand it gives the value that it stores. */
export interface Assignment {
  readonly kind: "assignment";
  readonly binding: Binding;
  readonly declares: boolean;
  readonly value: Operand;
  readonly span: Span;
}
