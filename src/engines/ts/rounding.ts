// The ways to round that a formula lacks. They work on a number's digits, to any number of places.

import { digitSteps } from "../../../assembly/shared/steps.ts";
import type { Site } from "../../ir/nodes.ts";
import { Decimal } from "../../value/decimal.ts";
import { canonical, toDecimal, withinNumberLimit } from "../../value/number.ts";
import type { Numeric } from "../../value/value.ts";
import { numberSteps } from "../../value/walk.ts";
import type { State } from "./state.ts";

export type Rounding = "floor" | "ceil" | "halfEven" | "halfAway";

/** A number that arithmetic may take, paid for. */
export function operandOf(state: State, site: Site, number: Numeric): Decimal {
  state.spend(numberSteps(number), site);
  return withinNumberLimit(number) ? toDecimal(number) : state.fail({ why: "numberTooLong" }, site);
}

export function roundBy(state: State, site: Site, number: Numeric, places: number, rounding: Rounding): Numeric {
  if (typeof number === "number" && (rounding === "floor" || rounding === "ceil"))
    return canonical(Math[rounding](number));
  const decimal = operandOf(state, site, number);
  if (decimal.exponent >= -places) return canonical(decimal);
  const { digits, negative, magnitude } = decimal;
  state.spend(digitSteps(digits.length), site);
  const kept = magnitude + places;
  const toward = BigInt(digits.slice(0, Math.max(0, kept)));
  // What is dropped has no trailing zero, so as text it compares with "5" as it does with a half.
  const dropped = kept < 0 ? "0" : digits.slice(kept);
  const isNearerAway = dropped > "5" || (dropped === "5" && (rounding === "halfAway" || toward % 2n === 1n));
  const goesAway = rounding.startsWith("half") ? isNearerAway : negative === (rounding === "floor");
  return canonical(Decimal.ofDigits(negative, String(goesAway ? toward + 1n : toward), -places));
}
