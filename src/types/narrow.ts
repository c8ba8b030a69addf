// A test of a discriminating field selects the members of a union.

import { memoized } from "../source/once.ts";
import type { Value } from "../value/value.ts";
import { type Field, isOnly, isPresent, isUnknown, type Member, type Type } from "./type.ts";
import { includesValue, valueKey } from "./value-key.ts";

/**
 * The members of `type` that are left once its field `key` is known to be among `values`, or to be none of them. The
 * values are scalars other than null. It is `type` itself if the test selects nothing, or would leave nothing.
 */
export function narrowByTag(type: Type, key: string, values: readonly Value[], isAmong: boolean): Type {
  if (type.members.length < 2) return type;
  // The same selection gives the same type, so what is worked out below it serves the next program too.
  const known = selectionsOf(type);
  const test = `${isAmong} ${valueKey([key, ...values])}`;
  const selected = known.get(test) ?? select(type, key, values, isAmong);
  if (known.size < MAX_SELECTIONS) known.set(test, selected);
  return selected;
}

const selectionsOf = /* @__PURE__ */ memoized((_union: Type) => new Map<string, Type>());
const MAX_SELECTIONS = 256;

function select(type: Type, key: string, values: readonly Value[], isAmong: boolean): Type {
  const fields = type.members.map((member) => (member.kind === "object" ? member.fields.get(key) : undefined));
  if (!fields.some((field) => field && valuesOf(field))) return type;
  const isLeft = (member: Member, at: number): boolean => {
    const field = fields[at];
    const allowed = field && valuesOf(field);
    if (!isAmong) return !(allowed && isPresent(field) && allowed.every((value) => includesValue(values, value)));
    if (allowed) return allowed.some((value) => includesValue(values, value));
    return field !== undefined || (member.kind === "object" && member.rest !== undefined);
  };
  const members = type.members.filter(isLeft);
  return members.length === 0 || members.length === type.members.length ? type : { members };
}

/** All that a field may hold, if its schema lists that. */
function valuesOf({ type }: Field): Value[] | undefined {
  if (isUnknown(type) || !isOnly(type, "null", "boolean", "integer", "number", "string")) return undefined;
  const lists = type.members.map((member) =>
    member.kind === "null" ? [null] : "rules" in member ? member.rules?.enum : undefined,
  );
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}
