import type { Problem } from "../source/diagnostic.ts";
import type { Path } from "../source/path.ts";
import type { SourceFile, Span } from "../source/span.ts";
import type { Numeric, Value } from "../value/value.ts";

export type TypeName = "null" | "boolean" | "integer" | "number" | "string" | "array" | "object";

/** A compiled RE2 pattern. Matching costs `size` times the text's `textSteps`. */
export interface Pattern {
  readonly source: string;
  readonly size: number;
  test(text: string): boolean;
}

/** Finds a part of a schema in the file that it was written in. */
export type Locate = (
  path: Path,
) => { readonly file: SourceFile; readonly span: Span; readonly address?: string } | undefined;

/** What a schema says to people, and where it stands. None of it constrains a value. */
export interface Annotations {
  /** From the root of the document. */
  readonly path: Path;
  readonly locate?: Locate;
  readonly description?: string;
  /** The descriptions beside a property's `$ref`, which outlive the reference itself. */
  readonly propertyDescriptions?: ReadonlyMap<string, string>;
  /** Why its `default` is never filled in. */
  readonly defaultProblem?: Problem;
}

/** A valid keyword that cannot be checked. It is an error only for a value that needs the check. */
export interface Unsupported {
  readonly problem: Problem;
  /** The one kind of value that the keyword is about, if there is one. */
  readonly kind?: "string" | "object";
}

/** One branch of a union that a program reads through, cut down to what it reads. */
export interface Case {
  /** Whether the branch is left: its kind, tags and required keys. */
  readonly test: Schema;
  readonly schema: Schema;
  /** Equal for cases that have the same defaults. */
  readonly defaults: number;
}

/**
 * A JSON Schema that has been read and found valid. References are resolved, so schemas form a graph that may share
 * nodes and have cycles. `true` is a schema with no keyword, `false` one whose `types` is empty, `const` an `enum`, and
 * each dependency an `if` under `allOf`.
 */
export interface Schema {
  /** Part of it is not known, so its values pass every check. */
  readonly isUnchecked?: boolean;
  readonly annotations?: Annotations;
  readonly unsupported?: Unsupported;

  readonly types?: readonly TypeName[];
  readonly enum?: readonly Value[];
  /** Already conformed to this schema, its own defaults filled. */
  readonly default?: Value;

  readonly minimum?: Numeric;
  readonly maximum?: Numeric;
  readonly exclusiveMinimum?: Numeric;
  readonly exclusiveMaximum?: Numeric;
  readonly multipleOf?: Numeric;

  readonly minLength?: number;
  readonly maxLength?: number;
  readonly pattern?: Pattern;

  readonly prefixItems?: readonly Schema[];
  readonly items?: Schema;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly uniqueItems?: boolean;
  readonly contains?: Schema;
  readonly minContains?: number;
  readonly maxContains?: number;
  readonly unevaluatedItems?: Schema;

  readonly properties?: ReadonlyMap<string, Schema>;
  /** As written, so it may list a key that has a default. */
  readonly required?: ReadonlySet<string>;
  readonly patternProperties?: ReadonlyMap<Pattern, Schema>;
  readonly additionalProperties?: Schema;
  readonly unevaluatedProperties?: Schema;
  readonly propertyNames?: Schema;
  readonly minProperties?: number;
  readonly maxProperties?: number;

  readonly allOf?: readonly Schema[];
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
  readonly not?: Schema;
  readonly if?: Schema;
  /** `then` and `else`. */
  readonly ifTrue?: Schema;
  readonly ifFalse?: Schema;
  /** The keys that those three name. A program may read them whether or not the condition holds. */
  readonly conditionalKeys?: ReadonlySet<string>;

  /** Only in a guard: this schema holds just the members that a program reads. */
  readonly partial?: boolean;
  /**
   * Only in a guard: a union of containers, as lists of cases from the strictest tests to the loosest. The cases that
   * are left are those that pass in the first list where any does, and the value must keep the schema of one of them.
   */
  readonly choice?: readonly (readonly Case[])[];
}

/** The keywords that a value can break. For `required`, the path ends in the key that is missing. */
export type Keyword =
  | "unsupported"
  | "types"
  | "enum"
  | "pattern"
  | "uniqueItems"
  | "contains"
  | "required"
  | "propertyNames"
  | "anyOf"
  | "oneOf"
  | "not"
  | Bound;

export type Bound =
  | `${"min" | "max"}${"imum" | "Length" | "Items" | "Properties"}`
  | "exclusiveMinimum"
  | "exclusiveMaximum"
  | "multipleOf";
