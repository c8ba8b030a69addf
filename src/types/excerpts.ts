// Cuts a schema down to what a program needs of a value. The result is an excerpt: a schema that both engines run like
// any other, and that says nothing of the members which the program leaves alone.

import { EXCERPT_STEPS, MEMBER_STEPS } from "../../assembly/shared/steps.ts";
import type { Budget } from "../source/budget.ts";
import { memoized } from "../source/once.ts";
import { writeJson } from "../value/json-writer.ts";
import type { Value } from "../value/value.ts";
import {
  type Alternative,
  allowsNothing,
  alternativesOfAll,
  defaultOfKey,
  isOpenObject,
  requiresKey,
  schemasOfElement,
  schemasOfKey,
  schemasOfOtherKeys,
  stepsToMatchKey,
  tupleLength,
  typeNamesOf,
} from "./alternatives.ts";
import { choiceAmong, type Demand } from "./choice.ts";
import { SchemaInterner } from "./interner.ts";
import { ANY_ELEMENT, ANY_MEMBER, type Need, type Selector } from "./need.ts";
import type { Schema, TypeName, Unsupported } from "./schema.ts";
import { ANYTHING, hasOnly, NOTHING, reachableSchemas } from "./schema-graph.ts";

type ContainerKind = "object" | "array";

/** An excerpt lists every element up to the one that is read, so past this one all elements are checked alike. */
const MAX_POSITION = 256;

/** The excerpts of one schema, shared by all programs that are compiled against it. */
export class Excerpts {
  readonly #interner = new SchemaInterner();
  readonly #ofMembers = new Map<string, Schema>();
  readonly #demands = new Map<Schema, Demand>();
  /** For an excerpt, a number that it shares with those that fill in the same defaults. */
  readonly #defaults = new Map<string, number>([["", 0]]);

  /** The budget is that of the program which is being compiled. */
  constructor(public budget: Budget) {}

