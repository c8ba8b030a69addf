import { keySteps, MEMBER_STEPS, textSteps } from "../../assembly/shared/steps.ts";
import type { Budget } from "../source/budget.ts";
import { DEFAULT_LIMITS } from "../source/limits.ts";
import { getOwn, isArray, isObject, keysOf, kindOf } from "./kind.ts";
import { compareNumbers, isNumeric } from "./number.ts";
import type { Value, ValueObject } from "./value.ts";
import { numberSteps, Trail } from "./walk.ts";

/** Numbers by value, and objects whatever the order of their keys. */
export function deepEqual(left: Value, right: Value, budget?: Budget): boolean {
  const trail = new Trail(budget?.limits ?? DEFAULT_LIMITS);
  try {
    return equal(left, right, trail, budget);
  } catch (error) {
    throw trail.explain(error);
  }
}

function equal(left: Value, right: Value, trail: Trail, budget?: Budget): boolean {
  budget?.spend(MEMBER_STEPS);
  if (typeof left === "string" && typeof right === "string") {
    budget?.spend(textSteps(Math.min(left.length, right.length)));
    return left === right;
  }
  if (isNumeric(left) && isNumeric(right)) {
    budget?.spend(numberSteps(left) + numberSteps(right));
    return compareNumbers(left, right) === 0;
  }
  if (isArray(left) && isArray(right)) return equalArrays(left, right, trail, budget);
  if (isObject(left) && isObject(right)) return equalObjects(left, right, trail, budget);
  if (kindOf(left) === undefined) throw trail.foreign(left);
  if (kindOf(right) === undefined) throw trail.foreign(right);
  return left === right;
}

function equalArrays(left: readonly Value[], right: readonly Value[], trail: Trail, budget?: Budget): boolean {
  let same = left.length === right.length;
  trail.enter(left);
  for (let at = 0; same && at < left.length; at++) same = equal(left[at] ?? null, right[at] ?? null, trail, budget);
  trail.leave();
  return same;
}

function equalObjects(left: ValueObject, right: ValueObject, trail: Trail, budget?: Budget): boolean {
  const keys = keysOf(left);
  const otherCount = keysOf(right).length;
  budget?.spend(keySteps(keys.length) + keySteps(otherCount));
  let same = keys.length === otherCount;
  trail.enter(left);
  for (let at = 0; same && at < keys.length; at++) {
    const other = getOwn(right, keys[at]);
    same = other !== undefined && equal(left[keys[at]] ?? null, other, trail, budget);
  }
  trail.leave();
  return same;
}
