// The operations that take a lambda.

import { CONTAINER_STEPS, keySteps, NUMBER_STEPS, sortSteps, textSteps } from "../../../../assembly/shared/steps.ts";
import type { Site } from "../../../ir/nodes.ts";
import { keepOrder, mayBeIndex, setOwn } from "../../../value/kind.ts";
import { isNumeric, toDecimal } from "../../../value/number.ts";
import { textOrderFor } from "../../../value/text.ts";
import type { Numeric, Value } from "../../../value/value.ts";
import { numberSteps } from "../../../value/walk.ts";
import type { State } from "../state.ts";
import { Total } from "../total.ts";
import { type CompiledLambda, withLambda } from "./calling.ts";
import { requireNumber, requireString } from "./kinds.ts";

export const map = withLambda((state, list, f) => {
  const results: Value[] = [];
  for (let at = 0; at < list.length; at++) results.push(f.call(state, list, at));
  return results;
});

function holds(state: State, list: readonly Value[], at: number, f: CompiledLambda): boolean {
  const verdict = f.call(state, list, at);
  return typeof verdict === "boolean" ? verdict : state.wrongKind(f.resultSite, verdict);
}

/** Stops at the first element with this verdict. */
function reaches(state: State, list: readonly Value[], f: CompiledLambda, verdict: boolean): boolean {
  for (let at = 0; at < list.length; at++) if (holds(state, list, at, f) === verdict) return true;
  return false;
}

export const filter = withLambda((state, list, f) => {
  const kept: Value[] = [];
  for (let at = 0; at < list.length; at++) if (holds(state, list, at, f)) kept.push(f.element(state));
  return kept;
});

export const any = withLambda((state, list, f) => reaches(state, list, f, true));
export const all = withLambda((state, list, f) => !reaches(state, list, f, false));
export const find = withLambda((state, list, f) => (reaches(state, list, f, true) ? f.element(state) : null));

export const sumBy = withLambda((state, list, f) => {
  const site = f.resultSite;
  const total = new Total();
  for (let at = 0; at < list.length; at++) {
    const value = f.call(state, list, at);
    state.spend(NUMBER_STEPS, site);
    total.add(state, site, requireNumber(state, site, value));
  }
  return total.finish();
});

export const sortBy = withLambda((state, list, f) => {
  const site = f.resultSite;
  const elements: Value[] = [];
  const keys: (Numeric | string)[] = [];
  for (let at = 0; at < list.length; at++) {
    const value = f.call(state, list, at);
    const key = isNumeric(value) ? value : requireString(state, site, value);
    if (at > 0 && (typeof key === "string") !== (typeof keys[0] === "string")) state.wrongKind(site, keys[0], key);
    state.spend(CONTAINER_STEPS, site);
    keys.push(key);
    elements.push(f.element(state));
  }
  state.spend(keySteps(keys.length), site);
  const compare = state.at(site, () => comparerOf(state, site, keys));
  return Array.from(keys.keys())
    .sort(compare)
    .map((at) => elements[at]);
});

/** Compares two positions by their keys, which are all of one kind. It pays for the whole sort. */
function comparerOf(state: State, site: Site, keys: readonly (Numeric | string)[]): (a: number, b: number) => number {
  if (keys.every((key) => typeof key === "number")) return (a, b) => keys[a] - keys[b];
  if (keys.every((key) => typeof key === "string")) {
    for (const key of keys) state.spend(sortSteps(key.length, keys.length), site);
    const order = textOrderFor(keys);
    return (a, b) => order(keys[a], keys[b]);
  }
  const decimals = (keys as readonly Numeric[]).map((key) => {
    state.spend(numberSteps(key), site);
    const decimal = toDecimal(key);
    state.spend(sortSteps(decimal.digits.length, keys.length), site);
    return decimal;
  });
  return (a, b) => decimals[a].compare(decimals[b]);
}

/** V8 hashes a longer string by its length alone, so looking one up may compare it with every other. */
const LONGEST_HASHED = 16_383;

export const groupBy = withLambda((state, list, f) => {
  const site = f.resultSite;
  const groups = new Map<string, Value[]>();
  let longKeys = 0;
  for (let at = 0; at < list.length; at++) {
    const key = requireString(state, site, f.call(state, list, at));
    const isLong = key.length > LONGEST_HASHED;
    state.spend(CONTAINER_STEPS + (2 + (isLong ? longKeys : 0)) * textSteps(key.length), site);
    if (at === 0) state.spend(keySteps(list.length), site);
    const group = groups.get(key);
    if (group) {
      group.push(f.element(state));
      continue;
    }
    state.spend(CONTAINER_STEPS, site);
    groups.set(key, [f.element(state)]);
    if (isLong) longKeys++;
  }
  const object: Record<string, Value> = {};
  for (const [key, group] of groups) setOwn(object, key, group);
  const keys = [...groups.keys()];
  if (keys.some(mayBeIndex)) keepOrder(object, keys);
  return object;
});
