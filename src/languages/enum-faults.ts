import { ENUM_SUGGESTION_STEPS } from "../../assembly/shared/steps.ts";
import type { Budget } from "../source/budget.ts";
import type { Fault } from "../source/diagnostic.ts";
import { quote, suggestName } from "../source/names.ts";
import type { Span } from "../source/span.ts";
import { enumValues, type Type } from "../types/type.ts";
import { spanOf } from "./faults.ts";

/** A warning for each string, among the literals that a field is compared with, that its `enum` lacks. */
export function enumFaults(field: Type, literals: readonly { value: unknown; span: Span }[], budget: Budget): Fault[] {
  const allowed = literals.length > 0 && enumValues(field, "string")?.filter((value) => typeof value === "string");
  if (!allowed) return [];
  return literals.flatMap(({ value, span }): Fault[] => {
    if (typeof value !== "string") return [];
    budget.spend(allowed.length);
    if (allowed.includes(value)) return [];
    budget.spend(allowed.length * ENUM_SUGGESTION_STEPS);
    const message = `${quote(value)} is not one of the values that this field can have`;
    return [{ code: "enum_mismatch", span: spanOf(span), message, ...suggestName(value, allowed, "they are") }];
  });
}
