// A parsed template. Variables are resolved, pipelines are nested calls, and parentheses and comments are gone.

import type { FunctionRow } from "../../ir/functions/row.ts";
import type { Span } from "../../source/span.ts";
import type { Value } from "../../value/value.ts";

/** In a typed slot a direct reference gives the value itself. A text slot always gives a string. */
export type Surface = "typed" | "text";

export interface Template extends Body {
  /** The sub-templates of `define` and `block`. Every valid `template` action names one of them. */
  readonly definitions: ReadonlyMap<string, Body>;
  /** The path, when the source is nothing but `{{ .a.b }}` and white space. */
  readonly reference?: PathOperand;
  /** Present when its blocks do not pair up. From a misspelt keyword on, nothing is then known of dot. */
  readonly unpaired?: { readonly dotUnknownFrom: number };
  readonly source: string;
  readonly span: Span;
}

export interface Body {
  readonly pieces: readonly Piece[];
  /** The `$` of this body. */
  readonly start: DeclaredVariable;
}

/** One declared variable. Every use of it holds this same object. */
export interface DeclaredVariable {
  readonly name: string;
  /** Where it is declared. */
  readonly span: Span;
  visibleIn: Span;
  /** Whether any `=` changes it. */
  isAssigned: boolean;
}

/** A variable where it is written. */
export interface VariableName {
  readonly binding: DeclaredVariable;
  readonly span: Span;
}

/** The span of text is what the trim markers leave; that of an action takes in its braces. */
export type Piece =
  | { readonly kind: "text"; readonly text: string; readonly span: Span }
  | { readonly kind: "print"; readonly value: Operand; readonly span: Span }
  | { readonly kind: "set"; readonly value: AssignmentOperand; readonly span: Span }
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
  readonly key?: VariableName;
  readonly element?: VariableName;
  /** False when the variables are older ones, set with `=`. */
  readonly declares: boolean;
  readonly pieces: readonly Piece[];
  readonly otherwise: readonly Piece[];
  readonly span: Span;
}

/** A `template` action, or the call that a `block` makes of the template that it defines. */
export interface Invocation {
  readonly kind: "template";
  readonly name: string;
  readonly argument?: Operand;
  readonly span: Span;
}

export type Operand =
  | { readonly kind: "dot"; readonly span: Span }
  | ({ readonly kind: "variable" } & VariableName)
  | { readonly kind: "literal"; readonly value: Value; readonly span: Span }
  | PathOperand
  | CallOperand
  | AssignmentOperand
  | MissingOperand;

export interface PathOperand {
  readonly kind: "path";
  readonly base: Operand;
  readonly fields: readonly Name[];
  readonly span: Span;
}

/** The span of a field leaves out its dot. A field whose name is missing or refused has an empty one. */
export interface Name {
  readonly name: string;
  readonly span: Span;
}

export interface CallOperand {
  readonly kind: "call";
  readonly callee: FunctionRow;
  readonly args: readonly Operand[];
  /** Whether the last argument was written first, before a `|`. */
  readonly isPiped: boolean;
  readonly nameSpan: Span;
  readonly span: Span;
}

/** As an operand it gives the value that it stores. */
export interface AssignmentOperand {
  readonly kind: "assignment";
  readonly target: VariableName;
  readonly declares: boolean;
  readonly value: Operand;
  readonly span: Span;
}

/** An operand that is absent, unfinished or refused. The parser has reported it, and it has no type. */
export interface MissingOperand {
  readonly kind: "missing";
  /** The operands that could be read inside it. */
  readonly parts: readonly Operand[];
  /** The call that they are the arguments of, if its function exists. */
  readonly call?: CallOperand;
  readonly span: Span;
}
