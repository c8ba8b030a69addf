import type { Site } from "../../../ir/nodes.ts";
import { Decimal } from "../../../value/decimal.ts";
import { canonical, isNumeric } from "../../../value/number.ts";
import type { Numeric, ValueObject } from "../../../value/value.ts";
import { roundLong } from "../arithmetic.ts";
import { calculate, negate } from "../cel/arithmetic.ts";
import { celFunction, celVariadic, elementsOf } from "../cel/calling.ts";
import { order } from "../cel/compare.ts";
import { type CelNumber, decimalOf, isNumber } from "../cel/numbers.ts";
import { measure } from "../cel/strings.ts";
import {
  Bytes,
  CelError,
  type CelList,
  CelMap,
  type CelValue,
  Count,
  Double,
  Int,
  isList,
  typeNameOf,
  type ValueOrError,
  wrongKind,
} from "../cel/values.ts";
import { settle } from "../registers.ts";
import { operandOf, roundBy } from "../rounding.ts";
import type { State } from "../state.ts";
import { Total } from "../total.ts";
import type { Implementation } from "./calling.ts";

export const celSize = celFunction((state, site, value: string | Bytes | CelList | CelMap | ValueObject) => {
  if (typeof value === "string") return new Int(measure(state, value, site));
  if (isList(value)) return new Int(value.length);
  if (value instanceof Bytes) return new Int(value.value.length);
  return new Int(value instanceof CelMap ? value.entries.size : state.keyCount(value));
});

export const celAbs = celFunction((state, site, number: CelNumber) => {
  if (number instanceof Count) return number;
  if (number instanceof Double) return new Double(Math.abs(number.value));
  if (number instanceof Int) return number.value < 0 ? (negate(state, number, site) ?? number) : number;
  if (typeof number === "number") return canonical(Math.abs(number));
  const { digits, exponent } = operandOf(state, site, number);
  return canonical(Decimal.ofDigits(false, digits, exponent));
});

function rounding(
  ofDouble: (double: number) => number,
  ofExact: (state: State, site: Site, number: Numeric) => ValueOrError,
): Implementation {
  return celFunction((state, site, number: Double | Numeric) =>
    number instanceof Double ? new Double(ofDouble(number.value)) : ofExact(state, site, number),
  );
}

function roundAway(double: number): number {
  return Math.sign(double) * Math.round(Math.abs(double));
}

export const celFloor = rounding(Math.floor, (state, site, number) => roundBy(state, site, number, 0, "floor"));
export const celCeil = rounding(Math.ceil, (state, site, number) => roundBy(state, site, number, 0, "ceil"));
export const celRound = rounding(roundAway, (state, site, number) =>
  typeof number === "number" ? canonical(roundAway(number)) : settle(roundLong(state, number, 0, site)),
);

/** The total of no elements is exact, so that what is computed from it keeps its fraction. */
export const celSum = celFunction((state, site, list: CelList) => {
  const terms = elementsOf(state, site, list);
  if (terms.every(isNumeric)) {
    const exact = new Total();
    for (const term of terms) exact.add(state, site, term);
    return exact.finish();
  }
  let total: ValueOrError = null;
  for (const term of terms) {
    if (!isNumber(term) && typeNameOf(term) !== "duration") return wrongKind(site, term);
    const next: ValueOrError | undefined = total === null ? term : calculate(state, "add", total, term, site);
    if (next === undefined || next instanceof CelError) return next ?? wrongKind(site, total, term);
    total = next;
  }
  return total;
});

/** The earliest of equal ones. It is exact if any candidate is, so that its kind does not depend on the data. */
function extremeOf(state: State, site: Site, candidates: CelList, sign: 1 | -1): ValueOrError {
  if (candidates.length === 0) return new CelError(site, { why: "emptyList" });
  let winner = candidates[0];
  for (const candidate of candidates) {
    const ordered = order(state, candidate, winner, site);
    if (ordered === undefined) return wrongKind(site, winner, candidate);
    if (Number.isNaN(ordered)) return new CelError(site, { why: "notFinite" });
    if (sign * ordered > 0) winner = candidate;
  }
  const exact = !isNumeric(winner) && isNumber(winner) && candidates.some(isNumeric) ? decimalOf(winner) : undefined;
  return exact === undefined ? winner : canonical(operandOf(state, site, exact));
}

export const celMin = celFunction((state, site, list: CelList) =>
  extremeOf(state, site, elementsOf(state, site, list), -1),
);
export const celMax = celFunction((state, site, list: CelList) =>
  extremeOf(state, site, elementsOf(state, site, list), 1),
);

function extremeNumber(sign: 1 | -1): Implementation {
  return celVariadic((state, site, given) => {
    const [first] = given;
    const candidates: readonly CelValue[] =
      given.length === 1 && isList(first) ? elementsOf(state, site, first) : given;
    const other = candidates.find((candidate) => !isNumber(candidate));
    return other === undefined ? extremeOf(state, site, candidates, sign) : wrongKind(site, other);
  });
}

export const celLeast = extremeNumber(-1);
export const celGreatest = extremeNumber(1);
