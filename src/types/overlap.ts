// Whether no value of one type can be a value of another. `fit.ts` asks the opposite: whether all of them are.

import { MEMBER_STEPS } from "../../assembly/shared/steps.ts";
import type { Budget } from "../source/budget.ts";
import type { Path } from "../source/path.ts";
import { type Complaint, missingKey, undeclaredKey, unmetBy, wrongType } from "./fit-messages.ts";
import { brokenRule } from "./rules.ts";
import { typeNameOf } from "./shape-type.ts";
import {
  type ArrayMember,
  isEmpty,
  isPresent,
  isUnknown,
  type Member,
  type ObjectMember,
  type Type,
  UNKNOWN,
} from "./type.ts";

/** What keeps every value of a type out of another, and the path to that part. */
export interface Conflict extends Complaint {
  readonly path: Path;
}

/** It finds a conflict only where one is certain. */
export function conflictOf(source: Type, target: Type, budget: Budget): Conflict | undefined {
  return new ConflictFinder(budget).types(source, target);
}

class ConflictFinder {
  readonly #budget: Budget;
  /** Types may have cycles, so a pair that is met again is taken to overlap. */
  readonly #met = new Map<Member, Set<Member>>();

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  types(source: Type, target: Type): Conflict | undefined {
    if (isUnknown(source) || isUnknown(target) || isEmpty(source)) return undefined;
    let first: Conflict | undefined;
    for (const given of source.members) {
      this.#budget.spend(MEMBER_STEPS * target.members.length);
      for (const wanted of target.members.filter((member) => jsonKind(member) === jsonKind(given))) {
        const conflict = this.#members(given, wanted);
        if (!conflict) return undefined;
        first ??= conflict;
      }
    }
    return first ?? { path: [], ...wrongType(source, target) };
  }

  #members(given: Member, wanted: Member): Conflict | undefined {
    if (given.kind === "unknown" || wanted.kind === "unknown") return undefined;
    const met = this.#met.get(given) ?? new Set();
    if (met.has(wanted)) return undefined;
    if (given.kind === "array" || given.kind === "object") this.#met.set(given, met.add(wanted));
    if (given.kind === "object" && wanted.kind === "object") return this.#objects(given, wanted);
    if (given.kind === "array" && wanted.kind === "array") return this.#arrays(given, wanted);
    const values = given.rules?.enum;
    if (!values) return undefined;
    if (wanted.kind === "integer" && values.every((value) => typeNameOf(value) === "number")) {
      return { path: [], ...wrongType({ members: [given] }, { members: [wanted] }) };
    }
    const { rules = {} } = wanted;
    const [broken, ...others] = values.map((value) => brokenRule(rules, value, this.#budget));
    return broken && others.every(Boolean) ? { path: [], ...unmetBy(broken, rules, true) } : undefined;
  }

  #objects(given: ObjectMember, wanted: ObjectMember): Conflict | undefined {
    const declared = [...wanted.fields.keys()];
    const keys = [...given.fields.keys()];
    this.#budget.spend(declared.length + keys.length);
    for (const key of keys) {
      const field = given.fields.get(key);
      if (!field || !isPresent(field)) continue;
      this.#budget.spend(wanted.fields.stepsToFind?.(key) ?? 0);
      const type = wanted.fields.get(key)?.type ?? wanted.rest;
      if (!type && wanted.closed) return { path: [key], ...undeclaredKey(key, declared) };
      const conflict = type && this.types(field.type, type);
      if (conflict) return { ...conflict, path: [key, ...conflict.path] };
    }
    const needed = declared.filter(
      (key) => wanted.fields.get(key)?.required && wanted.fields.get(key)?.default === undefined,
    );
    const missing = given.closed
      ? [...needed, ...(wanted.alsoRequired ?? [])].find((key) => !given.fields.get(key))
      : undefined;
    const strays = keys.filter((key) => !wanted.fields.get(key));
    return missing === undefined ? undefined : { path: [], ...missingKey(missing, false, strays) };
  }

  /** Only the elements that are certain to exist count, since an empty list has none to be at fault. */
  #arrays(given: ArrayMember, wanted: ArrayMember): Conflict | undefined {
    const at = ({ prefix, items = UNKNOWN }: ArrayMember, index: number): Type => prefix?.[index] ?? items;
    const { minItems = 0, maxItems = Infinity } = given.rules ?? {};
    const { rules = {} } = wanted;
    if (maxItems < (rules.minItems ?? 0)) return { path: [], ...unmetBy("minItems", rules, true) };
    if (minItems > (rules.maxItems ?? Infinity)) return { path: [], ...unmetBy("maxItems", rules, true) };
    for (let index = 0; index < Math.min(minItems, (given.prefix?.length ?? 0) + 1); index++) {
      const conflict = this.types(at(given, index), at(wanted, index));
      if (conflict) return { ...conflict, path: [index, ...conflict.path] };
    }
    return undefined;
  }
}

function jsonKind({ kind }: Member): Member["kind"] {
  return kind === "integer" ? "number" : kind;
}
