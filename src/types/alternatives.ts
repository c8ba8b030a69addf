// A schema is flattened into alternatives, each a list of schemas whose own keywords all hold. Types and guards are
// both made from these, which is why a guarded value always has its type.

import { memoized } from "../source/once.ts";
import type { Value } from "../value/value.ts";
import { conditionalNames, type MemberStep } from "./conditional-members.ts";
import { TYPE_NAMES } from "./keywords.ts";
import { ANY_ELEMENT } from "./need.ts";
import { patternSteps } from "./pattern.ts";
import type { Schema, TypeName } from "./schema.ts";
import { ANYTHING, elementSchema, hasOnly, listsKeys, memberSchemas } from "./schema-graph.ts";
import { typeNameOf } from "./shape-type.ts";
import { sharedValues } from "./value-key.ts";

export type Alternative = readonly Schema[];

// Past this many, the further constraints are left out. That only makes the type wider.
const MAX_ALTERNATIVES = 1024;

/** The alternatives of a value that keeps all these schemas. */
export function alternativesOfAll(schemas: readonly Schema[]): readonly Alternative[] {
  return schemas.length === 1 ? alternativesOf(schemas[0]) : combineAll(schemas.map(alternativesOf));
}

const alternativesOf = /* @__PURE__ */ memoized((schema: Schema): readonly Alternative[] => {
  if (schema.not !== undefined && hasOnly(schema.not)) return [];
  const own: Alternative[] = [hasOnly(schema, "allOf", "anyOf", "oneOf", "not") ? [] : [schema]];
  const unions = [schema.anyOf, schema.oneOf].flatMap((branches) =>
    branches ? [[...new Set(branches.flatMap((branch) => alternativesOf(branch)))]] : [],
  );
  return combineAll([own, ...(schema.allOf ?? []).map((part) => alternativesOf(part)), ...unions]);
});

/** The parts that offer no choice are joined in one pass, since there may be thousands. */
function combineAll(parts: readonly (readonly Alternative[])[]): readonly Alternative[] {
  const certain = new Set(parts.flatMap((part) => (part.length === 1 ? part[0] : [])));
  return parts.filter((part) => part.length !== 1).reduce(combine, [[...certain]]);
}

function combine(left: readonly Alternative[], right: readonly Alternative[]): readonly Alternative[] {
  if (left.length === 1 && left[0].length === 0) return right;
  if (left.length * right.length > MAX_ALTERNATIVES) return left;
  return left.flatMap((first) => right.map((second) => [...new Set([...first, ...second])]));
}

/** The only values that it allows, if it has an `enum`. */
export function valuesOf(schemas: Alternative): readonly Value[] | undefined {
  const lists = schemas.flatMap((schema) => (schema.enum ? [schema.enum] : []));
  return lists.length > 0 ? lists.reduce(sharedValues) : undefined;
}

/** The types that it allows, with `number` absorbing `integer`. Undefined if it says nothing of them. */
export function typeNamesOf(schemas: Alternative): readonly TypeName[] | undefined {
  const values = valuesOf(schemas);
  const names = statedNames(schemas) ?? (values ? [...new Set(values.map(typeNameOf))] : impliedNames(schemas));
  return names?.filter((name) => name !== "integer" || !names.includes("number"));
}

export function statedNames(schemas: Alternative): readonly TypeName[] | undefined {
  const stated = schemas.flatMap((schema) => (schema.types ? [schema.types] : []));
  const isAllowed = (name: TypeName): boolean =>
    stated.every((names) => names.includes(name) || (name === "integer" && names.includes("number")));
  return stated.length === 0 ? undefined : [...new Set([...stated[0], ...TYPE_NAMES])].filter(isAllowed);
}

/** Whoever writes `properties` or `items` without a `type` means to read an object or a list. */
function impliedNames(schemas: Alternative): readonly TypeName[] | undefined {
  if (schemas.some((schema) => schema.properties || schema.additionalProperties)) return ["object"];
  return schemas.some((schema) => schema.items || schema.prefixItems) ? ["array"] : undefined;
}

/** The schemas of one member. None if the key is undeclared, and just `ANYTHING` if only a condition names it. */
export function schemasOfKey(schemas: Alternative, key: string): Schema[] {
  const own = schemas.flatMap((schema) => memberSchemas(schema, key));
  if (own.length > 0) return withConditionalNames([...new Set(own)], schemas, key);
  if (schemas.some((schema) => schema.conditionalKeys?.has(key))) return [ANYTHING];
  return schemas.flatMap((schema) => schema.unevaluatedProperties ?? []);
}

/** An open object gets no names, since it would then have no other keys. */
function withConditionalNames(member: Schema[], container: Alternative, step: MemberStep): Schema[] {
  const names = conditionalNames(container, step);
  const isOpen = (one: Alternative): boolean => (typeNamesOf(one)?.includes("object") ?? true) && isOpenObject(one);
  return names.length === 0 || alternativesOfAll(member).some(isOpen) ? member : [...new Set([...member, ...names])];
}

/** What `schemasOfKey` spends on patterns. */
export function stepsToMatchKey(schemas: Alternative, key: string): number {
  let steps = 0;
  for (const { patternProperties } of schemas)
    for (const pattern of patternProperties?.keys() ?? []) steps += patternSteps(pattern, key);
  return steps;
}

export function schemasOfElement(schemas: Alternative, index: number): Schema[] {
  const own = schemas.flatMap((schema) => elementSchema(schema, index) ?? []);
  if (own.length > 0) return withConditionalNames(own, schemas, ANY_ELEMENT);
  if (schemas.some((schema) => schema.contains || schema.if)) return own;
  return schemas.flatMap((schema) => schema.unevaluatedItems ?? []);
}

/** The schemas of the keys that have neither a name nor a pattern of their own. */
export function schemasOfOtherKeys(schemas: Alternative): Schema[] {
  const additional = schemas.flatMap((schema) => schema.additionalProperties ?? []);
  return additional.length > 0 ? additional : schemas.flatMap((schema) => schema.unevaluatedProperties ?? []);
}

export function defaultOfKey(schemas: Alternative, key: string): Value | undefined {
  return schemas.map((schema) => schema.properties?.get(key)?.default).find((value) => value !== undefined);
}

/** Whether every conformed object was given the key. One that has a default need not be. */
export function requiresKey(schemas: Alternative, key: string): boolean {
  return schemas.some((schema) => schema.required?.has(key)) && defaultOfKey(schemas, key) === undefined;
}

/** An object that names no keys may have any. */
export function isOpenObject(schemas: Alternative): boolean {
  return !schemas.some(listsKeys);
}

export function allowsNothing(schemas: readonly Schema[]): boolean {
  return schemas.some((schema) => schema.types?.length === 0 || (schema.not !== undefined && hasOnly(schema.not)));
}

/** How many elements a list has for certain, each with a schema of its own. */
export function tupleLength(schemas: Alternative): number {
  const most = (count: (schema: Schema) => number | undefined): number =>
    schemas.reduce((length, schema) => Math.max(length, count(schema) ?? 0), 0);
  return Math.min(
    most((schema) => schema.prefixItems?.length),
    most((schema) => schema.minItems),
  );
}
