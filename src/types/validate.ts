import { keySteps, MEMBER_STEPS } from "../../assembly/shared/steps.ts";
import type { Budget } from "../source/budget.ts";
import { getOwn, isArray, isObject, keysOf, kindOf } from "../value/kind.ts";
import type { Value, ValueObject } from "../value/value.ts";
import { Trail } from "../value/walk.ts";
import { brokenRule, hasType } from "./rules.ts";
import type { Keyword, Schema } from "./schema.ts";
import { elementSchema, hasBranches, memberSchema, soleBranch } from "./schema-graph.ts";
import type { Violation } from "./violation.ts";

export interface ConformOptions {
  readonly budget: Budget;
  /** What becomes of keys that no matched schema declares. They are kept unless this says otherwise. */
  readonly undeclared?: "keep" | "drop";
  /** Told of each object in the result that keeps such keys. That object is always a new one. */
  readonly onUndeclared?: (object: ValueObject, keys: ReadonlySet<string>) => void;
  /** A null under an optional property that does not take null counts as missing. */
  readonly omitNull?: boolean;
  /** Stands in for `schema.default` while a schema's defaults are still being worked out. */
  readonly defaultOf?: (schema: Schema) => Value | undefined;
}

/** A violation whose path is still being gathered, from the inside out. */
interface Found extends Omit<Violation, "path"> {
  readonly step?: string | number;
  readonly inner?: Found;
}

/** The verdicts on one value, so that branches which share a schema do not each walk it. */
type Verdicts = Map<Schema, Found | undefined>;

/** The branch of one union that each container matched, if any. */
type Matches = Map<Value, Schema | undefined>;

/** Judges a value as it was given, and notes what filling it in will need. */
export class Validator {
  readonly trail: Trail;
  /** False when the value is certain to be its own conformed form. */
  mayChange = false;
  readonly #budget: Budget;
  readonly #watchesKeys: boolean;
  #matches: Map<readonly Schema[], Matches> | undefined;

  constructor(readonly options: ConformOptions) {
    this.#budget = options.budget;
    this.#watchesKeys = options.undeclared === "drop" || options.onUndeclared !== undefined;
    this.trail = new Trail(options.budget.limits);
  }

  violationOf(schema: Schema, value: Value): Violation | undefined {
    const found = this.#check(schema, value);
    if (!found) return undefined;
    const path: (string | number)[] = [];
    for (let part: Found | undefined = found; part; part = part.inner)
      if (part.step !== undefined) path.push(part.step);
    return { path, keyword: found.keyword, schema: found.schema, found: found.found };
  }

  /** The branch that an array or object matched when it was judged. */
  matchOf(branches: readonly Schema[], container: Value): Schema | undefined {
    return soleBranch(branches) ?? this.#matches?.get(branches)?.get(container);
  }

  defaultOf(schema: Schema): Value | undefined {
    return this.options.defaultOf ? this.options.defaultOf(schema) : schema.default;
  }

