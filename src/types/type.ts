// A type is a flat set of members. Members are shared and compared by identity, and what lies below an array or an
// object may be worked out on first use, so types form a graph that can have cycles. Nothing here walks that graph.

import type { Problem } from "../source/diagnostic.ts";
import { once } from "../source/once.ts";
import type { Path } from "../source/path.ts";
import type { Value } from "../value/value.ts";
import type { Locate, Schema, TypeName } from "./schema.ts";
import { distinctValues } from "./value-key.ts";

/** With no members it is the empty type, which no value has. An unknown member stands alone. */
export interface Type {
  readonly members: readonly Member[];
  /** From the schema, for as long as the type is just that schema's. */
  readonly description?: string;
}

export type Member = UnknownMember | ScalarMember | ArrayMember | ObjectMember;
export type ScalarName = Exclude<TypeName, "array" | "object">;

/**
 * No field may be read from an `opaque` value. Under an `open` one a Loop may read any path. A `failed` one stands for
 * something whose fault has been reported, so it passes every later check.
 */
export interface UnknownMember {
  readonly kind: "unknown";
  readonly why: "opaque" | "open" | "failed";
}

/** The `enum` and bounds that a value keeps while it is only moved. */
export type Constraints = Pick<
  Schema,
  | "enum"
  | "minimum"
  | "maximum"
  | "exclusiveMinimum"
  | "exclusiveMaximum"
  | "multipleOf"
  | "minLength"
  | "maxLength"
  | "pattern"
  | "minItems"
  | "maxItems"
  | "uniqueItems"
  | "minProperties"
  | "maxProperties"
>;

export interface ScalarMember {
  readonly kind: ScalarName;
  readonly rules?: Constraints;
}

export interface ArrayMember {
  readonly kind: "array";
  /** The types of the first elements, for a tuple. */
  readonly prefix?: readonly Type[];
  /** The type of the other elements. Undefined when the schema has no `items`. */
  readonly items: Type | undefined;
  /** Its schema states no `type`, so a value that is only passed on may be of any other kind too. */
  readonly isImplied?: boolean;
  readonly rules?: Constraints;
}

export interface ObjectMember {
  readonly kind: "object";
  readonly fields: Fields;
  /** The type of every other key, from `additionalProperties`. Without it no other key may be read. */
  readonly rest?: Type;
  /** No other key can exist. */
  readonly closed?: boolean;
  /** Keys that are required without being declared. */
  readonly alsoRequired?: readonly string[];
  /** As for an array. */
  readonly isImplied?: boolean;
  readonly rules?: Constraints;
}

/** A `Map` will do, and so will a view that makes each field when it is asked for. */
export interface Fields {
  get(key: string): Field | undefined;
  keys(): Iterable<string>;
  /** What `get` costs, where it matches the key against patterns. */
  stepsToFind?(key: string): number;
}

export interface Field {
  readonly type: Type;
  readonly required: boolean;
  readonly default?: Value;
  readonly declaration?: Declaration;
}

/** Where a schema declares a field, and what it says of it. */
export interface Declaration {
  readonly description?: string;
  /** From the root of the schema to the field's key. */
  readonly path: Path;
  /** Finds that path, if the schema was written in a file. */
  readonly locate?: Locate;
  /** Why the `default` that the schema gives it is never filled in. */
  readonly defaultProblem?: Problem;
}

export const EMPTY: Type = { members: [] };
export const UNKNOWN: Type = { members: [{ kind: "unknown", why: "opaque" }] };
export const OPEN: Type = { members: [{ kind: "unknown", why: "open" }] };
export const FAILED: Type = { members: [{ kind: "unknown", why: "failed" }] };
export const NULL: Type = { members: [{ kind: "null" }] };
export const BOOLEAN: Type = { members: [{ kind: "boolean" }] };
export const INTEGER: Type = { members: [{ kind: "integer" }] };
export const NUMBER: Type = { members: [{ kind: "number" }] };
export const STRING: Type = { members: [{ kind: "string" }] };
/** A number that is computed from an open value. Whether it is whole is checked when the program runs. */
export const OPEN_NUMBER: Type = { members: [{ kind: "number" }] };
/** The type of `[]`. */
export const EMPTY_ARRAY: Type = { members: [{ kind: "array", items: EMPTY, rules: { maxItems: 0 } }] };