  keyOf(schemas: readonly Schema[]): string {
    return schemas.map((schema) => this.#interner.serial(schema)).join();
  }

  intern(schema: Schema): Schema {
    return this.#interner.intern(schema, this.budget);
  }

  /** Whether the value must be conformed in full: it is handed on, or compared with the defaults that it may get. */
  isWhole(schemas: readonly Schema[], need: Need): boolean {
    return need.isWhole || (need.isCompared && schemas.some(holdsDefaults));
  }

  /** Everything that the need asks of a value that keeps all of `schemas`. It has no default of its own. */
  ofValue(schemas: readonly Schema[], need: Need): Schema {
    if (this.isWhole(schemas, need))
      return this.intern(withDefault(allOf(schemas.map((one) => this.intern(one))), undefined));
    const members = this.ofMembers(schemas, need);
    return this.intern({ ...members, ...this.outline(schemas, need), unsupported: unsupportedIn(schemas, need) });
  }

  /** Its kinds, and the length that a tuple needs for the elements that are read. */
  outline(schemas: readonly Schema[], need: Need): Schema {
    const alternatives = this.#alternatives(schemas);
    const names = alternatives.map(typeNamesOf);
    const all = new Set(names.flatMap((list) => list ?? []));
    const types = names.includes(undefined)
      ? undefined
      : KINDS.filter((name) => all.has(name) && !(name === "integer" && all.has("number")));
    const lengths = ofKind(alternatives, "array").map(tupleLength);
    const certain = lengths.reduce((least, length) => Math.min(least, length), lengths[0] ?? 0);
    const positions = [...need.members.keys()].filter((step) => typeof step === "number" && step < certain);
    return { types, minItems: positions.length > 0 ? Math.max(...positions.map(Number)) + 1 : undefined };
  }

  /** What the need asks of the members of a container. Any other value passes. */
  ofMembers(schemas: readonly Schema[], need: Need): Schema {
    const key = `${this.keyOf(schemas)} ${need.id}`;
    let excerpt = this.#ofMembers.get(key);
    if (!excerpt) {
      const alternatives = this.#alternatives(schemas);
      const [objects, arrays] = [ofKind(alternatives, "object"), ofKind(alternatives, "array")];
      const ifTrue = this.#agreed(objects, need, (one) => this.#ofObject(one, objects, need));
      const ifFalse = this.#agreed(arrays, need, (one) => this.#ofArray(one, need));
      const isMixed = objects.length > 0 && arrays.length > 0 && (ifTrue.choice ?? ifFalse.choice) !== undefined;
      excerpt = this.intern(isMixed ? { if: { types: ["object"] }, ifTrue, ifFalse } : allOf([ifTrue, ifFalse]));
      this.#ofMembers.set(key, excerpt);
    }
    return excerpt;
  }

  /** Whether the size or the truth of a value could change with its defaults. */
  countsDefaults(schemas: readonly Schema[], need: Need): boolean {
    return ofKind(this.#alternatives(schemas), "object").some((one) => countedDefaults(one, need).length > 0);
  }

  #alternatives(schemas: readonly Schema[]): readonly Alternative[] {
    const alternatives = alternativesOfAll(schemas);
    this.budget.spend(alternatives.reduce((steps, one) => steps + EXCERPT_STEPS + one.length * MEMBER_STEPS, 0));
    return alternatives;
  }

  /** A union is resolved only where its branches disagree. */
  #agreed(alternatives: readonly Alternative[], need: Need, excerptOf: (one: Alternative) => Schema): Schema {
    const excerpts = alternatives.map((one) => this.intern(excerptOf(one)));
    if (excerpts.every((excerpt) => excerpt === excerpts[0])) return excerpts[0] ?? ANYTHING;
    const branches = alternatives.map((schemas, at) => ({ schemas, demand: this.#demand(excerpts[at]) }));
    // The first case that a value keeps gives its defaults, so one that declares less goes later.
    branches.sort((left, right) => sizeOf(right.demand.schema) - sizeOf(left.demand.schema));
    for (const schema of alternatives.flat()) this.budget.spend(EXCERPT_STEPS + 8 * (schema.required?.size ?? 0));
    return { choice: choiceAmong(branches, need.handsOn) };
  }

  #demand(schema: Schema): Demand {
    const demand = this.#demands.get(schema) ?? { schema, defaults: this.#defaultsOf(schema) };
    this.#demands.set(schema, demand);
    return demand;
  }

  #defaultsOf(excerpt: Schema): number {
    const below = (member: Schema | undefined): string =>
      member?.partial || member?.items || member?.choice ? String(this.#demand(member).defaults || "") : "";
    const parts = [
      ...Array.from(excerpt.properties ?? [], ([key, member]) => {
        const own = member.default === undefined ? "" : writeJson(member.default);
        return own + below(member) && `${JSON.stringify(key)}=${own}/${below(member)}`;
      }),
      ...[excerpt.items, excerpt.additionalProperties].map(below),
      ...[...(excerpt.allOf ?? []), ...(excerpt.choice?.flat().map((one) => one.schema) ?? [])].map((part) =>
        String(this.#demand(part).defaults || ""),
      ),
    ];
    const text = parts.filter((part) => part !== "").join();
    const number = this.#defaults.get(text) ?? this.#defaults.size;
    this.#defaults.set(text, number);
    return number;
  }

  #ofObject(own: Alternative, all: readonly Alternative[], need: Need): Schema {
    const properties = new Map(
      countedDefaults(own, need).map(([key, value]): [string, Schema] => [key, { default: value }]),
    );
    const required = new Set<string>();
    let readsKey = false;
    for (const [key, below] of need.members) {
      if (typeof key !== "string") continue;
      this.budget.spend(EXCERPT_STEPS + own.length + stepsToMatchKey(own, key));
      readsKey = true;
      const member = this.#ofKey(own, all, key, below);
      if (member) properties.set(key, withDefault(member, defaultOfKey(own, key)));
      if (requiresKey(own, key)) required.add(key);
    }
    const each = need.members.get(ANY_MEMBER);
    return allOf([
      readsKey || properties.size > 0 ? { partial: true, properties, required } : ANYTHING,
      each ? this.#ofEachValue(own, each) : ANYTHING,
      ...this.#ofConditions(own, need),
    ]);
  }

  /** Undefined for a key that reads as null in this branch. */
  #ofKey(own: Alternative, all: readonly Alternative[], key: string, need: Need): Schema | undefined {
    const schemas = schemasOfKey(own, key);
    if (schemas.length === 0 && isOpenObject(own)) return ANYTHING;
    if (schemas.length > 0 && !allowsNothing(schemas)) return this.ofValue(schemas, need);
    if (schemas.length > 0 && need.handsOn) return NOTHING;
    if (need.hidesUndeclared) return undefined;
    // CEL and templates read the key whoever declares it, so its value must have the type that some branch gives it.
    this.budget.spend(all.length * MEMBER_STEPS);
    const declared = all
      .map((other) => schemasOfKey(other, key))
      .filter((list) => list.length > 0 && !allowsNothing(list));
    const anyOf = [...new Set(declared.map((list) => this.ofValue(list, need)))];
    return anyOf.length > 1 ? { anyOf } : (anyOf[0] ?? ANYTHING);
  }

  /** A key that the schema does not allow is left alone, as the provider may have added it. */
  #ofEachValue(own: Alternative, need: Need): Schema {
    const excerptOf = (schemas: readonly Schema[]): Schema =>
      allowsNothing(schemas) ? ANYTHING : this.ofValue(schemas, need);
    if (!own.some((schema) => schema.properties?.size || schema.patternProperties))
      return { additionalProperties: excerptOf(schemasOfOtherKeys(own)) };
    const mapped = <Key>(members: ReadonlyMap<Key, Schema> | undefined): Map<Key, Schema> | undefined =>
      members &&
      new Map(Array.from(members, ([key, member]) => [key, withDefault(excerptOf([member]), member.default)]));
    return allOf(
      own.map(({ properties, patternProperties, additionalProperties }) => ({
        properties: mapped(properties),
        patternProperties: mapped(patternProperties),
        additionalProperties: additionalProperties && excerptOf([additionalProperties]),
      })),
    );
  }

