// The keywords that look at one value and at nothing below it.

import { textSteps } from "../../assembly/shared/steps.ts";
import type { Budget } from "../source/budget.ts";
import { isArray, isObject, keysOf } from "../value/kind.ts";
import { compareNumbers, isMultipleOf, isNumeric, isWhole } from "../value/number.ts";
import type { JsonKind, Numeric, Value } from "../value/value.ts";
import { numberSteps } from "../value/walk.ts";
import { patternSteps } from "./pattern.ts";
import type { Keyword, TypeName } from "./schema.ts";
import type { Constraints } from "./type.ts";
import { includesValue, valueKey } from "./value-key.ts";

export function hasType(types: readonly TypeName[], value: Value, kind: JsonKind): boolean {
  return types.includes(kind) || (types.includes("integer") && isNumeric(value) && isWhole(value));
}

/** The first rule that a value breaks. */
export function brokenRule(rules: Constraints, value: Value, budget: Budget): Keyword | undefined {
  if (rules.enum && !includesValue(rules.enum, value, budget)) return "enum";
  if (typeof value === "string") return brokenStringRule(rules, value, budget);
  if (isArray(value))
    return (
      brokenLengthRule(rules, value) ?? (rules.uniqueItems && hasRepeat(value, budget) ? "uniqueItems" : undefined)
    );
  if (isNumeric(value)) return brokenNumberRule(rules, value, budget);
  if ((rules.minProperties ?? rules.maxProperties) === undefined || !isObject(value)) return undefined;
  const count = keysOf(value).length;
  budget.spend(count);
  if (count < (rules.minProperties ?? 0)) return "minProperties";
  return count > (rules.maxProperties ?? count) ? "maxProperties" : undefined;
}

export function brokenLengthRule(
  { minItems = 0, maxItems = Infinity }: Constraints,
  list: readonly Value[],
): Keyword | undefined {
  if (list.length < minItems) return "minItems";
  return list.length > maxItems ? "maxItems" : undefined;
}

function hasRepeat(list: readonly Value[], budget: Budget): boolean {
  return new Set(list.map((element) => valueKey(element ?? null, budget))).size < list.length;
}

function brokenStringRule(
  { minLength, maxLength, pattern }: Constraints,
  text: string,
  budget: Budget,
): Keyword | undefined {
  if (minLength !== undefined || maxLength !== undefined) {
    budget.spend(textSteps(text.length));
    const length = countCodePoints(text);
    if (length < (minLength ?? 0)) return "minLength";
    if (length > (maxLength ?? length)) return "maxLength";
  }
  if (!pattern) return undefined;
  budget.spend(patternSteps(pattern, text));
  return pattern.test(text) ? undefined : "pattern";
}

function countCodePoints(text: string): number {
  let count = 0;
  for (let at = 0; at < text.length; count++) at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
  return count;
}

function brokenNumberRule(rules: Constraints, number: Numeric, budget: Budget): Keyword | undefined {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = rules;
  budget.spend(numberSteps(number));
  if (minimum !== undefined && compareNumbers(number, minimum) < 0) return "minimum";
  if (maximum !== undefined && compareNumbers(number, maximum) > 0) return "maximum";
  if (exclusiveMinimum !== undefined && compareNumbers(number, exclusiveMinimum) <= 0) return "exclusiveMinimum";
  if (exclusiveMaximum !== undefined && compareNumbers(number, exclusiveMaximum) >= 0) return "exclusiveMaximum";
  if (multipleOf === undefined) return undefined;
  budget.spend(numberSteps(multipleOf));
  return isMultipleOf(number, multipleOf) ? undefined : "multipleOf";
}
