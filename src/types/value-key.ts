import { MEMBER_STEPS, textSteps } from "../../assembly/shared/steps.ts";
import type { Budget } from "../source/budget.ts";
import { DEFAULT_LIMITS } from "../source/limits.ts";
import { isArray, isObject, keysOf } from "../value/kind.ts";
import { isNumeric, toDecimal } from "../value/number.ts";
import type { Value } from "../value/value.ts";
import { Trail } from "../value/walk.ts";

/** A text that two values share exactly when they are equal, so that a set can find one among many. */
export function valueKey(value: Value, budget?: Budget): string {
  const trail = new Trail(budget?.limits ?? DEFAULT_LIMITS);
  const pieces: string[] = [];
  const write = (part: Value): void => {
    if (!isArray(part) && !isObject(part)) {
      const text = scalarKey(part, trail);
      budget?.spend(MEMBER_STEPS + textSteps(text.length));
      pieces.push(text);
      return;
    }
    budget?.spend(MEMBER_STEPS);
    trail.enter(part);
    pieces.push(isArray(part) ? "[" : "{");
    const members = isArray(part)
      ? part
      : keysOf(part)
          .sort()
          .flatMap((key) => [key, part[key]]);
    for (const member of members) write(member ?? null);
    pieces.push("]");
    trail.leave();
  };
  write(value);
  return pieces.join();
}

function scalarKey(value: Value, trail: Trail): string {
  if (typeof value === "string") return `"${value.length}:${value}`;
  if (value === null || typeof value === "boolean") return String(value);
  if (!isNumeric(value)) throw trail.foreign(value);
  const { negative, digits, exponent } = toDecimal(value);
  return `${negative ? "-" : ""}${digits}e${exponent}`;
}

const SHORT_LIST = 16;
const keysOfLists = /* @__PURE__ */ new WeakMap<readonly Value[], Set<string>>();

/** The list must not change afterwards. */
export function includesValue(list: readonly Value[], value: Value, budget?: Budget): boolean {
  if (typeof value === "string" && list.length <= SHORT_LIST) return list.includes(value);
  const keys = keysOfLists.get(list) ?? new Set(list.map((member) => valueKey(member)));
  keysOfLists.set(list, keys);
  return keys.has(valueKey(value, budget));
}

/** Each value once, where it first stands. */
export function distinctValues(list: readonly Value[]): Value[] {
  const seen = new Set<string>();
  const keyOf = (value: Value): string => (typeof value === "string" ? `=${value}` : valueKey(value));
  return list.length < 2 ? [...list] : list.filter((value) => seen.size < seen.add(keyOf(value)).size);
}

export function sharedValues(left: readonly Value[], right: readonly Value[]): Value[] {
  return left.filter((value) => includesValue(right, value));
}
