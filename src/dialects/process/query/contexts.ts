import { FACT_STEPS } from "../../../../assembly/shared/steps.ts";
import { type Fact, narrow } from "../../../languages/expr/facts.ts";
import type { Budget } from "../../../source/budget.ts";
import { LISTED_NAMES, listNames } from "../../../source/names.ts";
import {
  declaredType,
  type Field,
  fieldNames,
  isExactlyNull,
  isNullable,
  type Member,
  objectsOf,
  type Type,
} from "../../../types/type.ts";
import { cached } from "../../cached.ts";
import type { View } from "../check/scopes.ts";

const SPELT_OUT = ["outputs", "self"];

/** How far into a context a summary looks. */
export const SUMMARY_DEPTH = 2;

/** What a slot may read, as one object type, narrowed down to `depth` by what the routes to it have proved. */
export function contextOf({ context, facts }: View, budget: Budget, depth = Infinity): Type {
  const known = facts.all();
  const shown = known.filter(({ path }) => path.length <= depth);
  budget.spend(known.length + shown.length * FACT_STEPS);
  return refine(context(), shown, 0);
}

/** Each of the facts is about the path of this type, which is `depth` steps long, or about one below it. */
function refine(type: Type, facts: readonly Fact[], depth: number): Type {
  const below = new Map<string, Fact[]>();
  let narrowed = type;
  for (const fact of facts) {
    const step = fact.path.at(depth);
    if (step === undefined) narrowed = narrow(narrowed, fact);
    else if (typeof step === "string") cached(below, step, () => []).push(fact);
  }
  return below.size === 0
    ? narrowed
    : { members: narrowed.members.map((member) => refineFields(member, below, depth)) };
}

function refineFields(member: Member, facts: ReadonlyMap<string, readonly Fact[]>, depth: number): Member {
  if (member.kind !== "object") return member;
  const refined = new Map<string, Field>();
  for (const [key, own] of facts) {
    const field = member.fields.get(key);
    if (!field) continue;
    const isProved = own.some(({ path, is }) => path.length === depth + 1 && is !== "null");
    refined.set(key, { ...field, type: refine(field.type, own, depth + 1), required: field.required || isProved });
  }
  const { fields } = member;
  return { ...member, fields: { get: (key) => refined.get(key) ?? fields.get(key), keys: () => fields.keys() } };
}

/** The roots in one line: `input, config, outputs{a, b?}, last_error=null, self{previous?, result}`. */
export function summarizeContext(context: Type, budget: Budget): string {
  const roots = fieldNames(context).map((root) => {
    const type = declaredType(context, root);
    if (!type || !SPELT_OUT.includes(root)) return marked(context, root);
    const names = Array.from(objectsOf(type)[0].fields.keys());
    budget.spend(names.length);
    return `${root}{${listNames(names.map((key, at) => (at < LISTED_NAMES ? marked(type, key) : key)))}}`;
  });
  return roots.join(", ");
}

function marked(parent: Type, key: string): string {
  const type = declaredType(parent, key);
  if (type && isExactlyNull(type)) return `${key}=null`;
  const isOptional = parent.members.some((member) => member.kind === "object" && !member.fields.get(key)?.required);
  return isOptional || (type && isNullable(type)) ? `${key}?` : key;
}
