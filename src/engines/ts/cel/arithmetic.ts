import { MEMBER_STEPS } from "../../../../assembly/shared/steps.ts";
import type { Arithmetic, Site } from "../../../ir/nodes.ts";
import type { State } from "../state.ts";
import {
  type CelNumber,
  doubleOf,
  fitsInt,
  isNumber,
  makeDouble,
  makeInt,
  makeUint,
  overflow,
  wholeOf,
} from "./numbers.ts";
import { chargeScan, concatenate } from "./strings.ts";
import { makeDuration, makeTimestamp } from "./time.ts";
import { Bytes, CelError, type CelList, type CelValue, Count, isList, type Outcome, typeNameOf } from "./values.ts";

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
): Outcome | undefined {
  if (isNumber(left) && isNumber(right)) return onNumbers(name, left, right, site);
  if (left instanceof Count && right instanceof Count) return onTimes(name, left, right, site);
  if (name !== "add") return undefined;
  if (typeof left === "string" && typeof right === "string") return concatenate(state, left, right, site);
  if (isList(left) && isList(right)) return joinLists(state, left, right, site);
  return left instanceof Bytes && right instanceof Bytes ? joinBytes(state, left.value, right.value, site) : undefined;
}

function onNumbers(name: Arithmetic, left: CelNumber, right: CelNumber, site: Site): Outcome | undefined {
  if (isOversizedInt(left) || isOversizedInt(right)) return overflow(site);
  const type = typeNameOf(left);
  if (type !== typeNameOf(right)) return undefined;
  if (type === "double") {
    return name === "remainder" ? undefined : makeDouble(ON_DOUBLES[name](doubleOf(left), doubleOf(right)));
  }
  if (isSmall(left) && isSmall(right)) {
    // A double holds every step of this exactly whenever it holds the result, and no bigint is made.
    const result = Math.trunc(ON_DOUBLES[name](left, right));
    if (isSmall(result)) return result + 0;
  }
  return onWholes(name, wholeOf(left), wholeOf(right), type === "uint" ? makeUint : makeInt, site);
}

function isOversizedInt(number: CelNumber): boolean {
  return !isSmall(number) && typeNameOf(number) === "int" && !fitsInt(wholeOf(number));
}

function isSmall(number: CelValue): number is number {
  return Number.isSafeInteger(number);
}

function onWholes(
  name: Arithmetic,
  left: bigint | undefined,
  right: bigint | undefined,
  make: (value: bigint, site: Site) => Outcome,
  site: Site,
): Outcome {
  if (left === undefined || right === undefined) return overflow(site);
  if (right === 0n && (name === "divide" || name === "remainder")) return new CelError(site, { why: "divisionByZero" });
  if (name === "remainder" && left === LEAST_INT && right === -1n) return overflow(site);
  return make(ON_WHOLES[name](left, right), site);
}

function onTimes(name: Arithmetic, left: Count, right: Count, site: Site): Outcome | undefined {
  switch (`${left.typeName} ${name} ${right.typeName}`) {
    case "timestamp add duration":
    case "duration add timestamp":
    case "timestamp subtract duration":
      return makeTimestamp(ON_WHOLES[name](left.value, right.value), site);
    case "duration add duration":
    case "duration subtract duration":
    case "timestamp subtract timestamp":
      return makeDuration(ON_WHOLES[name](left.value, right.value), site);
    default:
      return undefined;
  }
}

/** An element and its comma. */
const LEAST_ELEMENT_BYTES = 2;

function joinLists(state: State, left: CelList, right: CelList, site: Site): CelList {
  const length = left.length + right.length;
  if (length * LEAST_ELEMENT_BYTES > state.limits.outputLength)
    state.fail({ why: "limit", limit: "outputLength" }, site);
  state.spend(length * MEMBER_STEPS, site);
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

export function negate(value: CelValue, site: Site): Outcome | undefined {
  if (!isNumber(value) || value instanceof Count) return undefined;
  return typeNameOf(value) === "double" ? makeDouble(-doubleOf(value)) : onNumbers("subtract", 0, value, site);
}
