import { MEMBER_STEPS } from "../../assembly/shared/steps.ts";
import type { Budget } from "../source/budget.ts";
import { getOwn, isArray, isObject, keysOf, kindOf } from "../value/kind.ts";
import type { Kind, Value, ValueObject } from "../value/value.ts";
import { Trail } from "../value/walk.ts";
import type { Breach } from "./breach.ts";
import { brokenRule, hasType } from "./rules.ts";
import type { Keyword, Schema } from "./schema.ts";
import { elementSchema, hasBranches, soleBranch } from "./schema-graph.ts";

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

/** A breach whose path is still being gathered, from the inside out. */
interface Found extends Omit<Breach, "path"> {
  readonly step?: string | number;
  readonly inner?: Found;
}

/** The verdicts on one value, so that branches which share a schema do not each walk it. */
type Verdicts = Map<Schema, Found | undefined>;

/** Judges a value as it was given, and notes what filling it in will need. */
export class Validator {
  readonly trail: Trail;
  /** False when the value is certain to be its own conformed form. */
  mayChange = false;
  readonly #budget: Budget;
  readonly #watchesKeys: boolean;
  #matches: Map<readonly Schema[], Map<Value, Schema>> | undefined;

  constructor(readonly options: ConformOptions) {
    this.#budget = options.budget;
    this.#watchesKeys = options.undeclared === "drop" || options.onUndeclared !== undefined;
    this.trail = new Trail(options.budget.limits);
  }

  breachOf(schema: Schema, value: Value): Breach | undefined {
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

  #check(schema: Schema, value: Value, verdicts?: Verdicts): Found | undefined {
    this.#budget.spend(MEMBER_STEPS);
    const kind = kindOf(value);
    if (kind === undefined) throw this.trail.foreign(value);
    const keyword =
      schema.types && !hasType(schema.types, value, kind) ? "types" : brokenRule(schema, value, this.#budget);
    if (keyword) return { keyword, schema, found: kind };
    let found: Found | undefined;
    if (isArray(value)) found = this.#checkElements(schema, value);
    else if (isObject(value)) found = this.#checkMembers(schema, value);
    return found ?? (hasBranches(schema) ? this.#checkBranches(schema, value, kind, verdicts) : undefined);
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
    this.#budget.spend(keys.length);
    this.trail.enter(object);
    for (let at = 0; at < keys.length && !found; at++) {
      const key = keys[at];
      const declared = schema.properties?.get(key) ?? schema.additionalProperties;
      const member = this.memberOf(schema, object, key);
      if (schema.propertyNames && this.#check(schema.propertyNames, key))
        found = breaking("propertyNames", schema, "object");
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
      if (!declared || this.defaultOf(declared) === undefined)
        return under(key, breaking("required", schema, "object"));
    }
    if (this.mayChange || !properties) return undefined;
    for (const [key, declared] of properties) {
      if (getOwn(object, key) === undefined && this.defaultOf(declared) !== undefined) this.mayChange = true;
    }
    return undefined;
  }

  #checkBranches(schema: Schema, value: Value, kind: Kind, known: Verdicts | undefined): Found | undefined {
    let verdicts = known;
    const check = (branch: Schema): Found | undefined => {
      if (!verdicts && !hasBranches(branch)) return this.#check(branch, value);
      verdicts ??= new Map();
      if (!verdicts.has(branch)) verdicts.set(branch, this.#check(branch, value, verdicts));
      return verdicts.get(branch);
    };
    for (const branch of schema.allOf ?? []) {
      const found = check(branch);
      if (found) return found;
    }
    for (const keyword of UNIONS) {
      const branches = schema[keyword];
      if (!branches) continue;
      // With only null beside it, a branch's own breach says more than that nothing matched.
      const sole = value === null ? undefined : soleBranch(branches);
      const found = sole
        ? check(sole)
        : this.#choose(branches, keyword, value, check)
          ? undefined
          : breaking(keyword, schema, kind);
      if (found) return found;
    }
    return schema.not && !check(schema.not) ? breaking("not", schema, kind) : undefined;
  }

  #choose(
    branches: readonly Schema[],
    keyword: Keyword,
    value: Value,
    check: (branch: Schema) => Found | undefined,
  ): boolean {
    let match: Schema | undefined;
    this.#budget.spend(branches.length);
    for (const branch of branches) {
      if (check(branch)) continue;
      if (match) return false;
      match = branch;
      if (keyword === "anyOf") break;
    }
    if (match && (isArray(value) || isObject(value))) {
      this.#matches ??= new Map();
      this.#matches.set(branches, (this.#matches.get(branches) ?? new Map()).set(value, match));
    }
    return match !== undefined;
  }
}

const UNIONS = ["anyOf", "oneOf"] as const;

function breaking(keyword: Keyword, schema: Schema, found: Kind): Found {
  return { keyword, schema, found };
}

function under(step: string | number, inner: Found | undefined): Found | undefined {
  return inner && { keyword: inner.keyword, schema: inner.schema, found: inner.found, step, inner };
}
