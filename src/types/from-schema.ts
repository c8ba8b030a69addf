// The members made for an alternative are kept, so a schema that recurs or is shared gives the same members every time.

import type { Problem } from "../source/diagnostic.ts";
import { memoized, once } from "../source/once.ts";
import { compareNumbers, isNumeric } from "../value/number.ts";
import type { Value } from "../value/value.ts";
import {
  type Alternative,
  allowsNothing,
  alternativesOfAll,
  schemasOfElement,
  schemasOfKey,
  schemasOfOtherKeys,
  statedNames,
  stepsToMatchKey,
  typeNamesOf,
  valuesOf,
} from "./alternatives.ts";
import type { Schema, TypeName } from "./schema.ts";
import { ANYTHING } from "./schema-graph.ts";
import { typeNameOf } from "./shape-type.ts";
import {
  type ArrayMember,
  type Constraints,
  type Declaration,
  FAILED,
  type Field,
  lazyField,
  type Member,
  type ObjectMember,
  OPEN,
  scalarType,
  type Type,
  UNKNOWN,
  unionOf,
} from "./type.ts";

let nextId = 0;

/** A number for each schema, and the types of the alternatives in which it has the lowest. */
const notesOn = /* @__PURE__ */ memoized((_schema: Schema) => ({ id: nextId++, types: new Map<string, Type>() }));

/** The type of the values that conform to a schema. Only its top level is worked out now. */
export const typeOfSchema = /* @__PURE__ */ memoized((schema: Schema): Type => {
  const type = unionOf(alternativesOfAll([schema]).map(typeOfAlternative));
  const description = schema.annotations?.description;
  return description === undefined ? type : { members: type.members, description };
});

function typeOfAll(schemas: readonly Schema[]): Type {
  return schemas.length === 1 ? typeOfSchema(schemas[0]) : unionOf(alternativesOfAll(schemas).map(typeOfAlternative));
}

function typeOfAlternative(schemas: Alternative): Type {
  if (schemas.length === 0) return UNKNOWN;
  const all = schemas.map(notesOn).sort((left, right) => left.id - right.id);
  const key = all.map((notes) => notes.id).join();
  const type = all[0].types.get(key) ?? makeType(schemas);
  all[0].types.set(key, type);
  return type;
}

function makeType(schemas: Alternative): Type {
  if (schemas.some(({ isUnchecked }) => isUnchecked)) return FAILED;
  const values = valuesOf(schemas);
  const names = typeNamesOf(schemas);
  // What another document declares is not known here, so no path below it is refused.
  if (!names) return schemas.some(({ unsupported }) => unsupported && !unsupported.kind) ? OPEN : UNKNOWN;
  const valuesOfType = (name: TypeName): Value[] | undefined => values?.filter((value) => isOfType(value, name));
  return { members: names.flatMap((name) => membersFor(name, schemas, valuesOfType(name))) };
}

function isOfType(value: Value, name: TypeName): boolean {
  const own = typeNameOf(value);
  return own === name || (own === "integer" && name === "number");
}

function membersFor(name: TypeName, schemas: Alternative, values: readonly Value[] | undefined): readonly Member[] {
  if (values?.length === 0) return [];
  const rules = rulesFor(name, schemas, values);
  if (name === "array") return [arrayMember(schemas, rules)];
  return name === "object" ? [objectMember(schemas, rules)] : scalarType(name, rules).members;
}

function arrayMember(schemas: Alternative, rules: Constraints | undefined): ArrayMember {
  const length = schemas.reduce((most, schema) => Math.max(most, schema.prefixItems?.length ?? 0), 0);
  const at = (index: number): Schema[] => schemasOfElement(schemas, index);
  const prefix = once(() => (length === 0 ? undefined : Array.from({ length }, (_, index) => typeOfAll(at(index)))));
  const isFull = length > 0 && (rules?.maxItems ?? Infinity) <= length;
  const items = once(() => (isFull ? unionOf([]) : at(length).length > 0 ? typeOfAll(at(length)) : undefined));
  return {
    kind: "array",
    isImplied: !statedNames(schemas) && !rules?.enum,
    rules,
    get prefix() {
      return prefix();
    },
    get items() {
      return items();
    },
  };
}

