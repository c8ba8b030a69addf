import type { Schema } from "./schema.ts";

/** The schema `true`. It differs from `{}` only as `additionalProperties`, where it leaves a Loop's paths open. */
export const ANYTHING: Schema = {};
/** The schema `false`. */
export const NOTHING: Schema = { types: [] };

/** The schemas that apply to the same value as this one. */
export function inPlaceSchemas(schema: Schema): Schema[] {
  return [schema.allOf, schema.anyOf, schema.oneOf, schema.not].flatMap((part) => part ?? []);
}

export function hasBranches(schema: Schema): boolean {
  return (schema.allOf ?? schema.anyOf ?? schema.oneOf ?? schema.not) !== undefined;
}

/** A schema and every one that it leads to, each once. */
export function reachableSchemas(root: Schema): Set<Schema> {
  const found = new Set([root]);
  for (const schema of found) {
    const { properties, additionalProperties, propertyNames, prefixItems, items } = schema;
    const below = [
      inPlaceSchemas(schema),
      [...(properties?.values() ?? [])],
      additionalProperties,
      propertyNames,
      prefixItems,
      items,
    ];
    for (const next of below.flatMap((part) => part ?? [])) found.add(next);
  }
  return found;
}

/** Whether a schema has no keyword but `default` and those listed. */
export function hasOnly(schema: Schema, ...keywords: readonly (keyof Schema)[]): boolean {
  const allowed: readonly string[] = ["default", ...keywords];
  return Object.entries(schema).every(([keyword, value]) => value === undefined || allowed.includes(keyword));
}

function isNullSchema(schema: Schema): boolean {
  return schema.types?.length === 1 && schema.types[0] === "null";
}

/** The one branch that is not just null, if there is exactly one. */
export function soleBranch(branches: readonly Schema[]): Schema | undefined {
  const others = branches.filter((branch) => !isNullSchema(branch));
  return others.length === 1 ? others[0] : undefined;
}

/** The schema of an object's member, if this schema gives one. */
export function memberSchema(schema: Schema, key: string): Schema | undefined {
  return schema.properties?.get(key) ?? schema.additionalProperties;
}

export function elementSchema(schema: Schema, index: number): Schema | undefined {
  return schema.prefixItems?.[index] ?? schema.items;
}
