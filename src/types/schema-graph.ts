import type { Budget } from "../source/budget.ts";
import { patternSteps } from "./pattern.ts";
import type { Schema } from "./schema.ts";

/** The schema `true`. It differs from `{}` only as `additionalProperties`, where it leaves a Loop's paths open. */
export const ANYTHING: Schema = {};
/** The schema `false`. */
export const NOTHING: Schema = { types: [] };

/** The keywords that hold one schema, and those that hold a list of them. */
export const SINGLE_KEYWORDS = [
  "not",
  "if",
  "ifTrue",
  "ifFalse",
  "items",
  "contains",
  "unevaluatedItems",
  "additionalProperties",
  "unevaluatedProperties",
  "propertyNames",
] as const;
export const LIST_KEYWORDS = ["allOf", "anyOf", "oneOf", "prefixItems"] as const;

/** The keywords whose schemas apply to the same value as the schema that has them. */
export const IN_PLACE_KEYWORDS = ["allOf", "anyOf", "oneOf", "not", "if", "ifTrue", "ifFalse"] as const;

export function inPlaceSchemas(schema: Schema): Schema[] {
  return hasBranches(schema) ? IN_PLACE_KEYWORDS.flatMap((keyword) => schema[keyword] ?? []) : [];
}

export function hasBranches(schema: Schema): boolean {
  return (schema.allOf ?? schema.anyOf ?? schema.oneOf ?? schema.not ?? schema.if ?? schema.choice) !== undefined;
}

/** A schema and every one that it leads to, each once. */
export function reachableSchemas(root: Schema): Set<Schema> {
  const found = new Set([root]);
  for (const schema of found) {
    const below = [
      ...SINGLE_KEYWORDS.map((keyword) => (schema[keyword] ? [schema[keyword]] : undefined)),
      ...LIST_KEYWORDS.map((keyword) => schema[keyword]),
      schema.properties?.values(),
      schema.patternProperties?.values(),
      schema.choice?.flat().map((one) => one.schema),
    ];
    for (const part of below) for (const next of part ?? []) found.add(next);
  }
  return found;
}

/** Whether a schema constrains a value by no keyword but those listed. */
export function hasOnly(schema: Schema, ...keywords: readonly (keyof Schema)[]): boolean {
  for (const key in schema) {
    const keyword = key as keyof Schema;
    if (schema[keyword] !== undefined && key !== "default" && key !== "annotations" && !keywords.includes(keyword))
      return false;
  }
  return true;
}

/** zod lists a key that has a default as required, meaning that it is there after filling. */
export function hasDefaultFor(schema: Schema, key: string): boolean {
  return schema.properties?.get(key)?.default !== undefined;
}

/** Whether a schema names an object's keys, so that any other key is undeclared. If not, the object is open. */
export function listsKeys(schema: Schema): boolean {
  return schema.partial === true || (schema.properties?.size ?? 0) > 0;
}

/** The schemas that this one gives an object's member: by name and by pattern, or else for all other keys. */
export function memberSchemas(schema: Schema, key: string, budget?: Budget): Schema[] {
  const named = schema.properties?.get(key);
  const found = named ? [named] : [];
  for (const [pattern, member] of schema.patternProperties ?? []) {
    budget?.spend(patternSteps(pattern, key));
    if (pattern.test(key)) found.push(member);
  }
  return found.length === 0 && schema.additionalProperties ? [schema.additionalProperties] : found;
}

export function elementSchema(schema: Schema, index: number): Schema | undefined {
  return schema.prefixItems?.[index] ?? schema.items;
}
