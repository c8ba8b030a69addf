import { COSTLY_STEPS, keySteps, MEMBER_STEPS } from "../../assembly/shared/steps.ts";
import type { Budget } from "../source/budget.ts";
import { getOwn, isArray, isObject, keysOf, kindOf } from "../value/kind.ts";
import type { Value, ValueObject } from "../value/value.ts";
import { Trail } from "../value/walk.ts";
import { patternSteps } from "./pattern.ts";
import { brokenRule, hasType } from "./rules.ts";
import type { Case, Keyword, Schema } from "./schema.ts";
import { elementSchema, hasBranches, listsKeys, memberSchemas } from "./schema-graph.ts";
import { declaresInteger, isLooselySpelt } from "./spelling.ts";
import { branchTests } from "./tags.ts";
import type { Violation } from "./violation.ts";

export interface ConformOptions {
  readonly budget: Budget;
  /** What becomes of keys that no matched schema declares. They are kept unless this says otherwise. */
  readonly undeclared?: "keep" | "drop";
  /** Told of each object in the result that keeps such keys, unless it is open. That object is always a new one. */
  readonly onUndeclared?: (object: ValueObject, keys: ReadonlySet<string>) => void;
  /** A null under an optional property that does not take null counts as missing. */
  readonly omitNull?: boolean;
  /** Stands in for `schema.default` while a schema's defaults are still being worked out. */
  readonly defaultOf?: (schema: Schema) => Value | undefined;
}

/** A violation whose path is still being gathered, from the inside out. */
interface PartialViolation extends Omit<Violation, "path"> {
  readonly step?: string | number;
  readonly inner?: PartialViolation;
}

/** Thrown for a value that needs an unsupported keyword, since no union or `not` may take that for a verdict. */
export class Uncheckable {
  constructor(readonly violation: Violation) {}
}

/** Null stands for a value that passed. */
type Verdicts = Map<Schema, Map<Value, PartialViolation | null>>;

/** Judges a value as it was given, and notes whether filling it in could change it. */
export class Validator {
  readonly trail: Trail;
  /** False when the value is certain to be its own conformed form. */
  mayChange = false;
  /** Whether a number that is declared an integer is spelt with a point or an exponent. */
  hasLooseInteger = false;
  readonly #budget: Budget;
  readonly #watchesKeys: boolean;
  /** While this is set, no default stands in for a required key. */
  #asWritten = false;
  /** Costly verdicts, without and with `#asWritten`. Branches that share a schema would else take exponential time. */
  readonly #verdicts: [Verdicts?, Verdicts?] = [undefined, undefined];

  constructor(readonly options: ConformOptions) {
    this.#budget = options.budget;
    this.#watchesKeys = options.undeclared === "drop" || options.onUndeclared !== undefined;
    this.trail = new Trail(options.budget.limits);
  }

  violationOf(schema: Schema, value: Value): Violation | undefined {
    const found = this.#check(schema, value);
    if (!found) return undefined;
    const path: (string | number)[] = [];
    for (let part: PartialViolation | undefined = found; part; part = part.inner)
      if (part.step !== undefined) path.push(part.step);
    return { path, keyword: found.keyword, schema: found.schema, found: found.found };
  }

  /** Whether a value keeps a schema as written: the question that a branch, a condition and `not` ask. */
  matches(schema: Schema, value: Value): boolean {
    const outer = this.#asWritten;
    this.#asWritten = true;
    const found = this.#check(schema, value);
    this.#asWritten = outer;
    return !found;
  }

