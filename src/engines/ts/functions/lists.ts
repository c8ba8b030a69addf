// The operations on lists and objects that take no lambda.

import { MEMBER_STEPS, PART_STEPS, textSteps } from "../../../../assembly/shared/steps.ts";
import type { Site } from "../../../ir/nodes.ts";
import { isArray, isObject } from "../../../value/kind.ts";
import type { Value, ValueObject } from "../../../value/value.ts";
import { areEqual } from "../logic.ts";
import { wholeNumber } from "../navigation.ts";
import type { State } from "../state.ts";
import { codePoints, holdsText, sliceText } from "../strings.ts";
import { payForList } from "../text.ts";
import { strict } from "./calling.ts";
import { elementAt, requireList, requireString } from "./kinds.ts";

function countOf(state: State, site: Site, value: Value): number {
  if (isArray(value)) return value.length;
  const text = requireString(state, site, value);
  state.spend(textSteps(text.length), site);
  return codePoints(text);
}

export const lengthOf = strict((state, site, value) =>
  isObject(value) ? state.keyCount(value) : countOf(state, site, value),
);

export const reverse = strict((state, site, given) => {
  const list = requireList(state, site, given);
  payForList(state, list.length, MEMBER_STEPS, site);
  return list.toReversed();
});

export const flatten = strict((state, site, given) => {
  const outer = requireList(state, site, given);
  state.spend(outer.length * MEMBER_STEPS, site);
  const lists = Array.from(outer.keys(), (at) => requireList(state, site, elementAt(state, site, outer, at)));
  const count = lists.reduce((total, list) => total + list.length, 0);
  payForList(state, count, MEMBER_STEPS, site);
  // Not `flat`, which drops holes and is several times slower.
  const flat = new Array<Value>(count);
  let to = 0;
  for (const list of lists) for (let at = 0; at < list.length; at++) flat[to++] = list[at];
  return flat;
});

function sortedKeys(state: State, site: Site, object: Value): readonly string[] {
  const keys = isObject(object) ? state.sortedKeys(object) : state.wrongKind(site, object);
  payForList(state, keys.length, PART_STEPS, site);
  return keys;
}

export const keys = strict(sortedKeys);

export const values = strict((state, site, object) =>
  sortedKeys(state, site, object).map((key) => (object as ValueObject)[key] ?? null),
);

/** A negative bound counts from the end, and one outside is clamped. */
function positionOf(state: State, site: Site, bound: Value, count: number): number {
  const position = wholeNumber(state, bound, site);
  return position < 0 ? Math.max(position + count, 0) : Math.min(position, count);
}

export const slice = strict((state, site, value, from, to?: Value) => {
  const count = countOf(state, site, value);
  const start = positionOf(state, site, from, count);
  const end = to === undefined ? count : Math.max(start, positionOf(state, site, to, count));
  if (typeof value === "string") return sliceText(state, site, value, start, end);
  payForList(state, end - start, MEMBER_STEPS, site);
  return requireList(state, site, value).slice(start, end);
});

export const contains = strict((state, site, whole, wanted) => {
  if (typeof whole === "string") return holdsText(state, site, whole, requireString(state, site, wanted));
  const list = requireList(state, site, whole);
  if (isArray(wanted) || isObject(wanted)) return state.wrongKind(site, wanted);
  for (let at = 0; at < list.length; at++) {
    state.spend(MEMBER_STEPS, site);
    if (areEqual(state, elementAt(state, site, list, at), wanted, site)) return true;
  }
  return false;
});
