/** Why the core stopped. Unless noted, the two details are the headers of the operands at fault, or -1. */
export const enum FailureCode {
  /** Details: a `JsonFault` and the offset in the record. */
  InvalidJson,
  /** The detail text is a JSON list of the object's keys. */
  MissingKey,
  WrongKind,
  ContextNotObject,
  /** Detail: the first byte of the result. */
  ResultNotBoolean,
  /** Details: the address of the broken rule and the value's header. The detail text is the path, as a JSON list. */
  InvalidContext,
  /** The error value that `CelUnknown` gives. It never stops the core. */
  Unknown,
  IndexOutOfRange,
  NotWhole,
  BadPlaces,
  BadBounds,
  NegativeCount,
  BadFormat,
  NotDecimalText,
  NothingToReplace,
  BadPattern,
  DivisionByZero,
  NumberTooLong,
  IntOverflow,
  BadConversion,
  NotFinite,
  TimeOutOfRange,
  NoValue,
  EmptyList,
  OutsideString,
  DuplicateKey,
  KeyNotString,
  CallDepth,
  Steps,
  Cost,
  OutputLength,
  ContextValues,
  DataDepth,
  OutOfMemory,
}
