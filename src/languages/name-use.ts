// What a checker notes about each name in a slot when it is given a list to fill: enough for completion, hover,
// going to a definition and renaming, with no second walk of the tree.

import type { Span } from "../source/span.ts";
import type { Declaration, Type } from "../types/type.ts";

export type NameUse = KeyUse | VariableUse | FunctionUse | OperandUse;

interface Located {
  /** Empty where a name has still to be typed. Around a key in brackets it takes in the quotes. */
  readonly span: Span;
  /** The type of what is read there. It is the failed type where that has been refused. */
  readonly type: Type;
}

/** A root, or a field of something. */
export interface KeyUse extends Located {
  readonly kind: "root" | "field";
  readonly name: string;
  /** What the key is read from, whose fields are all the names that could stand here. */
  readonly parent: Type;
  /** The keys from the context to here, with null for any element. Absent below a computed value. */
  readonly path?: readonly (string | null)[];
  /** Whether the key is written as a string: in brackets, or as an argument of `index`. */
  readonly isQuoted: boolean;
  /** Where a schema declares it: once, or in each of several members of a union. */
  readonly declarations: readonly Declaration[];
  /** What another key would give here, unless it is refused. `isPrefix`: a path may go through it, but not end at it. */
  reach(key: string): { readonly type: Type; readonly isPrefix: boolean } | undefined;
}

/** A parameter of a lambda, the variable of a macro, or a template's `$name`. */
export interface VariableUse extends Located {
  readonly kind: "variable";
  readonly name: string;
  /** Where it is declared in the slot. It is the same for every use of one variable. */
  readonly declaredAt: Span;
  /** On the declaration alone: the part of the slot that can read it. */
  readonly visibleIn?: Span;
}

/** Its rows are found in the function table by this name. */
export interface FunctionUse {
  readonly kind: "function";
  readonly name: string;
  readonly span: Span;
}

/**
 * A place where an operand is missing, or a template's bare `.`, whose `type` is that of the context or of dot. Or, as
 * `compared`, a literal or a missing operand beside `==`, `!=`, `eq` or `ne`, whose `type` is that of the other side.
 */
export interface OperandUse extends Located {
  readonly kind: "operand" | "compared";
}

/** The variables that can be read at an offset, an inner one in place of an outer one of its name. */
export function variablesAt(uses: readonly NameUse[], offset: number): VariableUse[] {
  const visible = uses.filter(
    (use): use is VariableUse =>
      use.kind === "variable" && !!use.visibleIn && use.visibleIn.start <= offset && offset <= use.visibleIn.end,
  );
  visible.sort((left, right) => left.declaredAt.start - right.declaredAt.start);
  return [...new Map(visible.map((use) => [use.name, use])).values()];
}
