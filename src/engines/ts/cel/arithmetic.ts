import { DIVISION_STEPS, MEMBER_STEPS } from "../../../../assembly/shared/steps.ts";
import type { Arithmetic, Site } from "../../../ir/nodes.ts";
import { isNumeric, isWhole, isZero } from "../../../value/number.ts";
import type { Numeric } from "../../../value/value.ts";
import * as exact from "../arithmetic.ts";
import { Registers } from "../registers.ts";
import type { State } from "../state.ts";
import { payForList } from "../text.ts";
import { type CelNumber, decimalOf, isNumber, makeInt, makeUint, overflow } from "./numbers.ts";
import { chargeScan, concatenate } from "./strings.ts";
import { makeDuration, makeTimestamp } from "./time.ts";
import {
  Bytes,
  CelError,
  type CelList,
  type CelValue,
  Count,
  Double,
  Int,
  isList,
  type ValueOrError,
} from "./values.ts";

const ON_DOUBLES: Readonly<Record<Arithmetic, (left: number, right: number) => number>> = {
  add: (left, right) => left + right,
  subtract: (left, right) => left - right,
  multiply: (left, right) => left * right,
  divide: (left, right) => left / right,
  remainder: (left, right) => left % right,
};

const ON_WHOLES: Readonly<Record<Arithmetic, (left: bigint, right: bigint) => bigint>> = {
  add: (left, right) => left + right,
  subtract: (left, right) => left - right,
  multiply: (left, right) => left * right,
  divide: (left, right) => left / right,
  remainder: (left, right) => left % right,
};

const LEAST_INT = -0x8000_0000_0000_0000n;

/** Nothing if the operator does not take these operands. */
export function calculate(
  state: State,
  name: Arithmetic,
  left: CelValue,
  right: CelValue,
  site: Site,
): ValueOrError | undefined {
  if (isNumber(left) && isNumber(right)) return onNumbers(state, name, left, right, site);
  if (left instanceof Count && right instanceof Count) return onTimes(name, left, right, site);
  if (name !== "add") return undefined;
  if (typeof left === "string" && typeof right === "string") return concatenate(state, left, right, site);
  if (isList(left) && isList(right)) return joinLists(state, left, right, site);
  return left instanceof Bytes && right instanceof Bytes ? joinBytes(state, left.value, right.value, site) : undefined;
}

function onNumbers(
  state: State,
  name: Arithmetic,
  left: CelNumber,
  right: CelNumber,
  site: Site,
): ValueOrError | undefined {
  if (left instanceof Int && right instanceof Int) return onInts(name, left.value, right.value, site);
  if (left instanceof Double && right instanceof Double) {
    return name === "remainder" ? undefined : new Double(ON_DOUBLES[name](left.value, right.value));
  }
  if (left instanceof Count && right instanceof Count) return onWholes(name, left.value, right.value, makeUint, site);
  const hasUint = left instanceof Count || right instanceof Count;
  if (hasUint && !isNumeric(left) && !isNumeric(right)) return undefined;
  const [one, other] = [decimalOf(left), decimalOf(right)];
  if (one === undefined || other === undefined) return new CelError(site, { why: "notFinite" });
  return onDecimals(state, name, one, other, site);
}

/** No operation on it can call back into a program, so one serves them all. */
let registers: Registers | undefined;

function onDecimals(state: State, name: Arithmetic, left: Numeric, right: Numeric, site: Site): ValueOrError {
  if (name === "remainder" && !(isWhole(left) && isWhole(right))) return new CelError(site, { why: "notWhole" });
  if ((name === "divide" || name === "remainder") && isZero(right))
    return new CelError(site, { why: "divisionByZero" });
  registers ??= new Registers(3, []);
  registers.set(0, left);
  registers.set(1, right);
  const isSum = name === "add" || name === "subtract";
  const isShort = isSum ? registers.add(2, 0, 1, name === "add" ? 1 : -1) : registers[name](2, 0, 1);
  if (!isShort) {
    // Unlike the steps of a formula, each of these turns its long result back into digits.
    state.spend(DIVISION_STEPS, site);
    registers.setOther(2, exact.calculate(state, name, registers.operand(0), registers.operand(1), site));
  }
  const result = registers.value(2);
  registers.forget();
  return result;
}

function onInts(name: Arithmetic, left: number | bigint, right: number | bigint, site: Site): ValueOrError {
  if (typeof left === "number" && typeof right === "number") {
    // If the result is a safe integer, this arithmetic on doubles is exact, and no bigint is needed.
    const result = Math.trunc(ON_DOUBLES[name](left, right));
    if (Number.isSafeInteger(result)) return new Int(result + 0);
  }
  return onWholes(name, BigInt(left), BigInt(right), makeInt, site);
}

function onWholes(
  name: Arithmetic,
  left: bigint,
  right: bigint,
  make: (value: bigint, site: Site) => ValueOrError,
  site: Site,
): ValueOrError {
  if (right === 0n && (name === "divide" || name === "remainder")) return new CelError(site, { why: "divisionByZero" });
  if (name === "remainder" && left === LEAST_INT && right === -1n) return overflow(site);
  return make(ON_WHOLES[name](left, right), site);
}

function onTimes(name: Arithmetic, left: Count, right: Count, site: Site): ValueOrError | undefined {
  if (name !== "add" && name !== "subtract") return undefined;
  const result = ON_WHOLES[name](left.value, right.value);
  if (right.typeName === "duration" && left.typeName !== "uint") {
    return left.typeName === "timestamp" ? makeTimestamp(result, site) : makeDuration(result, site);
  }
  if (right.typeName !== "timestamp") return undefined;
  if (name === "add") return left.typeName === "duration" ? makeTimestamp(result, site) : undefined;
  return left.typeName === "timestamp" ? makeDuration(result, site) : undefined;
}

function joinLists(state: State, left: CelList, right: CelList, site: Site): CelList {
  payForList(state, left.length + right.length, MEMBER_STEPS, site);
  return left.concat(right);
}

function joinBytes(state: State, left: Uint8Array, right: Uint8Array, site: Site): Bytes {
  const length = left.length + right.length;
  if (length > state.limits.outputLength) state.fail({ why: "limit", limit: "outputLength" }, site);
  chargeScan(state, length, site);
  const joined = new Uint8Array(length);
  joined.set(left);
  joined.set(right, left.length);
  return new Bytes(joined);
}

export function negate(state: State, value: CelValue, site: Site): ValueOrError | undefined {
  if (value instanceof Double) return new Double(-value.value);
  if (value instanceof Int) return onInts("subtract", 0, value.value, site);
  return isNumeric(value) ? onDecimals(state, "subtract", 0, value, site) : undefined;
}
