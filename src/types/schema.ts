import type { Numeric, Value } from "../value/value.ts";

export type TypeName = "null" | "boolean" | "integer" | "number" | "string" | "array" | "object";

/** A compiled RE2 pattern. Matching costs `size` times the text's `textSteps`. */
export interface Pattern {
  readonly source: string;
  readonly size: number;
  test(text: string): boolean;
}

/**
 * A JSON Schema that has been read and found valid. References are resolved, so schemas form a graph that may share
 * nodes and have cycles. `true` is a schema with no keyword, `false` one whose `types` is empty, `const` an `enum`.
 */
export interface Schema {
  /** Part of it is not known, so its values pass every check. */
  readonly isUnchecked?: boolean;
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

  readonly properties?: ReadonlyMap<string, Schema>;
  readonly required?: ReadonlySet<string>;
  readonly additionalProperties?: Schema;
  readonly propertyNames?: Schema;
  readonly minProperties?: number;
  readonly maxProperties?: number;

  readonly allOf?: readonly Schema[];
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
  readonly not?: Schema;
}

/** The keywords that a value can break. For `required`, the path ends in the key that is missing. */
export type Keyword = Exclude<
  keyof Schema,
  "isUnchecked" | "default" | "prefixItems" | "items" | "properties" | "additionalProperties" | "allOf"
>;
