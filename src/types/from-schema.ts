// A schema is flattened into alternatives, each a set of schemas whose own keywords all hold. The members made for a
// set are kept, so a schema that recurs or is shared gives the same members every time.

import { once } from "../source/once.ts";
import { compareNumbers, isNumeric } from "../value/number.ts";
import type { Value } from "../value/value.ts";
import { TYPE_NAMES } from "./keywords.ts";
import type { Schema, TypeName } from "./schema.ts";
import { ANYTHING, elementSchema, hasOnly, memberSchema } from "./schema-graph.ts";
import { typeNameOf } from "./shape-type.ts";
import {
  type ArrayMember,
  FAILED,
  lazyField,
  type Member,
  type ObjectMember,
  OPEN,
  type Rules,
  scalarType,
  type Type,
  UNKNOWN,
  unionOf,
} from "./type.ts";
import { sharedValues } from "./value-key.ts";

type Alternative = readonly Schema[];

/** What is remembered about one schema. */
interface Notes {
  readonly id: number;
  /** The types of the alternatives that start with it. */
  readonly types: Map<string, Type>;
  alternatives?: readonly Alternative[];
  type?: Type;
}

// Past this many, the further constraints are left out. That only makes the type wider.
const MAX_ALTERNATIVES = 1024;

const allNotes = /* @__PURE__ */ new WeakMap<Schema, Notes>();
let nextId = 0;

function notesOn(schema: Schema): Notes {
  const notes = allNotes.get(schema) ?? { id: nextId++, types: new Map() };
  allNotes.set(schema, notes);
  return notes;
}

/** The type of the values that conform to a schema. Only its top level is worked out now. */
export function typeOfSchema(schema: Schema): Type {
  const notes = notesOn(schema);
  notes.type ??= unionOf(alternativesOf(schema).map(typeOfAlternative));
  return notes.type;
}

function typeOfAll(schemas: readonly Schema[]): Type {
  if (schemas.length === 1) return typeOfSchema(schemas[0]);
  return unionOf(combineAll(schemas.map(alternativesOf)).map(typeOfAlternative));
}

function alternativesOf(schema: Schema): readonly Alternative[] {
  const notes = notesOn(schema);
  if (notes.alternatives) return notes.alternatives;
  const own: Alternative[] = [hasOnly(schema, "allOf", "anyOf", "oneOf", "not") ? [] : [schema]];
  const unions = [schema.anyOf, schema.oneOf].flatMap((branches) =>
    branches ? [[...new Set(branches.flatMap(alternativesOf))]] : [],
  );
  const isNever = schema.not !== undefined && hasOnly(schema.not);
  notes.alternatives = isNever ? [] : combineAll([own, ...(schema.allOf ?? []).map(alternativesOf), ...unions]);
  return notes.alternatives;
}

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
  const lists = schemas.flatMap((schema) => (schema.enum ? [schema.enum] : []));
  const values = lists.length > 0 ? lists.reduce(sharedValues) : undefined;
  const names = statedNames(schemas) ?? (values ? [...new Set(values.map(typeNameOf))] : impliedNames(schemas));
  if (!names) return UNKNOWN;
  const kept = names.filter((name) => name !== "integer" || !names.includes("number"));
  return {
    members: kept.flatMap((name) =>
      membersFor(
        name,
        schemas,
        values?.filter((value) => isOfType(value, name)),
      ),
    ),
  };
}

function statedNames(schemas: Alternative): readonly TypeName[] | undefined {
  const stated = schemas.flatMap((schema) => (schema.types ? [schema.types] : []));
  const isAllowed = (name: TypeName): boolean =>
    stated.every((names) => names.includes(name) || (name === "integer" && names.includes("number")));
  return stated.length === 0 ? undefined : [...new Set([...stated[0], ...TYPE_NAMES])].filter(isAllowed);
}

function impliedNames(schemas: Alternative): readonly TypeName[] | undefined {
  if (schemas.some((schema) => schema.properties || schema.additionalProperties)) return ["object"];
  return schemas.some((schema) => schema.items || schema.prefixItems) ? ["array"] : undefined;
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

function arrayMember(schemas: Alternative, rules: Rules | undefined): ArrayMember {
  const length = schemas.reduce((most, schema) => Math.max(most, schema.prefixItems?.length ?? 0), 0);
  const at = (index: number): Schema[] => schemas.flatMap((schema) => elementSchema(schema, index) ?? []);
  const prefix = once(() => (length === 0 ? undefined : Array.from({ length }, (_, index) => typeOfAll(at(index)))));
  const isFull = length > 0 && (rules?.maxItems ?? Infinity) <= length;
  const items = once(() => (isFull ? unionOf([]) : at(length).length > 0 ? typeOfAll(at(length)) : undefined));
  return {
    kind: "array",
    rules,
    get prefix() {
      return prefix();
    },
    get items() {
      return items();
    },
  };
}

function objectMember(schemas: Alternative, rules: Rules | undefined): ObjectMember {
  const declared = new Map<string, Schema[]>();
  for (const [key, member] of schemas.flatMap((schema) => [...(schema.properties ?? [])])) {
    const known = declared.get(key);
    if (known) known.push(member);
    else declared.set(key, [member]);
  }
  const required = new Set(schemas.flatMap((schema) => [...(schema.required ?? [])]));
  const withOthers = schemas.filter((schema) => schema.additionalProperties);
  const fields = new Map(
    Array.from(declared, ([key, members]) => {
      const fallback = members.find((member) => member.default !== undefined)?.default;
      const all = (): Schema[] => [
        ...new Set([...members, ...withOthers.flatMap((schema) => memberSchema(schema, key) ?? [])]),
      ];
      return [key, lazyField(() => typeOfAll(all()), required.has(key), fallback)];
    }),
  );
  const others = schemas.flatMap((schema) => schema.additionalProperties ?? []);
  const closed = others.some((schema) => schema.types?.length === 0);
  const rest = once(() => (others.every((schema) => schema === ANYTHING) ? OPEN : typeOfAll(others)));
  return {
    kind: "object",
    fields,
    closed,
    alsoRequired: [...required].filter((key) => !declared.has(key)),
    rules,
    get rest() {
      return closed || others.length === 0 ? undefined : rest();
    },
  };
}

const NUMBER_RULES = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"] as const;
const RULES_BY_TYPE: Readonly<Record<TypeName, readonly Exclude<keyof Rules, "enum">[]>> = {
  null: [],
  boolean: [],
  integer: NUMBER_RULES,
  number: NUMBER_RULES,
  string: ["minLength", "maxLength", "pattern"],
  array: ["minItems", "maxItems", "uniqueItems"],
  object: ["minProperties", "maxProperties"],
};

/** Of several bounds the tightest is kept, and of several patterns or units the first. */
function rulesFor(name: TypeName, schemas: Alternative, values: readonly Value[] | undefined): Rules | undefined {
  const entries = RULES_BY_TYPE[name].flatMap((keyword): [string, unknown][] => {
    const given = schemas.flatMap((schema) => schema[keyword] ?? []);
    const sign = /^min|Minimum/.test(keyword) ? 1 : /^max|Maximum/.test(keyword) ? -1 : 0;
    const tightest = given.filter(isNumeric).sort((left, right) => sign * compareNumbers(right, left));
    return given.length === 0 ? [] : [[keyword, tightest[0] ?? given[0]]];
  });
  if (values) entries.push(["enum", values]);
  return entries.length === 0 ? undefined : Object.fromEntries(entries);
}
