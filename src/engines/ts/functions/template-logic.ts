// The template functions that compare, test and cut values.

import { MEMBER_STEPS, scanSteps, textSteps } from "../../../../assembly/shared/steps.ts";
import type { Site } from "../../../ir/nodes.ts";
import { getOwn, isArray, isObject } from "../../../value/kind.ts";
import { isNumeric } from "../../../value/number.ts";
import type { Value } from "../../../value/value.ts";
import { areEqual } from "../logic.ts";
import { wholeNumber } from "../navigation.ts";
import type { State } from "../state.ts";
import { codePoints, sliceText } from "../strings.ts";
import { isTruthy } from "../text.ts";
import { type Implementation, shortCircuit, strict, variadic } from "./calling.ts";
import { requireString } from "./kinds.ts";

function areSame(state: State, site: Site, left: Value, right: Value): boolean {
  const isAlike = typeof left === typeof right && typeof left !== "object";
  const mayMeet = isAlike || left === null || right === null || (isNumeric(left) && isNumeric(right));
  return mayMeet ? areEqual(state, left, right, site) : state.wrongKind(site, left, right);
}

const equalsOne = strict(areSame);
const equalsSome = variadic((state, site, [first, ...others]) =>
  others.some((one) => areSame(state, site, first, one)),
);

export const equalsAny: Implementation = (call, compiler) =>
  (call.args.length === 2 ? equalsOne : equalsSome)(call, compiler);

export const differs = strict((state, site, left, right) => !areSame(state, site, left, right));

export const ifEmpty = shortCircuit((state, _site, value) => (isTruthy(state, value) ? undefined : value));
export const unlessEmpty = shortCircuit((state, _site, value) => (isTruthy(state, value) ? value : undefined));
export const isEmptyValue = strict((state, _site, value) => !isTruthy(state, value));

export const holdsKey = strict((state, site, object, given) => {
  if (!isObject(object)) return state.wrongKind(site, object);
  const key = requireString(state, site, given);
  state.spend(textSteps(key.length), site);
  return getOwn(object, key) !== undefined;
});

export const sliceWithin = variadic((state, site, [given, first = 0, end]) => {
  const whole = isArray(given) ? given : requireString(state, site, given);
  if (!isArray(whole)) state.spend(scanSteps(whole.length), site);
  const length = isArray(whole) ? whole.length : codePoints(whole);
  const from = wholeNumber(state, first, site);
  const to = end === undefined ? length : wholeNumber(state, end, site);
  if (from < 0 || from > to || to > length) return state.fail({ why: "badBounds" }, site);
  if (!isArray(whole)) return sliceText(state, site, whole, from, to);
  state.spend((to - from) * MEMBER_STEPS, site);
  return whole.slice(from, to);
});
