import { keySteps, MEMBER_STEPS } from "../../assembly/shared/steps.ts";
import { getOwn, isArray, isObject, keepOrder, keysOf, kindOf, mayBeIndex, setOwn } from "../value/kind.ts";
import type { Value, ValueObject } from "../value/value.ts";
import { brokenLengthRule, hasType } from "./rules.ts";
import type { Schema } from "./schema.ts";
import { elementSchema, memberSchema } from "./schema-graph.ts";
import { type ConformOptions, Validator } from "./validate.ts";
import type { Violation } from "./violation.ts";

export type Conformed = { readonly value: Value; readonly violation?: undefined } | { readonly violation: Violation };

/** Validates a value as it was given, and then fills in its defaults. Parts that do not change are shared with it. */
export function conformValue(schema: Schema, value: Value, options: ConformOptions): Conformed {
  const validator = new Validator(options);
  try {
    const violation = validator.violationOf(schema, value);
    if (violation) return { violation };
    return { value: validator.mayChange ? new Filler(validator).fill([schema], value) : value };
  } catch (error) {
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

/** Builds the conformed form of a value that has passed. */
class Filler {
  readonly #options: ConformOptions;

  constructor(readonly validator: Validator) {
    this.#options = validator.options;
  }

  fill(schemas: readonly Schema[], value: Value): Value {
    if (schemas.length === 0) return value;
    if (isArray(value)) return this.#fillList(this.#matched(schemas, value), value);
    return isObject(value) ? this.#fillObject(this.#matched(schemas, value), value) : value;
  }

  /** The schemas that describe a value, in the order in which their defaults count: own, allOf, matched branch. */
  #matched(schemas: readonly Schema[], container: Value): Schema[] {
    const matched = new Set<Schema>();
    const add = (schema: Schema | undefined): void => {
      if (!schema || matched.has(schema)) return;
      matched.add(schema);
      schema.allOf?.forEach(add);
      for (const branches of [schema.anyOf, schema.oneOf]) add(branches && this.validator.matchOf(branches, container));
    };
    schemas.forEach(add);
    this.#options.budget.spend(matched.size * MEMBER_STEPS);
    return [...matched];
  }

  #fillList(schemas: readonly Schema[], list: readonly Value[]): Value {
    if (!schemas.some((schema) => schema.items || schema.prefixItems)) return list;
    this.#options.budget.spend(list.length * schemas.length);
    const filled: Value[] = [];
    for (let index = 0; index < list.length; index++) {
      filled.push(
        this.fill(
          schemas.flatMap((schema) => elementSchema(schema, index) ?? []),
          list[index],
        ),
      );
    }
    return filled.every((element, index) => element === list[index]) ? list : filled;
  }

  #fillObject(schemas: readonly Schema[], object: ValueObject): Value {
    if (!schemas.some((schema) => schema.types || schema.properties || schema.additionalProperties || schema.enum))
      return object;
    const keys = keysOf(object);
    this.#options.budget.spend(keySteps(keys.length) * schemas.length);
    const members = new Map<string, Value>();
    const undeclared = new Set<string>();
    for (const key of keys) {
      const declared = schemas.flatMap((schema) => memberSchema(schema, key) ?? []);
      if (declared.length === 0 && this.#drops(schemas, key)) continue;
      if (schemas.some((schema) => this.validator.memberOf(schema, object, key) === undefined)) continue;
      if (declared.length === 0 && this.#options.onUndeclared) undeclared.add(key);
      members.set(key, this.fill(declared, object[key] ?? null));
    }
    for (const schema of schemas) this.#addDefaults(schema, members);
    const isSame =
      members.size === keys.length && [...members].every(([key, member]) => member === getOwn(object, key));
    if (isSame && undeclared.size === 0) return object;
    const filled = objectFrom(members);
    if (undeclared.size > 0) this.#options.onUndeclared?.(filled, undeclared);
    return filled;
  }

  /** A key stays if the result would break the schema without it. */
  #drops(schemas: readonly Schema[], key: string): boolean {
    return this.#options.undeclared === "drop" && !schemas.some((schema) => schema.enum || schema.required?.has(key));
  }

  #addDefaults(schema: Schema, members: Map<string, Value>): void {
    this.#options.budget.spend(schema.properties?.size ?? 0);
    for (const [key, declared] of schema.properties ?? []) {
      const fallback = members.has(key) ? undefined : this.validator.defaultOf(declared);
      if (fallback === undefined) continue;
      // A default is conformed already, but its undeclared keys have yet to be made known.
      const noted = this.#options.onUndeclared && conformValue(declared, fallback, this.#options);
      members.set(key, noted && !noted.violation ? noted.value : fallback);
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
