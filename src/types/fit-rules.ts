import type { Budget } from "../source/budget.ts";
import { compareNumbers, isMultipleOf } from "../value/number.ts";
import type { Numeric } from "../value/value.ts";
import { brokenRule } from "./rules.ts";
import type { Keyword } from "./schema.ts";
import type { Constraints } from "./type.ts";

const LOWER_COUNTS = ["minLength", "minItems", "minProperties"] as const;
const UPPER_COUNTS = ["maxLength", "maxItems", "maxProperties"] as const;

/** The first rule of `wanted` that does not follow from `given`. */
export function unmetRule(
  given: Constraints | undefined,
  wanted: Constraints | undefined,
  budget: Budget,
): Keyword | undefined {
  if (!wanted || given === wanted) return undefined;
  if (given?.enum)
    return given.enum.map((value) => brokenRule(wanted, value, budget)).find((keyword) => keyword !== undefined);
  if (wanted.enum) return "enum";
  return unmetBound(given ?? {}, wanted) ?? unmetOther(given ?? {}, wanted);
}

function unmetBound(given: Constraints, wanted: Constraints): Keyword | undefined {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum } = given;
  if (!implies(1, minimum, exclusiveMinimum, wanted.minimum, false)) return "minimum";
  if (!implies(1, minimum, exclusiveMinimum, wanted.exclusiveMinimum, true)) return "exclusiveMinimum";
  if (!implies(-1, maximum, exclusiveMaximum, wanted.maximum, false)) return "maximum";
  if (!implies(-1, maximum, exclusiveMaximum, wanted.exclusiveMaximum, true)) return "exclusiveMaximum";
  return (
    LOWER_COUNTS.find((keyword) => (given[keyword] ?? 0) < (wanted[keyword] ?? 0)) ??
    UPPER_COUNTS.find((keyword) => (given[keyword] ?? Infinity) > (wanted[keyword] ?? Infinity))
  );
}

/** `side` is 1 for lower bounds and -1 for upper ones. */
function implies(
  side: number,
  inclusive: Numeric | undefined,
  exclusive: Numeric | undefined,
  wanted: Numeric | undefined,
  isStrict: boolean,
): boolean {
  if (wanted === undefined) return true;
  const margin = (bound: Numeric | undefined): number =>
    bound === undefined ? -1 : side * compareNumbers(bound, wanted);
  return margin(exclusive) >= 0 || (isStrict ? margin(inclusive) > 0 : margin(inclusive) >= 0);
}

function unmetOther(given: Constraints, { multipleOf, pattern, uniqueItems }: Constraints): Keyword | undefined {
  if (multipleOf !== undefined && !(given.multipleOf !== undefined && isMultipleOf(given.multipleOf, multipleOf)))
    return "multipleOf";
  if (pattern && pattern.source !== given.pattern?.source) return "pattern";
  return uniqueItems && !given.uniqueItems ? "uniqueItems" : undefined;
}
