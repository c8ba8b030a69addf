// How values and programs lie in the core's memory. The emitter writes constants in the same form.

export const enum Kind {
  Null,
  False,
  True,
  /** A number as JSON spelt it, read only when an operation needs its value. */
  NumberText,
  /** A coefficient below 10^18 and an exponent. */
  ShortDecimal,
  /** Points at limbs. */
  LongDecimal,
  Int,
  Double,
  /** The body of a JSON string, escapes and all, so that it can be written without a second look. */
  String,
  Array,
  Object,
  /** A CEL error on its way to `&&`, `||` or the result. */
  Error,
  /** A literal argument that was compiled with the program: the number of an RE2 pattern, and its size. */
  Pattern,
  /** The last three are CEL's. This is microseconds since 1970, with the nanoseconds past them as the exponent. */
  Timestamp,
  /** In nanoseconds. */
  Duration,
  /** Points at its value, if it has one. */
  Optional,
}

export const enum Flag {
  /** A string that may hold a backslash. */
  Escaped = 1,
  /** A member whose key, held decoded, needs escaping when it is written. */
  KeyEscaped = 2,
  HasFraction = 4,
  HasExponent = 8,
  /** A double that points at its value, and then at a cell with the digits that were written. */
  Literal = 16,
  /** A conformed object in which only the members marked `Declared` are. */
  ListsKeys = 32,
  Declared = 64,
  /** A conformed copy of a container that no longer shares its members with the original. */
  OwnsMembers = 128,
}

export const FLAGS_SHIFT: i32 = 8;
export const EXPONENT_SHIFT: i32 = 16;
export const SHORT_DIGITS: i32 = 18;
/** Within this, a short decimal cannot be over the number limit. */
export const SHORT_EXPONENT: i32 = 900;
/** In place of a pattern's number: the one that the core last had compiled. */
export const COMPUTED_PATTERN: i32 = -1;
/** The least JSON that an element of a list takes: a digit and a comma. */
export const LEAST_ELEMENT_LENGTH: i32 = 2;
/** A declared integer of more digits than this keeps its spelling, so that `1e999999` is never written out. */
export const LONGEST_RESPELT: i32 = 999;
/** A loop's state takes this many registers in a row. */
export const LOOP_REGISTERS: i32 = 7;

/** The words that the core leaves for the host after each call. */
export const enum Status {
  OutputStart,
  OutputLength,
  Consumed,
  Lines,
  LogStart,
  LogEnd,
  DetailStart,
  DetailLength,
  /** The `FailureWord`s of the last failure start here. */
  Failure,
}

export const enum FailureWord {
  Code,
  /** The address of the program that was running. */
  Program,
  /** Its address, or 0 before the first instruction. */
  Instruction,
  First,
  Second,
  Size,
}

/** The words of one entry in the log of a batch. */
export const enum Logged {
  /** The host's number for a rule, or `NO_RULE_NUMBER` if the record failed. */
  Rule,
  /** A `RuleVerdict`. */
  Verdict,
  /** Counted from 0 in the batch. */
  Line,
  /** The offsets of the record in the batch, without a byte-order mark or a line break. */
  Start,
  End,
  /** How much output comes before the entry. */
  OutputOffset,
  /** For a record, its `FailureWord`s start here. For a rule, the length of its output or the cause of its failure. */
  Detail,
  Size = 11,
}

export const NO_RULE_NUMBER: i32 = -1;

/** The most bytes that one UTF-16 unit takes in UTF-8. */
export const MAX_BYTES_PER_UNIT: i32 = 3;
