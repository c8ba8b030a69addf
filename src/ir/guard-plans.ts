// Decides how each step of a path is checked. The decisions depend only on the schema and on what is needed of the
// value, so they are kept, and all programs of an environment share them.

import type { Budget } from "../source/budget.ts";
import {
  type Alternative,
  allowsNothing,
  alternativesOfAll,
  defaultOfKey,
  requiresKey,
} from "../types/alternatives.ts";
import { Excerpts, holdsDefaults, ofKind, schemasAt, unsupportedIn, withDefault } from "../types/excerpts.ts";
import { ANY_MEMBER, type Need, Needs, NO_USES, type Selector } from "../types/need.ts";
import type { Schema, Unsupported } from "../types/schema.ts";
import { hasOnly } from "../types/schema-graph.ts";
import type { Guard } from "./nodes.ts";

export interface GuardPlan {
  /** Checks the member as it is read. */
  readonly guard?: Guard;
  /** Where branches disagree, or no one guard fits all members: checks the container first, for this read alone. */
  readonly containerGuard?: Guard;
  /** The schemas of the member, if every branch gives it the same. */
  readonly schemas?: readonly Schema[];
  /** All that is read below has been checked too. */
  readonly covers: boolean;
  readonly unsupported?: Unsupported;
}

/** Rules that come and go may read ever new keys of a map, so the plans are dropped when there are this many. */
const MAX_PLANS = 8192;

const plannersBySchema = /* @__PURE__ */ new WeakMap<Schema, Planner>();

export function plannerFor(schema: Schema, budget: Budget): Planner {
  const known = plannersBySchema.get(schema);
  const planner = known && known.size < MAX_PLANS ? known : new Planner(budget);
  plannersBySchema.set(schema, planner);
  planner.excerpts.budget = budget;
  return planner;
}

export class Planner {
  readonly needs = new Needs();
  readonly excerpts: Excerpts;
  readonly #plans = new Map<string, GuardPlan>();
  readonly #guards = new Map<string, Guard>();

  constructor(budget: Budget) {
    this.excerpts = new Excerpts(budget);
  }

  get size(): number {
    return this.#plans.size + this.needs.size;
  }

  /** For the context itself, whose kind is checked before a program starts. */
  context(schema: Schema, need: Need): GuardPlan {
    const key = `context ${need.id}`;
    let plan = this.#plans.get(key);
    if (!plan) {
      plan = this.#value([schema], need, false, undefined);
      if (!plan.covers) plan = { ...plan, guard: undefined };
      this.#plans.set(key, plan);
    }
    return plan;
  }

  /** For a step from a value that keeps `parent`. A loop can guard the elements of a list, but not an object's values. */
  step(parent: readonly Schema[], step: Selector, need: Need, isLoop: boolean): GuardPlan {
    const key = `${this.excerpts.keyOf(parent)} ${need.id} ${isLoop} ${JSON.stringify(step)}`;
    const plan = this.#plans.get(key) ?? this.#step(parent, step, need, isLoop);
    this.#plans.set(key, plan);
    return plan;
  }

  /** The schemas of a member that needs no check, if every branch declares it alike. */
  declared(parent: readonly Schema[], step: Selector): readonly Schema[] | undefined {
    const key = `${this.excerpts.keyOf(parent)} ${JSON.stringify(step)}`;
    const plan = this.#plans.get(key) ?? { covers: true, schemas: this.#declared(parent, step) };
    this.#plans.set(key, plan);
    return plan.schemas;
  }

  #declared(parent: readonly Schema[], step: Selector): readonly Schema[] | undefined {
    const kind = typeof step === "string" ? "object" : "array";
    const alternatives = ofKind(alternativesOfAll(parent), kind);
    this.excerpts.budget.spend(alternatives.length);
    if (step === ANY_MEMBER || (kind === "array" && alternatives.flat().some((schema) => schema.prefixItems)))
      return undefined;
    const lists = alternatives.map((one) => schemasAt(one, kind, step));
    return new Set(lists.map((list) => this.excerpts.keyOf(list))).size === 1 && lists[0].length > 0
      ? lists[0]
      : undefined;
  }

  #step(parent: readonly Schema[], step: Selector, need: Need, isLoop: boolean): GuardPlan {
    const excerpt = this.excerpts.ofMembers(parent, this.needs.of(NO_USES, new Map([[step, need]])));
    const isOfObject = typeof step === "string" || excerpt.additionalProperties !== undefined;
    const isOneMember = typeof step === "string" || typeof step === "number";
    const isPlain = isOneMember
      ? hasOnly(excerpt, "partial", "properties", "required", "prefixItems", "items")
      : hasOnly(excerpt, "items") || (hasOnly(excerpt, "additionalProperties") && !isLoop);
    if (!isPlain) return { containerGuard: this.#guard(excerpt, false, true), covers: true };
    const kind = isOfObject ? "object" : "array";
    const alternatives = ofKind(alternativesOfAll(parent), kind);
    const declares = (one: Alternative): boolean => {
      const schemas = schemasAt(one, kind, step);
      return schemas.length > 0 && !allowsNothing(schemas);
    };
    const own = alternatives.find(declares) ?? alternatives[0] ?? [];
    const schemas = schemasAt(own, kind, step);
    const given = !declares(own) && ((isOfObject && !isOneMember) || !need.handsOn) ? [] : schemas;
    if (typeof step !== "string") return this.#value(given, need, false, undefined);
    return this.#value(given, need, requiresKey(own, step), defaultOfKey(own, step));
  }

  #value(schemas: readonly Schema[], need: Need, required: boolean, byDefault: Schema["default"]): GuardPlan {
    const { excerpts } = this;
    const covers = excerpts.isWhole(schemas, need) || excerpts.countsDefaults(schemas, need);
    const schema = withDefault(covers ? excerpts.ofValue(schemas, need) : excerpts.outline(schemas, need), byDefault);
    const checksSomething = required || byDefault !== undefined || !hasOnly(schema);
    const guard = checksSomething ? this.#guard(excerpts.intern(schema), required, covers) : undefined;
    return { guard, schemas, covers, unsupported: unsupportedIn(schemas, need) };
  }

  #guard(schema: Schema, required: boolean, whole: boolean): Guard {
    const key = `${this.excerpts.keyOf([schema])} ${required} ${whole}`;
    const guard = this.#guards.get(key) ?? { schema, required, whole, fills: whole && holdsDefaults(schema) };
    this.#guards.set(key, guard);
    return guard;
  }
}
