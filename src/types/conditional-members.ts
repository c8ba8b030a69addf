// A program may read a key that only an `if`, a `then` or an `else` names, at any depth. `conditionalKeys` has those of
// the object itself. For those of its members, each member gets further schemas that name keys and check nothing.

import { memoized } from "../source/once.ts";
import { ANY_ELEMENT } from "./need.ts";
import type { Schema } from "./schema.ts";
import { hasBranches, inPlaceSchemas } from "./schema-graph.ts";

/** A key, or any element of a list. */
export type MemberStep = string | typeof ANY_ELEMENT;

/** The schema that each result of `namesOf` was made from. */
const originals = /* @__PURE__ */ new WeakMap<Schema, Schema>();

/** There is one for each schema, so a schema that recurs leads to no new ones. */
const namesOf = /* @__PURE__ */ memoized((schema: Schema): Schema => {
  const names = {
    conditionalKeys: new Set(schema.properties?.keys()),
    allOf: hasBranches(schema) ? inPlaceSchemas(schema).map((branch) => namesOf(branch)) : undefined,
  };
  originals.set(names, schema);
  return names;
});

function conditionalParts(schema: Schema): Iterable<Schema> {
  const original = originals.get(schema);
  if (original) return [original];
  const parts = new Set([schema.if, schema.ifTrue, schema.ifFalse].filter((part) => part !== undefined));
  for (const part of parts) for (const branch of inPlaceSchemas(part)) parts.add(branch);
  return parts;
}

const namesByMember = /* @__PURE__ */ memoized((schema: Schema) => {
  const found = new Map<MemberStep, Set<Schema>>();
  const add = (step: MemberStep, member: Schema | undefined): void => {
    if (!member || !(member.properties || member.items || hasBranches(member))) return;
    found.set(step, (found.get(step) ?? new Set<Schema>()).add(namesOf(member)));
  };
  for (const { properties = [], items } of conditionalParts(schema)) {
    for (const [key, member] of properties) add(key, member);
    add(ANY_ELEMENT, items);
  }
  return found;
});

/** The schemas that name the keys which the conditions of a container know in one of its members. */
export function conditionalNames(container: readonly Schema[], step: MemberStep): Schema[] {
  return container.flatMap((schema) => (schema.conditionalKeys ? [...(namesByMember(schema).get(step) ?? [])] : []));
}
