/**
 * A schema in the core is a word of `Accepts` bits, a word for the address of its default's cell (or 0), then rules of
 * three words each, up to `End`: the rule and two operands. A list is a count and that many words.
 */
export const enum Rule {
  End,
  /** A list of cells, and the position from which they are numbers and then strings, in order. */
  Enum,
  /** A cell. */
  Minimum,
  Maximum,
  ExclusiveMinimum,
  ExclusiveMaximum,
  MultipleOf,
  /** A count. */
  MinLength,
  MaxLength,
  MinItems,
  MaxItems,
  MinProperties,
  MaxProperties,
  /** The host's number for the pattern, and its size. */
  Pattern,
  UniqueItems,
  /** A position and its schema. */
  PrefixItem,
  /** The first position, and the schema from there on. */
  Items,
  /** A key. */
  Required,
  /** A key and its schema. */
  Property,
  /** A list of the declared keys in sorted order, and the schema for the others. */
  AdditionalProperties,
  /** A schema. */
  PropertyNames,
  AllOf,
  Not,
  /** A list of schemas, and whether a violation of the last one is the violation to report. */
  AnyOf,
  OneOf,
}

export const enum Accepts {
  Null = 1,
  Boolean = 2,
  Integer = 4,
  Number = 8,
  String = 16,
  Array = 32,
  Object = 64,
  Anything = 127,
}