const SCALARS = { null: NULL, boolean: BOOLEAN, integer: INTEGER, number: NUMBER, string: STRING } as const;

export function scalarType(kind: ScalarName, rules?: Constraints): Type {
  return rules === undefined || kind === "null" ? SCALARS[kind] : { members: [{ kind, rules }] };
}

/** Without `items` it is a list about whose elements nothing is said. */
export function arrayOf(items?: Type): Type {
  return { members: [{ kind: "array", items }] };
}

/** An object whose keys are all required. */
export function objectOf(entries: Iterable<readonly [string, Type]>, rest?: Type): Type {
  return objectWith(new Map(Array.from(entries, ([key, type]) => [key, { type, required: true }])), rest);
}

export function objectWith(fields: Fields, rest?: Type): Type {
  return { members: [{ kind: "object", fields, rest }] };
}

export function mapOf(values: Type): Type {
  return objectOf([], values);
}

/** A field whose type is worked out when it is first read. */
export function lazyField(make: () => Type, required = true, more?: Pick<Field, "default" | "declaration">): Field {
  const type = once(make);
  return {
    get type() {
      return type();
    },
    required,
    ...more,
  };
}

export function unionOf(types: readonly Type[]): Type {
  if (types.length === 1) return types[0];
  const members = new Set<Member>();
  for (const type of types) for (const member of type.members) members.add(member);
  const unknown = [FAILED, OPEN, UNKNOWN].find((type) => members.has(type.members[0]));
  if (unknown) return unknown;
  const hasLooseArray = [...members].some(admitsEmptyArray);
  const isAbsorbed = (member: Member): boolean => {
    if (member === EMPTY_ARRAY.members[0]) return hasLooseArray;
    if (member.kind === "unknown" || member.kind === "array" || member.kind === "object") return false;
    if (member.kind === "integer" && members.has(NUMBER.members[0])) return true;
    return member.rules !== undefined && members.has(SCALARS[member.kind].members[0]);
  };
  return { members: [...members].filter((member) => !isAbsorbed(member)) };
}

function admitsEmptyArray(member: Member): boolean {
  return member.kind === "array" && member !== EMPTY_ARRAY.members[0] && !member.rules?.minItems && !member.rules?.enum;
}

/** Whether two types have the very same members. */
export function sameType(left: Type, right: Type): boolean {
  const members = new Set(left.members);
  return members.size === right.members.length && right.members.every((member) => members.has(member));
}

export function orNull(type: Type): Type {
  return isNullable(type) ? type : unionOf([type, NULL]);
}

export function withoutNull(type: Type): Type {
  return isNullable(type) ? { members: type.members.filter((member) => member.kind !== "null") } : type;
}

export function hasKind(type: Type, ...kinds: readonly Member["kind"][]): boolean {
  return type.members.some((member) => kinds.includes(member.kind));
}

/** True of the empty type too. */
export function isOnly(type: Type, ...kinds: readonly Member["kind"][]): boolean {
  return type.members.every((member) => kinds.includes(member.kind));
}

export function isEmpty(type: Type): boolean {
  return type.members.length === 0;
}

/** Opaque, open or failed. */
export function isUnknown(type: Type): boolean {
  return type.members[0]?.kind === "unknown";
}

export function isOpen(type: Type): boolean {
  return type.members[0] === OPEN.members[0];
}

export function isFailed(type: Type): boolean {
  return type.members[0] === FAILED.members[0];
}

/** Unknown is not nullable. */
export function isNullable(type: Type): boolean {
  return hasKind(type, "null");
}

export function isExactlyNull(type: Type): boolean {
  return !isEmpty(type) && isOnly(type, "null");
}

