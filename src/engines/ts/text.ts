// How values become text.

import { LEAST_ELEMENT_LENGTH } from "../../../assembly/shared/layout.ts";
import { textSteps } from "../../../assembly/shared/steps.ts";
import type { Site } from "../../ir/nodes.ts";
import { writeJson } from "../../value/json-writer.ts";
import { isArray, isObject } from "../../value/kind.ts";
import { isNumeric, isZero, numberText } from "../../value/number.ts";
import { exceedsBytes } from "../../value/text.ts";
import type { Value, ValueObject } from "../../value/value.ts";
import type { State } from "./state.ts";

/** Pays for a string that was just put together, and holds it to the size limit. */
export function builtText(state: State, text: string, site: Site): string {
  state.spend(textSteps(text.length), site);
  if (exceedsBytes(text, state.limits.outputLength)) state.fail({ why: "limit", limit: "outputLength" }, site);
  return text;
}

/** Pays for a list that is about to be built, and holds it to the size limit. */
export function payForList(state: State, count: number, stepsEach: number, site: Site): void {
  state.spend(count * stepsEach, site);
  const isTooLong = count * LEAST_ELEMENT_LENGTH > state.limits.outputLength;
  if (isTooLong) state.fail({ why: "limit", limit: "outputLength" }, site);
}

export function printScalar(state: State, value: Value, site: Site): string {
  if (typeof value === "string") return value;
  if (typeof value === "boolean") return String(value);
  return isNumeric(value) ? numberText(value) : state.wrongKind(site, value);
}

export function printAny(state: State, value: Value, site: Site): string {
  if (typeof value === "string") return value;
  return isArray(value) || isObject(value) ? sortedJsonText(state, value, site) : printScalar(state, value, site);
}

export function isTruthy(state: State, value: Value): boolean {
  if (typeof value !== "object" || value === null) return Boolean(value);
  if (isArray(value)) return value.length > 0;
  return isNumeric(value) ? !isZero(value) : state.keyCount(value) > 0;
}

export function sortedJsonText(state: State, value: Value, site: Site): string {
  const keysOf = (object: ValueObject): readonly string[] => state.sortedKeys(object);
  return state.at(site, () => writeJson(value, state.limits, { budget: state.budget, keysOf, htmlSafe: true }));
}
