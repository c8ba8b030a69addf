// Numbers within a formula. They stay in a form that is quick to compute with, and only the last becomes a value.

import type { Site } from "../../ir/nodes.ts";
import { canonical, isNumeric, toDecimal, withinNumberLimit } from "../../value/number.ts";
import { NumberText } from "../../value/number-text.ts";
import type { Numeric, Value } from "../../value/value.ts";
import { numberSteps } from "../../value/walk.ts";
import { LongDecimal } from "./long-decimal.ts";
import { doubleOfShort, shortOfDouble } from "./short-decimal.ts";
import type { State } from "./state.ts";

/** A `number` is the count of a short decimal, whose places go beside it. Any other value stands for itself. */
export type Operand = Value | LongDecimal;
export type NumberOperand = Numeric | LongDecimal;

/** A number with fewer digits and zeros than this is plainly within the number limit. */
const SAFE_LENGTH = 1000;

/** Leaves the places of a count in `last`. It never fails: the operation that takes the operand does. */
export function operandOf(value: Value): Operand {
  const double = typeof value === "number" ? value : plainDouble(value);
  if (double === undefined) return value;
  const count = shortOfDouble(double);
  return Number.isNaN(count) ? toDecimal(double) : count;
}

/** A double with the same value, as for `19.90`, if that is quick to tell. */
function plainDouble(value: Value): number | undefined {
  if (value instanceof NumberText) return value.shortDouble;
  if (!isNumeric(value) || numberSteps(value) > 0 || !withinNumberLimit(value)) return undefined;
  const plain = canonical(value);
  return typeof plain === "number" ? plain : undefined;
}

export function settle(operand: Operand, places: number): Value {
  if (typeof operand !== "number") return operand instanceof LongDecimal ? canonical(operand.toDecimal()) : operand;
  const double = doubleOfShort(operand, places);
  return Number.isNaN(double) ? LongDecimal.ofCount(operand, -places).toDecimal() : double;
}

export function isNumber(operand: Operand): operand is NumberOperand {
  return typeof operand === "number" || operand instanceof LongDecimal || isNumeric(operand);
}

export function widen(state: State, number: NumberOperand, places: number, site: Site): LongDecimal {
  if (typeof number === "number") return LongDecimal.ofCount(number, -places);
  if (number instanceof LongDecimal) return number;
  state.spend(numberSteps(number), site);
  if (!withinNumberLimit(number)) state.fail({ why: "numberTooLong" }, site);
  return LongDecimal.ofDecimal(toDecimal(number));
}

export function limited(state: State, result: LongDecimal, site: Site): LongDecimal {
  const isWithinLimit = result.digits + Math.abs(result.exponent) <= SAFE_LENGTH || result.toDecimal().withinLimit;
  return isWithinLimit ? result : state.fail({ why: "numberTooLong" }, site);
}