function objectMember(schemas: Alternative, rules: Constraints | undefined): ObjectMember {
  const required = new Set(schemas.flatMap((schema) => [...(schema.required ?? [])]));
  const fieldFor = (key: string, owners: readonly Schema[]): Field => {
    const byDefault = owners.map((owner) => owner.properties?.get(key)?.default).find((value) => value !== undefined);
    const makeType = (): Type => {
      const members = schemasOfKey(schemas, key);
      return owners.length === 0 && members.every((member) => member === ANYTHING) ? OPEN : typeOfAll(members);
    };
    const more = { default: byDefault, declaration: declarationOf(key, owners) };
    return lazyField(makeType, required.has(key) && byDefault === undefined, more);
  };
  const keys = keysFromEnum(schemas);
  const owners = ownersByKey(schemas, keys);
  const made = new Map<string, Field>();
  const byPattern = schemas.flatMap((schema) => [...(schema.patternProperties ?? [])]);
  const get = (key: string): Field | undefined => {
    const declaring = owners.get(key);
    if (!declaring)
      return byPattern.some(([pattern, member]) => !allowsNothing([member]) && pattern.test(key))
        ? fieldFor(key, [])
        : undefined;
    const field = made.get(key) ?? fieldFor(key, declaring);
    made.set(key, field);
    return field;
  };
  const others = schemasOfOtherKeys(schemas);
  const refusesOthers = keys !== undefined || allowsNothing(others);
  // A pattern that cannot be run may match any key.
  const hasUnknownKeys = schemas.some(({ unsupported }) => unsupported && unsupported.kind !== "string");
  const rest = once((): Type | undefined => {
    const ofPatterns = byPattern.map(([, member]) => typeOfSchema(member));
    if (hasUnknownKeys) return OPEN;
    if (refusesOthers) return owners.size === 0 && ofPatterns.length > 0 ? unionOf(ofPatterns) : undefined;
    if (others.length === 0) return owners.size === 0 && ofPatterns.length > 0 ? OPEN : undefined;
    return others.every((schema) => schema === ANYTHING) ? OPEN : unionOf([typeOfAll(others), ...ofPatterns]);
  });
  return {
    kind: "object",
    isImplied: !statedNames(schemas) && !rules?.enum,
    fields: {
      get,
      keys: () => owners.keys(),
      stepsToFind: (key) => (owners.has(key) ? 0 : stepsToMatchKey(schemas, key)),
    },
    closed: refusesOthers && byPattern.length === 0 && !hasUnknownKeys,
    alsoRequired: [...required].filter((key) => !owners.has(key)),
    rules,
    get rest() {
      return rest();
    },
  };
}

/** Every key that has a name of its own, and the schemas that have it under `properties`. */
function ownersByKey(schemas: Alternative, keysOfEnum: readonly string[] = []): Map<string, Schema[]> {
  const owners = new Map<string, Schema[]>();
  for (const schema of schemas) {
    for (const key of schema.properties?.keys() ?? []) {
      const known = owners.get(key);
      if (known) known.push(schema);
      else owners.set(key, [schema]);
    }
  }
  const unowned = [...keysOfEnum, ...schemas.flatMap((schema) => [...(schema.conditionalKeys ?? [])])];
  for (const key of unowned) if (!owners.has(key)) owners.set(key, []);
  return owners;
}

/** The keys of a record whose `propertyNames` lists them all. */
function keysFromEnum(schemas: Alternative): string[] | undefined {
  const names = schemas.flatMap((schema) => schema.propertyNames ?? []);
  const lists = names.length > 0 ? alternativesOfAll(names).map(valuesOf) : [undefined];
  return lists.every((list) => list !== undefined) ? lists.flat().filter((key) => typeof key === "string") : undefined;
}

/** A description beside a `$ref` is about this field, so it comes before that of the schema which is referred to. */
function declarationOf(key: string, owners: readonly Schema[]): Declaration | undefined {
  const { path, locate } = owners[0]?.annotations ?? {};
  const descriptions = owners.map(
    ({ annotations, properties }) => annotations?.propertyDescriptions?.get(key) ?? descriptionOf(properties?.get(key)),
  );
  const description = descriptions.find((text) => text !== undefined);
  const defaultProblem = defaultProblemOf(owners.flatMap(({ properties }) => properties?.get(key) ?? []));
  return path && { path: [...path, "properties", key], locate, description, defaultProblem };
}

/** Nothing if one of the schemas has a default that is sound. A default may also come through `allOf` or a `$ref`. */
function defaultProblemOf(schemas: readonly Schema[]): Problem | undefined {
  if (schemas.some((schema) => schema.default !== undefined)) return undefined;
  const parts = new Set(schemas);
  for (const { annotations, allOf = [] } of parts) {
    if (annotations?.defaultProblem) return annotations.defaultProblem;
    for (const part of allOf) parts.add(part);
  }
  return undefined;
}

/** A wrapper, such as one that adds null or a default, is described by what it wraps. */
function descriptionOf(schema: Schema | undefined): string | undefined {
  const parts = [schema, ...(schema?.allOf ?? []), ...(schema?.anyOf ?? schema?.oneOf ?? [])];
  const [own, ...inner] = parts.map((part) => part?.annotations?.description);
  const described = inner.filter((text) => text !== undefined);
  return own ?? (described.length === 1 ? described[0] : undefined);
}

const NUMBER_RULES = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"] as const;
const RULES_BY_TYPE: Readonly<Record<TypeName, readonly Exclude<keyof Constraints, "enum">[]>> = {
  null: [],
  boolean: [],
  integer: NUMBER_RULES,
  number: NUMBER_RULES,
  string: ["minLength", "maxLength", "pattern"],
  array: ["minItems", "maxItems", "uniqueItems"],
  object: ["minProperties", "maxProperties"],
};

/** Of several bounds the tightest is kept, and of several patterns or units the first. */
function rulesFor(name: TypeName, schemas: Alternative, values: readonly Value[] | undefined): Constraints | undefined {
  const entries = RULES_BY_TYPE[name].flatMap((keyword): [string, unknown][] => {
    const given = schemas.flatMap((schema) => schema[keyword] ?? []);
    const sign = /^min|Minimum/.test(keyword) ? 1 : /^max|Maximum/.test(keyword) ? -1 : 0;
    const tightest = given.filter(isNumeric).sort((left, right) => sign * compareNumbers(right, left));
    return given.length === 0 ? [] : [[keyword, tightest[0] ?? given[0]]];
  });
  if (values) entries.push(["enum", values]);
  return entries.length === 0 ? undefined : Object.fromEntries(entries);
}