  /** The first so many branches that a value matches. Defaults stand in only if none matches without them. */
  matchedBranches(branches: readonly Schema[], value: Value, enough: number): Schema[] {
    const matched: Schema[] = [];
    for (const branch of branches) if (matched.length < enough && this.matches(branch, value)) matched.push(branch);
    if (matched.length > 0 || this.#asWritten) return matched;
    for (const branch of branches) if (matched.length < enough && !this.#check(branch, value)) matched.push(branch);
    return matched;
  }

  casesLeft(choice: NonNullable<Schema["choice"]>, value: Value): Case[] {
    for (const cases of choice) {
      const left = cases.filter(({ test }) => this.matches(test, value));
      if (left.length > 0) return left;
    }
    return [];
  }

  keeps(schema: Schema, value: Value): boolean {
    return !this.#check(schema, value);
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
  #check(schema: Schema, value: Value): PartialViolation | undefined {
    const steps = this.#budget.steps;
    this.#budget.spend(MEMBER_STEPS);
    const known = this.#verdicts[Number(this.#asWritten)]?.get(schema)?.get(value);
    if (known !== undefined) return known ?? undefined;
    let found = this.#checkOwn(schema, value);
    if (!found && isArray(value)) found = this.#checkElements(schema, value);
    else if (!found && isObject(value)) found = this.#checkMembers(schema, value);
    if (!found && hasBranches(schema)) found = this.#checkBranches(schema, value);
    if (!found && (schema.unevaluatedItems || schema.unevaluatedProperties))
      found = this.#checkUnevaluated(schema, value);
    if (steps - this.#budget.steps >= COSTLY_STEPS) this.#remember(schema, value, found);
    return found;
  }

  #remember(schema: Schema, value: Value, found: PartialViolation | undefined): void {
    const verdicts: Verdicts = this.#verdicts[Number(this.#asWritten)] ?? new Map();
    this.#verdicts[Number(this.#asWritten)] = verdicts;
    verdicts.set(schema, (verdicts.get(schema) ?? new Map()).set(value, found ?? null));
  }

  #checkOwn(schema: Schema, value: Value): PartialViolation | undefined {
    const kind = kindOf(value);
    if (kind === undefined) throw this.trail.foreign(value);
    if (schema.types && !hasType(schema.types, value, kind)) return breaking("types", schema, value);
    if (kind === "number" && isLooselySpelt(value) && declaresInteger(schema)) this.hasLooseInteger = true;
    if (schema.unsupported && (schema.unsupported.kind ?? kind) === kind)
      throw new Uncheckable({ path: [], keyword: "unsupported", schema, found: kind });
    const keyword = brokenRule(schema, value, this.#budget);
    return keyword && breaking(keyword, schema, value);
  }

  #checkElements(schema: Schema, list: readonly Value[]): PartialViolation | undefined {
    let found: PartialViolation | undefined;
    this.trail.enter(list);
    for (let index = 0; index < list.length && !found; index++) {
      const element = elementSchema(schema, index);
      if (!element) break;
      found = under(index, this.#check(element, list[index] ?? null));
    }
    if (!found && schema.contains) found = this.#checkContains(schema, schema.contains, list);
    this.trail.leave();
    return found;
  }

  #checkContains(schema: Schema, wanted: Schema, list: readonly Value[]): PartialViolation | undefined {
    const { minContains = 1, maxContains = Infinity } = schema;
    let count = 0;
    for (const element of list) if (this.matches(wanted, element ?? null)) count++;
    return count < minContains || count > maxContains ? breaking("contains", schema, list) : undefined;
  }

  #checkMembers(schema: Schema, object: ValueObject): PartialViolation | undefined {
    let found = this.#checkRequired(schema, object);
    let declared = 0;
    this.trail.enter(object);
    for (const [key, property] of schema.properties ?? []) {
      if (found) break;
      const member = this.memberOf(schema, object, key);
      if (member === undefined) this.mayChange ||= this.defaultOf(property) !== undefined;
      else {
        declared++;
        found = under(key, this.#check(property, member));
      }
    }
    const walksKeys = schema.patternProperties || schema.additionalProperties || schema.propertyNames;
    if (!found && walksKeys) found = this.#checkEachKey(schema, object);
    this.trail.leave();
    if (this.#watchesKeys && !this.mayChange && !schema.additionalProperties) this.#watchKeys(schema, object, declared);
    return found;
  }

  #watchKeys(schema: Schema, object: ValueObject, declared: number): void {
    if (this.options.undeclared !== "drop" && !listsKeys(schema)) return;
    const count = keysOf(object).length;
    this.#budget.spend(keySteps(count));
    this.mayChange = count > declared;
  }

  #checkRequired(schema: Schema, object: ValueObject): PartialViolation | undefined {
    const { properties, required } = schema;
    this.#budget.spend((properties?.size ?? 0) + (required?.size ?? 0));
    for (const key of required ?? []) {
      if (getOwn(object, key) !== undefined) continue;
      const declared = this.#asWritten ? undefined : properties?.get(key);
      if (!declared || this.defaultOf(declared) === undefined) return under(key, breaking("required", schema, object));
    }
    return undefined;
  }

