import { keySteps, MEMBER_STEPS } from "../../assembly/shared/steps.ts";
import { getOwn, isArray, isObject, keepOrder, keysOf, kindOf, mayBeIndex, setOwn } from "../value/kind.ts";
import type { Container, Value, ValueObject } from "../value/value.ts";
import { brokenLengthRule, hasType } from "./rules.ts";
import type { Schema } from "./schema.ts";
import { elementSchema, listsKeys, memberSchemas } from "./schema-graph.ts";
import { declaresInteger, isLooselySpelt, respelt } from "./spelling.ts";
import { type ConformOptions, Uncheckable, Validator } from "./validate.ts";
import type { Violation } from "./violation.ts";

export type Conformed = { readonly value: Value; readonly violation?: undefined } | { readonly violation: Violation };

/** Validates a value as it was given, and then fills in its defaults. Parts that do not change are shared with it. */
export function conformValue(schema: Schema, value: Value, options: ConformOptions): Conformed {
  const validator = new Validator(options);
  try {
    const violation = validator.violationOf(schema, value);
    if (violation) return { violation };
    const changes = validator.mayChange || validator.hasLooseInteger;
    return { value: changes ? new Filler(validator).fill([{ schema, fills: true }], value) : value };
  } catch (error) {
    if (error instanceof Uncheckable) return { violation: error.violation };
    throw validator.trail.explain(error);
  }
}

/** Checks only the kind of a value, which must be JSON, and the length of a list. */
export function shallowViolation(schema: Schema, value: Value): Violation | undefined {
  const found = kindOf(value) ?? "object";
  if (schema.types && !hasType(schema.types, value, found)) return { path: [], keyword: "types", schema, found };
  const keyword = isArray(value) ? brokenLengthRule(schema, value) : undefined;
  return keyword && { path: [], keyword, schema, found };
}

/** A schema that a value keeps. Every one declares keys, but of a union's branches only the first gives defaults. */
interface Kept {
  readonly schema: Schema;
  readonly fills: boolean;
}

/** Builds the conformed form of a value that has passed. */
class Filler {
  readonly #options: ConformOptions;

  constructor(readonly validator: Validator) {
    this.#options = validator.options;
  }

  fill(schemas: readonly Kept[], value: Value): Value {
    if (schemas.length === 0) return value;
    if (this.validator.hasLooseInteger && isLooselySpelt(value)) {
      return this.#withBranches(schemas, value).some(({ schema }) => declaresInteger(schema)) ? respelt(value) : value;
    }
    if (isArray(value)) return this.#fillList(this.#withBranches(schemas, value), value);
    return isObject(value) ? this.#fillObject(this.#withBranches(schemas, value), value) : value;
  }

  /** The schemas that describe a value, in the order in which their defaults count: own, allOf, matched branch. */
  #withBranches(schemas: readonly Kept[], container: Value): Kept[] {
    const { validator } = this;
    const all: Kept[] = [];
    const seen = new Map<Schema, boolean>();
    const add = (schema: Schema | undefined, fills: boolean): void => {
      if (!schema || seen.get(schema) === true || seen.get(schema) === fills) return;
      seen.set(schema, fills);
      all.push({ schema, fills });
      for (const part of schema.allOf ?? []) add(part, fills);
      const anyOf =
        schema.anyOf && validator.matchedBranches(schema.anyOf, container, this.#options.onUndeclared ? Infinity : 1);
      for (const [at, branch] of anyOf?.entries() ?? []) add(branch, fills && at === 0);
      if (schema.oneOf) add(validator.matchedBranches(schema.oneOf, container, 1)[0], fills);
      if (schema.if) add(validator.matches(schema.if, container) ? schema.ifTrue : schema.ifFalse, fills);
      const left = schema.choice ? validator.casesLeft(schema.choice, container) : [];
      const agree = left.every(({ defaults }) => defaults === left[0].defaults);
      const kept = left.length > 1 ? left.filter((one) => validator.keeps(one.schema, container)) : left;
      for (const [at, one] of kept.entries()) add(one.schema, fills && agree && at === 0);
    };
    for (const { schema, fills } of schemas) add(schema, fills);
    this.#options.budget.spend(all.length * MEMBER_STEPS);
    return all;
  }

