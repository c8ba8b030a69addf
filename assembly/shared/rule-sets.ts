// The terms that the plan of a rule set, both engines and the core have in common. src/ir/rules explains them.

/** What a subject gives to the tests on it. */
export const enum Form {
  /** One value. */
  Value,
  /** A value for each turn of an `exists`. */
  Each,
  /** The elements of a list, or the keys of a map, as `in` searches them. */
  Members,
  /** The output of a rule, which nothing tests. */
  Output,
}

/** How a test relates a value to one of its constants. */
export const enum Relation {
  Equal,
  /** As `Equal`, with the constant `true`, but a value that is no bool is an error. */
  Truth,
  Prefix,
  Suffix,
  Contains,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
}

/** What becomes of a rule that is not false. */
export const enum RuleVerdict {
  Matched,
  Failed,
  OutputFailed,
  /** It took more than `limits.ruleSteps`. */
  OverBudget,
  /** The rules before it used up `limits.steps`. */
  NotReached,
  /** The index let it through, and the rest of it needs the TS engine. */
  Undecided,
}

/** A failure that no other rule is known to share. */
export const OWN_CAUSE: i32 = 0;

/** The longest prefix, suffix or part in a test. The lengths that a branch looks up are the bits of one word. */
export const MAX_PART_BYTES: i32 = 63;

/** What a term comes to. */
export const enum TermResult {
  False,
  True,
  /** An error of CEL, which `&&` and `||` may absorb. */
  Error,
  /** A limit or a guard ended the evaluation. Only a false term of the top-level `&&` absorbs that. */
  Stopped,
}
