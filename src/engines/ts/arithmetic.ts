// The operations on whatever is not a short decimal, and every way in which arithmetic fails.

import { SHORT_DIGITS } from "../../../assembly/shared/layout.ts";
import { digitSteps, productSteps, textSteps } from "../../../assembly/shared/steps.ts";
import type { Arithmetic, Site } from "../../ir/nodes.ts";
import { canonical, isNumeric, isWhole, isZero, numberText, toDecimal, withinNumberLimit } from "../../value/number.ts";
import type { Numeric, Value } from "../../value/value.ts";
import { numberSteps } from "../../value/walk.ts";
import { LongDecimal, QUOTIENT_DIGITS } from "./long-decimal.ts";
import { type RegisterValue, settle } from "./registers.ts";
import type { State } from "./state.ts";
import { builtText } from "./text.ts";

type NumberOperand = Numeric | LongDecimal;

const MAX_ROUNDING_PLACES = 34;
/**
 * A sum or product of up to this many digits, such as a quotient times a price, costs no extra steps, as in the core.
 */
const EVERYDAY_DIGITS = 45;
/** A number with fewer digits and zeros than this is plainly within the number limit. */
const SAFE_LENGTH = 1000;

export function calculate(state: State, op: Arithmetic, a: RegisterValue, b: RegisterValue, site: Site): RegisterValue {
  if (op === "add" && typeof a === "string" && typeof b === "string") return builtText(state, a + b, site);
  if (!isNumber(a) || !isNumber(b)) return state.wrongKind(site, settle(a), settle(b));
  if (op === "remainder" && !(isWholeOperand(state, a, site) && isWholeOperand(state, b, site))) {
    state.fail({ why: "notWhole" }, site);
  }
  const dividesByZero = (op === "divide" || op === "remainder") && (b instanceof LongDecimal ? b.isZero : isZero(b));
  if (dividesByZero) state.fail({ why: "divisionByZero" }, site);
  const left = widen(state, a, site);
  const right = widen(state, b, site);
  state.spend(stepsOf(op, left, right), site);
  const isSum = op === "add" || op === "subtract";
  return limited(state, isSum ? left.add(op === "add" ? right : right.negate()) : left[op](right), site);
}

export function withSign(state: State, operand: RegisterValue, sign: 1 | -1, site: Site): LongDecimal {
  if (!isNumber(operand)) return state.wrongKind(site, operand);
  const long = widen(state, operand, site);
  return sign < 0 ? long.negate() : long;
}

export function roundLong(state: State, operand: RegisterValue, wanted: Value, site: Site): LongDecimal {
  if (!isNumber(operand) || !isNumeric(wanted)) return state.wrongKind(site, settle(operand), wanted);
  const places = placesOf(state, wanted, site);
  const long = widen(state, operand, site);
  if (long.digits > EVERYDAY_DIGITS) state.spend(digitSteps(long.digits), site);
  return limited(state, long.round(places), site);
}

export function placesOf(state: State, wanted: Numeric, site: Site): number {
  const places = typeof wanted === "number" ? wanted : state.at(site, () => canonical(wanted));
  return arePlaces(places) ? places : state.fail({ why: "badPlaces" }, site);
}

export function arePlaces(value: Value): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= MAX_ROUNDING_PLACES;
}

/** The number has been rounded to these places. */
export function fixedText(state: State, number: Numeric, wanted: Numeric, site: Site): string {
  const text = numberText(number);
  const places = Number(numberText(wanted));
  state.spend(textSteps(text.length + places), site);
  if (places === 0) return text;
  const point = text.indexOf(".");
  return point < 0 ? `${text}.${"0".repeat(places)}` : text.padEnd(point + 1 + places, "0");
}

function isNumber(operand: RegisterValue): operand is NumberOperand {
  return operand instanceof LongDecimal || isNumeric(operand);
}

function isWholeOperand(state: State, number: NumberOperand, site: Site): boolean {
  return number instanceof LongDecimal ? number.isWhole : state.at(site, () => isWhole(number));
}

function widen(state: State, number: NumberOperand, site: Site): LongDecimal {
  if (number instanceof LongDecimal) return number;
  state.spend(numberSteps(number), site);
  if (!withinNumberLimit(number)) state.fail({ why: "numberTooLong" }, site);
  const decimal = toDecimal(number);
  // `numberSteps` takes these as free, but turning them into limbs is slower than a sum.
  if (decimal.digits.length <= SHORT_DIGITS) state.spend(digitSteps(decimal.digits.length), site);
  return LongDecimal.ofDecimal(decimal);
}

function stepsOf(op: Arithmetic, left: LongDecimal, right: LongDecimal): number {
  if (op === "divide") return productSteps(QUOTIENT_DIGITS, right.digits) + digitSteps(QUOTIENT_DIGITS + right.digits);
  const digits = left.digits + right.digits + (op === "multiply" ? 0 : Math.abs(left.exponent - right.exponent));
  const size = op === "multiply" ? digits : spanOf(left, right);
  if (op === "remainder" ? digits <= SHORT_DIGITS : size <= EVERYDAY_DIGITS) return 0;
  return digitSteps(digits) + (op === "add" || op === "subtract" ? 0 : productSteps(left.digits, right.digits));
}

/** From the highest digit of either to the lowest. */
function spanOf(left: LongDecimal, right: LongDecimal): number {
  return Math.max(left.digits + left.exponent, right.digits + right.exponent) - Math.min(left.exponent, right.exponent);
}

function limited(state: State, result: LongDecimal, site: Site): LongDecimal {
  const isWithinLimit = result.digits + Math.abs(result.exponent) <= SAFE_LENGTH || result.toDecimal().withinLimit;
  return isWithinLimit ? result : state.fail({ why: "numberTooLong" }, site);
}