  /** Gives the schemas of each member of a container. */
  #below(schemas: readonly Kept[], container: Container): (step: string | number) => Kept[] {
    const { budget } = this.#options;
    const keyword = isArray(container) ? "unevaluatedItems" : "unevaluatedProperties";
    const unevaluated = schemas.map(
      ({ schema }) => schema[keyword] && new Map(this.validator.unevaluatedMembers(schema, container)),
    );
    return (step) =>
      schemas.flatMap(({ schema, fills }, at) => {
        const own = typeof step === "string" ? memberSchemas(schema, step, budget) : [elementSchema(schema, step)];
        return (unevaluated[at]?.has(step) ? [schema[keyword]] : own).flatMap((member) =>
          member ? { schema: member, fills } : [],
        );
      });
  }

  #fillList(schemas: readonly Kept[], list: readonly Value[]): Value {
    if (!schemas.some(({ schema }) => schema.items || schema.prefixItems || schema.unevaluatedItems)) return list;
    this.#options.budget.spend(list.length * schemas.length);
    const below = this.#below(schemas, list);
    const filled = list.slice();
    for (let index = 0; index < list.length; index++) {
      if (typeof list[index] === "object" || isLooselySpelt(list[index]))
        filled[index] = this.fill(below(index), list[index]);
    }
    return filled.every((element, index) => element === list[index]) ? list : filled;
  }

  #fillObject(schemas: readonly Kept[], object: ValueObject): Value {
    const { budget, onUndeclared } = this.#options;
    const keys = keysOf(object);
    budget.spend(keySteps(keys.length) * schemas.length);
    const below = this.#below(schemas, object);
    const notesKeys = onUndeclared !== undefined && schemas.some(({ schema }) => listsKeys(schema));
    const members = new Map<string, Value>();
    const undeclared = new Set<string>();
    for (const key of keys) {
      const declared = below(key);
      if (declared.length === 0 && this.#drops(schemas, key)) continue;
      if (schemas.some(({ schema }) => this.validator.memberOf(schema, object, key) === undefined)) continue;
      if (declared.length === 0 && notesKeys && !schemas.some(({ schema }) => schema.conditionalKeys?.has(key)))
        undeclared.add(key);
      members.set(key, this.fill(declared, object[key] ?? null));
    }
    for (const { schema, fills } of schemas) if (fills) this.#addDefaults(schema, members);
    const isSame =
      members.size === keys.length && [...members].every(([key, member]) => member === getOwn(object, key));
    if (isSame && undeclared.size === 0) return object;
    const filled = objectFrom(members);
    if (undeclared.size > 0) onUndeclared?.(filled, undeclared);
    return filled;
  }

  /** A key stays if nothing is known of its object, or if the result would break the schema without it. */
  #drops(schemas: readonly Kept[], key: string): boolean {
    return (
      this.#options.undeclared === "drop" &&
      schemas.some(({ schema }) => schema.types || schema.properties) &&
      !schemas.some(({ schema }) => schema.enum || schema.required?.has(key))
    );
  }

  #addDefaults(schema: Schema, members: Map<string, Value>): void {
    this.#options.budget.spend(schema.properties?.size ?? 0);
    for (const [key, declared] of schema.properties ?? []) {
      const value = members.has(key) ? undefined : this.validator.defaultOf(declared);
      if (value === undefined) continue;
      // A default is filled in already, but its undeclared keys have yet to be made known.
      members.set(key, this.#options.onUndeclared ? this.fill([{ schema: declared, fills: false }], value) : value);
    }
  }
}

function objectFrom(members: ReadonlyMap<string, Value>): ValueObject {
  const object: Record<string, Value> = {};
  for (const [key, member] of members) setOwn(object, key, member);
  const keys = [...members.keys()];
  if (keys.some(mayBeIndex)) keepOrder(object, keys);
  return object;
}
