// A number that is declared an integer prints as one, though it came as `12.0` or `1.2e1`.

import { LONGEST_RESPELT } from "../../assembly/shared/layout.ts";
import { FIRST_WITH_EXPONENT } from "../value/decimal.ts";
import { canonical, toDecimal } from "../value/number.ts";
import { NumberText } from "../value/number-text.ts";
import type { Numeric, Value } from "../value/value.ts";
import type { Schema } from "./schema.ts";

/** Whether it would print with a point or an exponent even if it is whole. */
export function isLooselySpelt(value: Value): value is Numeric {
  if (typeof value === "number") return Math.abs(value) >= FIRST_WITH_EXPONENT;
  return value instanceof NumberText && /[.eE]/.test(value.text);
}

export function declaresInteger({ types }: Schema): boolean {
  return types?.includes("integer") === true && !types.includes("number");
}

export function respelt(whole: Numeric): Numeric {
  return toDecimal(whole).magnitude > LONGEST_RESPELT ? whole : canonical(whole);
}
