/** src/engines/wasm/signatures.ts lists the operands of each. */
export const enum Op {
  End,
  Move,
  /** A move that outlives the loop turn that made the value. */
  Assign,
  Charge,

  Jump,
  JumpIfKind,
  JumpUnlessKind,
  JumpIfFalsy,
  /** Jumps if an operation that short-circuits gave a result. */
  JumpIfDecided,
  /** These two fail unless the operand is a boolean. */
  JumpIfFalse,
  JumpIfTrue,
  Call,
  Return,

  Conform,
  CheckResult,
  /** The value of a path that the rules of a set share. */
  SharedValue,
  FieldOrNull,
  /** As `FieldOrNull`, but fails on a list, and for `length` on a string. */
  FieldUnlessList,
  DeclaredOrNull,
  FieldOrFail,
  ElementOrNull,
  LookupOrNull,
  StrictLookup,

  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  /** The last operand has a bit for each `Order` that gives true. */
  Compare,
  Equal,
  NotEqual,
  Not,
  Negate,
  Plus,

  Container,
  NewArray,
  NewArrayForLoop,
  Append,
  /** An append that outlives the loop turn that made the value. */
  Collect,
  NewObject,
  AddMember,

  BeginElements,
  BeginRange,
  JumpIfDone,
  Next,
  LoopKey,
  JumpIfLooped,

  /** These four first write the constant text in their last two operands. */
  WriteText,
  WriteJson,
  PrintScalar,
  PrintAny,
  WriteSeparator,
  BeginText,
  EndText,

  FieldOrError,
  HasField,
  LookupOrError,
  CelUnknown,
  FirstError,
  CelAnd,
  CelOr,
  CelBranch,
  CelNot,
  CelEqual,
  CelNotEqual,
  CelCompare,
  CelIn,
  CelAdd,
  CelSubtract,
  CelMultiply,
  CelDivide,
  CelRemainder,
  CelNegate,
  CelMap,
  AsOptional,
  AsInt,
  BeginMacro,
  HasOneElement,
  CelResult,

  /** The operations of the function table are numbered from here, in src/engines/wasm/operations.ts. */
  FirstOperation,
}

/** How two values compare. NaN is `Unordered` with everything. */
export const enum Order {
  Unordered = 0,
  Less = 1,
  Same = 2,
  Greater = 4,
}