  /** The member of an object, or undefined if it counts as missing. */
  memberOf(schema: Schema, object: ValueObject, key: string): Value | undefined {
    const member = getOwn(object, key);
    if (member !== null || !this.options.omitNull || schema.required?.has(key)) return member;
    const declared = schema.properties?.get(key);
    if (!declared || !this.#check(declared, null)) return member;
    this.mayChange = true;
    return undefined;
  }

  // Data may nest a thousand deep, so the methods that recurse call each other directly and keep their frames small.
  #check(schema: Schema, value: Value, verdicts?: Verdicts): Found | undefined {
    this.#budget.spend(MEMBER_STEPS);
    if (verdicts?.has(schema)) return verdicts.get(schema);
    let found = this.#checkOwn(schema, value);
    if (!found && isArray(value)) found = this.#checkElements(schema, value);
    else if (!found && isObject(value)) found = this.#checkMembers(schema, value);
    if (!found && schema.allOf) found = this.#checkAll(schema.allOf, value, verdicts);
    if (!found && schema.anyOf) found = this.#checkUnion(schema, "anyOf", value, verdicts);
    if (!found && schema.oneOf) found = this.#checkUnion(schema, "oneOf", value, verdicts);
    if (!found && schema.not && !this.#check(schema.not, value, verdicts)) found = breaking("not", schema, value);
    verdicts?.set(schema, found);
    return found;
  }

  #checkOwn(schema: Schema, value: Value): Found | undefined {
    const kind = kindOf(value);
    if (kind === undefined) throw this.trail.foreign(value);
    const keyword =
      schema.types && !hasType(schema.types, value, kind) ? "types" : brokenRule(schema, value, this.#budget);
    return keyword && breaking(keyword, schema, value);
  }

  #checkElements(schema: Schema, list: readonly Value[]): Found | undefined {
    let found: Found | undefined;
    this.trail.enter(list);
    for (let index = 0; index < list.length && !found; index++) {
      const element = elementSchema(schema, index);
      if (!element) break;
      found = under(index, this.#check(element, list[index] ?? null));
    }
    this.trail.leave();
    return found;
  }

  #checkMembers(schema: Schema, object: ValueObject): Found | undefined {
    let found = this.#checkPresence(schema, object);
    if (found || !(schema.properties || schema.additionalProperties || schema.propertyNames || this.#watchesKeys))
      return found;
    const keys = keysOf(object);
    this.#budget.spend(keySteps(keys.length));
    this.trail.enter(object);
    for (let at = 0; at < keys.length && !found; at++) {
      const key = keys[at];
      const declared = memberSchema(schema, key);
      const member = this.memberOf(schema, object, key);
      if (schema.propertyNames && this.#check(schema.propertyNames, key))
        found = breaking("propertyNames", schema, object);
      else if (!declared) this.mayChange ||= this.#watchesKeys;
      else if (member !== undefined) found = under(key, this.#check(declared, member));
    }
    this.trail.leave();
    return found;
  }

  #checkPresence(schema: Schema, object: ValueObject): Found | undefined {
    const { properties, required } = schema;
    this.#budget.spend((properties?.size ?? 0) + (required?.size ?? 0));
    for (const key of required ?? []) {
      if (getOwn(object, key) !== undefined) continue;
      const declared = properties?.get(key);
      if (!declared || this.defaultOf(declared) === undefined) return under(key, breaking("required", schema, object));
    }
    if (this.mayChange || !properties) return undefined;
    for (const [key, declared] of properties) {
      if (getOwn(object, key) === undefined && this.defaultOf(declared) !== undefined) this.mayChange = true;
    }
    return undefined;
  }

  #checkAll(branches: readonly Schema[], value: Value, known?: Verdicts): Found | undefined {
    const verdicts = known ?? verdictsFor(branches);
    let found: Found | undefined;
    for (let at = 0; at < branches.length && !found; at++) found = this.#check(branches[at], value, verdicts);
    return found;
  }

  #checkUnion(schema: Schema, keyword: "anyOf" | "oneOf", value: Value, known?: Verdicts): Found | undefined {
    const branches = schema[keyword] ?? [];
    // With only null beside it, a branch's own violation says more than that nothing matched.
    const sole = value === null ? undefined : soleBranch(branches);
    if (sole) return this.#check(sole, value, known);
    const matches = this.#matchesOf(branches, value);
    let match = matches?.get(value);
    if (!matches?.has(value)) {
      const verdicts = known ?? verdictsFor(branches);
      let count = 0;
      for (let at = 0; at < branches.length && count < (keyword === "anyOf" ? 1 : 2); at++) {
        if (!this.#check(branches[at], value, verdicts)) match = ++count === 1 ? branches[at] : undefined;
      }
      matches?.set(value, match);
    }
    return match ? undefined : breaking(keyword, schema, value);
  }

  /** Remembered for filling, and because each branch of a recursive union would otherwise judge the same children. */
  #matchesOf(branches: readonly Schema[], value: Value): Matches | undefined {
    this.#budget.spend(branches.length);
    if (!isArray(value) && !isObject(value)) return undefined;
    this.#matches ??= new Map();
    const matches: Matches = this.#matches.get(branches) ?? new Map();
    this.#matches.set(branches, matches);
    return matches;
  }
}

function verdictsFor(branches: readonly Schema[]): Verdicts | undefined {
  return branches.some(hasBranches) ? new Map() : undefined;
}

function breaking(keyword: Keyword, schema: Schema, value: Value): Found {
  return { keyword, schema, found: kindOf(value) ?? "null" };
}

function under(step: string | number, inner: Found | undefined): Found | undefined {
  return inner && { keyword: inner.keyword, schema: inner.schema, found: inner.found, step, inner };
}
