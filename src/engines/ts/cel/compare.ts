import { keySteps, MEMBER_STEPS, textSteps } from "../../../../assembly/shared/steps.ts";
import type { Site } from "../../../ir/nodes.ts";
import { getOwn, isObject, keysOf, kindOf } from "../../../value/kind.ts";
import { compareText } from "../../../value/text.ts";
import type { ValueObject } from "../../../value/value.ts";
import { Trail } from "../../../value/walk.ts";
import type { State } from "../state.ts";
import { hasFraction, isNumber, orderNumbers, payForDigits, truncated } from "./numbers.ts";
import { chargeScan, chargeShorter } from "./strings.ts";
import {
  Boxed,
  Bytes,
  type CelList,
  CelMap,
  type CelValue,
  Count,
  isList,
  type MapKey,
  Optional,
  TypeValue,
} from "./values.ts";

/** Negative, zero or positive, or NaN beside a NaN. Nothing if the two have no order. */
export function order(state: State, left: CelValue, right: CelValue, site: Site): number | undefined {
  if (isNumber(left) && isNumber(right)) return orderNumbers(left, right);
  if (typeof left === "string" && typeof right === "string") {
    chargeShorter(state, left, right, site);
    // Ordering goes unit by unit, which is slower than a copy.
    state.spend(2 * textSteps(Math.min(left.length, right.length)), site);
    return compareText(left, right);
  }
  if (typeof left === "boolean" && typeof right === "boolean") return Number(left) - Number(right);
  if (left instanceof Bytes && right instanceof Bytes) return orderBytes(state, left.value, right.value, site);
  const areAlike = left instanceof Count && right instanceof Count && left.typeName === right.typeName;
  return areAlike ? Number(left.value > right.value) - Number(left.value < right.value) : undefined;
}

function orderBytes(state: State, left: Uint8Array, right: Uint8Array, site: Site): number {
  const shared = Math.min(left.length, right.length);
  chargeScan(state, shared, site);
  for (let at = 0; at < shared; at++) if (left[at] !== right[at]) return left[at] - right[at];
  return left.length - right.length;
}

/** Values of different kinds are unequal, except that numbers compare by value. */
export function equals(state: State, left: CelValue, right: CelValue, site: Site): boolean {
  if (left === null || right === null) return left === right;
  const ordered = order(state, left, right, site);
  if (ordered !== undefined) return ordered === 0;
  return new Comparison(state, site).run((comparison) => comparison.equal(left, right));
}

/** Nothing if `container` is neither a list nor a map. */
export function isIn(state: State, value: CelValue, container: CelValue, site: Site): boolean | undefined {
  if (isList(container)) {
    state.charge(container.length * state.costs.member, site);
    return new Comparison(state, site).run((comparison) => comparison.isInList(value, container));
  }
  if (typeof value === "string") state.spend(textSteps(value.length), site);
  return isMap(container) ? valueUnder(container, value) !== undefined : undefined;
}

function mapKeyOf(value: CelValue): MapKey | undefined {
  if (typeof value === "string" || typeof value === "boolean") return value;
  return isNumber(value) && !hasFraction(value) ? truncated(value) : undefined;
}

type AnyMap = CelMap | ValueObject;

export function isMap(value: CelValue): value is AnyMap {
  return value instanceof CelMap || isObject(value);
}

/** The value as it is stored, with no guard applied. */
export function valueUnder(map: AnyMap, key: CelValue): CelValue | undefined {
  if (!(map instanceof CelMap)) return typeof key === "string" ? getOwn(map, key) : undefined;
  const mapKey = mapKeyOf(key);
  return mapKey === undefined ? undefined : map.entries.get(mapKey)?.value;
}

/** One walk over containers, whose members nothing has checked yet. */
class Comparison {
  readonly #trail: Trail;
  readonly #state: State;
  readonly #site: Site;

  constructor(state: State, site: Site) {
    this.#state = state;
    this.#site = site;
    this.#trail = new Trail(state.limits);
  }

  run(walk: (comparison: Comparison) => boolean): boolean {
    try {
      return walk(this);
    } catch (error) {
      return this.#state.at(this.#site, () => {
        throw this.#trail.explain(error);
      });
    }
  }

  isInList(value: CelValue, list: CelList): boolean {
    for (const element of list) if (this.equal(value, element ?? null)) return true;
    return false;
  }

  equal(left: CelValue, right: CelValue): boolean {
    const [state, site] = [this.#state, this.#site];
    if (typeof left === "string" && typeof right === "string") {
      state.spend(MEMBER_STEPS + textSteps(Math.min(left.length, right.length)), site);
      return left === right;
    }
    state.spend(MEMBER_STEPS, site);
    this.#admit(left);
    this.#admit(right);
    if (isList(left) && isList(right)) return left.length === right.length && this.#equalLists(left, right);
    if (isMap(left) && isMap(right)) return this.#equalMaps(left, right);
    if (left instanceof Optional && right instanceof Optional) {
      const [one, other] = [left.value, right.value];
      return one === undefined || other === undefined ? one === other : this.equal(one, other);
    }
    if (left instanceof TypeValue && right instanceof TypeValue) return left.name === right.name;
    return left === null ? right === null : order(state, left, right, site) === 0;
  }

  #admit(value: CelValue): void {
    if (!(value instanceof Boxed) && kindOf(value) === undefined) throw this.#trail.foreign(value);
    payForDigits(this.#state, value, this.#site);
  }

  #equalLists(left: CelList, right: CelList): boolean {
    let same = true;
    this.#trail.enter(left);
    for (let at = 0; same && at < left.length; at++) same = this.equal(left[at] ?? null, right[at] ?? null);
    this.#trail.leave();
    return same;
  }

  #equalMaps(left: AnyMap, right: AnyMap): boolean {
    const keys = this.#keys(left);
    let same = keys.length === this.#keys(right).length;
    this.#trail.enter(left);
    for (let at = 0; same && at < keys.length; at++) {
      const other = valueUnder(right, keys[at]);
      same = other !== undefined && this.equal(valueUnder(left, keys[at]) ?? null, other);
    }
    this.#trail.leave();
    return same;
  }

  #keys(map: AnyMap): CelList {
    const keys = map instanceof CelMap ? map.sortedKeys : keysOf(map);
    this.#state.spend(keySteps(keys.length), this.#site);
    return keys;
  }
}
