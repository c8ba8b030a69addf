// Which keywords exist, and what becomes of each.

import type { TypeName } from "./schema.ts";

export const TYPE_NAMES: readonly TypeName[] = ["null", "boolean", "integer", "number", "string", "array", "object"];

/** All that a process file may use, besides `x-` keys. */
export const STRICT_KEYWORDS: readonly string[] = [
  "type",
  "properties",
  "required",
  "additionalProperties",
  "items",
  "oneOf",
  "anyOf",
  "enum",
  "minimum",
  "maximum",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
  "default",
  "$ref",
  "$defs",
  "description",
  "$id",
  "$anchor",
  "secret",
];

export function isStrictKeyword(key: string): boolean {
  return STRICT_KEYWORDS.includes(key) || key.startsWith("x-");
}

const ORDINARY_ONLY: readonly string[] = [
  "const",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
  "pattern",
  "prefixItems",
  "additionalItems",
  "uniqueItems",
  "propertyNames",
  "minProperties",
  "maxProperties",
  "allOf",
  "not",
  "nullable",
  "definitions",
  "if",
  "then",
  "else",
  "contains",
  "minContains",
  "maxContains",
  "patternProperties",
  "dependencies",
  "dependentRequired",
  "dependentSchemas",
  "unevaluatedItems",
  "unevaluatedProperties",
  "$dynamicRef",
  "$recursiveRef",
];

const ANNOTATIONS: readonly string[] = [
  "$schema",
  "$comment",
  "$vocabulary",
  "$dynamicAnchor",
  "$recursiveAnchor",
  "title",
  "format",
  "examples",
  "deprecated",
  "readOnly",
  "writeOnly",
  "contentEncoding",
  "contentMediaType",
  "contentSchema",
];

/** Whether JSON Schema gives the key a meaning, implemented here or not. */
export function isSchemaKeyword(key: string): boolean {
  const lists = [STRICT_KEYWORDS, ORDINARY_ONLY, ANNOTATIONS];
  return key !== "secret" && lists.some((list) => list.includes(key));
}
