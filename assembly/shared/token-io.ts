// The tokenizers reach their text and their output through these two functions, so one file serves asc and tsc.

/** The UTF-16 unit at an offset, or -1 at and past the end. */
export type UnitReader = (offset: i32) => i32;

export type TokenSink = (kind: i32, start: i32, end: i32) => void;

export const enum Grammar {
  /** Text with `${ }` blocks, or a `$:` expression. */
  ExprSlot,
  /** A bare expression, before which `$:` is allowed. */
  ExprBare,
  Template,
  Cel,
}