  #ofArray(own: Alternative, need: Need): Schema {
    const length = own.reduce((most, schema) => Math.max(most, schema.prefixItems?.length ?? 0), 0);
    const at = (index: number, below: Need): Schema => this.ofValue(schemasOfElement(own, index), below);
    const parts = Array.from(need.members, ([step, below]): Schema => {
      if (typeof step === "string" || (typeof step === "number" && step < 0)) return ANYTHING;
      if (typeof step === "number" && step < MAX_POSITION)
        return { prefixItems: [...Array(step).fill(ANYTHING), at(step, below)] };
      const prefixItems = length > 0 ? Array.from({ length }, (_, index) => at(index, below)) : undefined;
      return { prefixItems, items: at(length, below) };
    });
    return allOf([...parts, ...this.#ofConditions(own, need)]);
  }

  /** A condition is tested only if what follows from it says something about the members that are read. */
  #ofConditions(own: Alternative, need: Need): Schema[] {
    return own.flatMap((schema) => {
      if (!schema.if) return [];
      const [ifTrue, ifFalse] = [schema.ifTrue, schema.ifFalse].map((part) => {
        const excerpt = part && this.ofMembers([part], need);
        return excerpt && !checksNothing(excerpt) ? excerpt : undefined;
      });
      return ifTrue || ifFalse ? { if: schema.if, ifTrue, ifFalse } : [];
    });
  }
}

const KINDS: readonly TypeName[] = ["object", "array", "string", "number", "integer", "boolean", "null"];

export function ofKind(alternatives: readonly Alternative[], kind: ContainerKind): Alternative[] {
  return alternatives.filter((one) => typeNamesOf(one)?.includes(kind) ?? true);
}

/** The schemas of the member that a step leads to. For any member, it is one without a name or position of its own. */
export function schemasAt(own: Alternative, kind: ContainerKind, step: Selector): Schema[] {
  if (typeof step === "string") return schemasOfKey(own, step);
  if (kind === "object" && step !== ANY_ELEMENT) return schemasOfOtherKeys(own);
  return schemasOfElement(own, typeof step === "number" ? step : Infinity);
}

/** The keyword that cannot be checked, if the need would have it checked on this very value. */
export function unsupportedIn(schemas: readonly Schema[], need: Need): Unsupported | undefined {
  const isNeeded = ({ kind }: Unsupported): boolean =>
    need.isWhole || kind === undefined || (kind === "object" && need.members.size > 0);
  const found = alternativesOfAll(schemas).flatMap((one) => one.flatMap(({ unsupported }) => unsupported ?? []));
  return found.find(isNeeded);
}

export function withDefault(schema: Schema, value: Value | undefined): Schema {
  if (schema.default === value) return schema;
  return schema.default === undefined ? { ...schema, default: value } : { allOf: [schema], default: value };
}

function allOf(schemas: readonly Schema[]): Schema {
  const parts = [...new Set(schemas)].filter((schema) => !hasOnly(schema));
  return parts.length > 1 ? { allOf: parts } : (parts[0] ?? ANYTHING);
}

function sizeOf(excerpt: Schema): number {
  return excerpt.properties?.size ?? 0;
}

function checksNothing(excerpt: Schema): boolean {
  const members = [
    ...(excerpt.properties?.values() ?? []),
    ...(excerpt.prefixItems ?? []),
    ...(excerpt.allOf ?? []),
    excerpt.items,
    excerpt.additionalProperties,
  ];
  return (
    hasOnly(excerpt, "partial", "properties", "required", "prefixItems", "items", "additionalProperties", "allOf") &&
    !excerpt.required?.size &&
    excerpt.default === undefined &&
    ((!excerpt.partial && members.every((member) => !member)) ||
      members.every((member) => !member || (isShallow(member) && checksNothing(member))))
  );
}

/** An excerpt ends where its need does, but a whole schema may recur. */
function isShallow(schema: Schema): boolean {
  return schema.annotations === undefined || hasOnly(schema);
}

/** An object that has a required key is true whatever its defaults. */
function countedDefaults(own: Alternative, need: Need): (readonly [string, Value])[] {
  const mayBeEmpty = (): boolean =>
    !own.some(({ required = [] }) => [...required].some((key) => requiresKey(own, key)));
  if (!need.isCounted && !(need.isTested && mayBeEmpty())) return [];
  return own.flatMap(defaultsIn).toReversed();
}

const defaultsIn = /* @__PURE__ */ memoized((schema: Schema) =>
  [...(schema.properties ?? [])].flatMap(([key, member]) =>
    member.default === undefined ? [] : [[key, member.default] as const],
  ),
);

/** Whether conforming a value could add to it. */
export const holdsDefaults = /* @__PURE__ */ memoized((schema: Schema) =>
  [...reachableSchemas(schema)].some((part) => defaultsIn(part).length > 0),
);