  #checkEachKey(schema: Schema, object: ValueObject): PartialViolation | undefined {
    const { properties, patternProperties, additionalProperties, propertyNames } = schema;
    const keys = keysOf(object);
    this.#budget.spend(keySteps(keys.length));
    for (const key of keys) {
      if (propertyNames && !this.matches(propertyNames, key)) return breaking("propertyNames", schema, object);
      let isDeclared = properties?.has(key);
      for (const [pattern, member] of patternProperties ?? []) {
        this.#budget.spend(patternSteps(pattern, key));
        if (!pattern.test(key)) continue;
        isDeclared = true;
        const found = this.#check(member, object[key] ?? null);
        if (found) return under(key, found);
      }
      const found = !isDeclared && additionalProperties && this.#check(additionalProperties, object[key] ?? null);
      if (found) return under(key, found);
    }
    return undefined;
  }

  #checkBranches(schema: Schema, value: Value): PartialViolation | undefined {
    let found: PartialViolation | undefined;
    for (const part of schema.allOf ?? []) found ??= this.#check(part, value);
    if (schema.anyOf) found ??= this.#checkUnion(schema, "anyOf", value);
    if (schema.oneOf) found ??= this.#checkUnion(schema, "oneOf", value);
    if (found) return found;
    if (schema.not && this.matches(schema.not, value)) return breaking("not", schema, value);
    const chosen = schema.if && (this.matches(schema.if, value) ? schema.ifTrue : schema.ifFalse);
    if (chosen) return this.#check(chosen, value);
    return schema.choice && (isArray(value) || isObject(value)) ? this.#checkChoice(schema.choice, value) : undefined;
  }

  #checkUnion(schema: Schema, keyword: "anyOf" | "oneOf", value: Value): PartialViolation | undefined {
    const branches = schema[keyword] ?? [];
    const enough = keyword === "anyOf" ? 1 : 2;
    const outer = this.#asWritten;
    let count = 0;
    this.#asWritten = true;
    for (let at = 0; at < branches.length && count < enough; at++) if (!this.#check(branches[at], value)) count++;
    this.#asWritten = outer;
    // A later branch may declare keys that the first does not.
    if (count === 1 && this.options.onUndeclared && keyword === "anyOf" && typeof value === "object")
      this.mayChange = true;
    if (count === 1) return undefined;
    return count > 1 || outer ? breaking(keyword, schema, value) : this.#checkMeantBranches(schema, keyword, value);
  }

  /** Tries again with defaults standing in. If kinds and tags point to one branch, its violation says the most. */
  #checkMeantBranches(schema: Schema, keyword: "anyOf" | "oneOf", value: Value): PartialViolation | undefined {
    const branches = schema[keyword] ?? [];
    const { tests, anyBranch } = branchTests(branches);
    let found: PartialViolation | undefined;
    let meant = 0;
    let count = 0;
    for (let at = 0; at < branches.length; at++) {
      if (this.#check(tests[at], value)) continue;
      meant++;
      found = this.#check(branches[at], value);
      if (!found && (++count > 1 || keyword === "anyOf")) break;
    }
    if (count === 1) return undefined;
    if (meant === 0) found = this.#check(anyBranch, value);
    return (meant <= 1 && found) || breaking(keyword, schema, value);
  }

  #checkChoice(choice: NonNullable<Schema["choice"]>, value: Value): PartialViolation | undefined {
    const left = this.casesLeft(choice, value);
    // The cases that are not tried here may declare keys.
    if (left.length > 1) this.mayChange ||= this.#watchesKeys;
    let first: PartialViolation | undefined;
    for (const { schema } of left) {
      const found = this.#check(schema, value);
      if (!found) return undefined;
      first ??= found;
    }
    return first;
  }

  #checkUnevaluated(schema: Schema, value: Value): PartialViolation | undefined {
    const rest = isArray(value) ? schema.unevaluatedItems : isObject(value) && schema.unevaluatedProperties;
    if (!rest || !(isArray(value) || isObject(value))) return undefined;
    let found: PartialViolation | undefined;
    const members = this.unevaluatedMembers(schema, value);
    this.trail.enter(value);
    for (const [step, member] of members) found ??= under(step, this.#check(rest, member));
    this.trail.leave();
    return found;
  }

  /** The members that neither a schema nor any of its branches that match says anything about. */
  unevaluatedMembers(schema: Schema, container: ValueObject | readonly Value[]): [string | number, Value][] {
    let members: [string | number, Value][] = isArray(container)
      ? Array.from(container, (element, index) => [index, element ?? null])
      : keysOf(container).map((key) => [key, container[key] ?? null]);
    const parts = new Set([schema]);
    for (const part of parts) {
      if (part !== schema && (isArray(container) ? part.unevaluatedItems : part.unevaluatedProperties)) return [];
      this.#budget.spend(MEMBER_STEPS + keySteps(members.length));
      members = members.filter(([step, member]) => !this.#evaluates(part, step, member));
      const unions = [part.anyOf, part.oneOf].flatMap((union) =>
        union ? this.matchedBranches(union, container, Infinity) : [],
      );
      const conditional = part.if && this.matches(part.if, container) ? [part.if, part.ifTrue] : [part.ifFalse];
      for (const next of [part.allOf ?? [], unions, conditional].flat()) if (next) parts.add(next);
    }
    return members;
  }

  #evaluates(schema: Schema, step: string | number, member: Value): boolean {
    if (typeof step === "string") return memberSchemas(schema, step, this.#budget).length > 0;
    return (
      elementSchema(schema, step) !== undefined ||
      (schema.contains !== undefined && this.matches(schema.contains, member))
    );
  }
}

function breaking(keyword: Keyword, schema: Schema, value: Value): PartialViolation {
  return { keyword, schema, found: kindOf(value) ?? "null" };
}

function under(step: string | number, inner: PartialViolation | undefined): PartialViolation | undefined {
  return inner && { keyword: inner.keyword, schema: inner.schema, found: inner.found, step, inner };
}