/** The kinds in a type, sorted, with `number` absorbing `integer`. */
export function memberNames(type: Type): Member["kind"][] {
  const names = new Set(type.members.map((member) => member.kind));
  if (names.has("number")) names.delete("integer");
  return [...names].sort();
}

export function objectsOf(type: Type): ObjectMember[] {
  return type.members.filter((member) => member.kind === "object");
}

export function arraysOf(type: Type): ArrayMember[] {
  return type.members.filter((member) => member.kind === "array");
}

/** Whether a conformed object always has the key. */
export function isPresent(field: Field): boolean {
  return field.required || field.default !== undefined;
}

/** The keys that any member declares. */
export function fieldNames(type: Type): string[] {
  return [...new Set(objectsOf(type).flatMap((member) => [...member.fields.keys()]))];
}

/** What it costs to look a key up in every member. */
export function lookupSteps(type: Type, key: string): number {
  return type.members.reduce(
    (steps, member) => steps + 1 + (member.kind === "object" ? (member.fields.stepsToFind?.(key) ?? 0) : 0),
    0,
  );
}

/** One for each member that declares the key in a schema. */
export function declarationsOf(type: Type, key: string): Declaration[] {
  return objectsOf(type).flatMap((member) => member.fields.get(key)?.declaration ?? []);
}

/** What the members that allow a key declare for it, with no null added. Undefined when none allows it. */
export function declaredType(type: Type, key: string): Type | undefined {
  const found = objectsOf(type).flatMap((member) => member.fields.get(key)?.type ?? member.rest ?? []);
  return found.length === 0 ? undefined : unionOf(found);
}

/** As `declaredType`, plus null if the key may be missing. */
export function fieldType(type: Type, key: string): Type | undefined {
  const declared = declaredType(type, key);
  const isCertain = type.members.every((member) => {
    const field = member.kind === "object" ? member.fields.get(key) : undefined;
    return field !== undefined && isPresent(field);
  });
  return declared === undefined || isCertain ? declared : orNull(declared);
}

/** The element at `index`, or any element, with no null added. Undefined when no member is an array. */
export function elementType(type: Type, index?: number): Type | undefined {
  const found = arraysOf(type).flatMap(({ prefix = [], items = UNKNOWN }) =>
    index === undefined ? [...prefix, items] : [prefix[index] ?? items],
  );
  return found.length === 0 ? undefined : unionOf(found);
}

/** The value under any key that may be read, with no null added. Undefined when there is no such key. */
export function valueType(type: Type): Type | undefined {
  const found = objectsOf(type).flatMap(({ fields, rest }) => [
    ...Array.from(fields.keys(), (key) => fields.get(key)?.type ?? EMPTY),
    ...(rest ? [rest] : []),
  ]);
  return found.length === 0 ? undefined : unionOf(found);
}

/** Whether an object declares any key. It asks for the first one only. */
export function hasFields({ fields }: ObjectMember): boolean {
  return !fields.keys()[Symbol.iterator]().next().done;
}

/** An object about whose keys nothing is said, such as `{type: object}`. */
export function isKeyless(member: Member): boolean {
  return member.kind === "object" && member.rest === undefined && !member.closed && !hasFields(member);
}

/** Whether every value is a tuple that has an element at this index. */
export function hasElementAt(type: Type, index: number): boolean {
  return type.members.every(
    (member) => member.kind === "array" && index < Math.min(member.prefix?.length ?? 0, member.rules?.minItems ?? 0),
  );
}

/** An object with `additionalProperties` and no `properties`. */
export function isMap(member: Member): boolean {
  return member.kind === "object" && member.rest !== undefined && !hasFields(member);
}

/** The only values of one kind that a type allows. Undefined when it has no such member, or one without an `enum`. */
export function enumValues(type: Type, kind: ScalarName): Value[] | undefined {
  const lists = type.members.flatMap((member) => (member.kind === kind ? [member.rules?.enum] : []));
  return lists.length > 0 && lists.every((list) => list !== undefined) ? distinctValues(lists.flat()) : undefined;
}
