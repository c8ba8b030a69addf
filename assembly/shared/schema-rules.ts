/**
 * A schema in the core is a word of `Accepts` bits, a word for the address of its default's cell (or 0), then rules of
 * three words each, up to `End`: the rule and two operands. A list is a count and that many words.
 */
export const enum SchemaRule {
  End,
  /** The `Accepts` bits of the values that cannot be checked. */
  Unsupported,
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
  /** A schema, and a list of the fewest and the most elements that may match it. */
  Contains,
  /** A key, and whether a default may stand in for it. */
  Required,
  /** A key and its schema. */
  Property,
  /** A schema for keys, and the schema of the members whose keys match it. */
  PatternProperty,
  /** A list of the declared keys in sorted order, and the schema for the others. */
  AdditionalProperties,
  /** A list of keys in sorted order. */
  ConditionalKeys,
  /** A schema. */
  PropertyNames,
  // From here on, a rule applies further schemas to the same value.
  AllOf,
  Not,
  /** A list of schemas, and a list with a quick test for each and then one for any of them. */
  AnyOf,
  OneOf,
  /** A schema, and a list of the two schemas for when it matches and when it does not. */
  If,
  /** A list of lists of cases. */
  Choice,
  /** A schema, and the `Kind` of container that it is for. */
  Unevaluated,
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
  /** No kind: a key that the schema does not name is undeclared. */
  ListsKeys = 128,
}
