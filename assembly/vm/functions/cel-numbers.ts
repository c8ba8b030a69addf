import { Arena, releaseArena } from "../../base/arena.ts";
import { Cell, NONE, newDouble, newInt } from "../../base/cell.ts";
import { roundDecimal } from "../../decimal/arithmetic.ts";
import { toDecimal } from "../../decimal/parse.ts";
import { Members, membersOf, newMembers } from "../../json/members.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Kind } from "../../shared/layout.ts";
import { Op, Order } from "../../shared/opcodes.ts";
import { Arguments } from "../arguments.ts";
import { elementsOf } from "../cel/calling.ts";
import { celOrder, NO_ORDER } from "../cel/compare.ts";
import { isError, newError, refuse } from "../cel/errors.ts";
import { arithmetic, celNegate, decimalOf, isFiniteNumber } from "../cel/numbers.ts";
import { measure } from "../cel/strings.ts";
import { plus } from "../exact.ts";
import { absolute, roundDown, roundUp, sum } from "./numbers.ts";

export function celSize(value: Cell): Cell {
  if (value.isContainer) return newInt(membersOf(value).count);
  return value.kind === Kind.String ? newInt(measure(value)) : refuse(value);
}

export function celAbs(number: Cell): Cell {
  if (number.kind === Kind.Double) return newDouble(abs(number.double));
  if (number.kind === Kind.Int) return number.integer < 0 ? celNegate(number) : number;
  return number.isExact ? absolute(number) : refuse(number);
}

export function celFloor(number: Cell): Cell {
  if (number.kind === Kind.Double) return newDouble(floor(number.double));
  return number.isExact ? roundDown(number) : refuse(number);
}

export function celCeil(number: Cell): Cell {
  if (number.kind === Kind.Double) return newDouble(ceil(number.double));
  return number.isExact ? roundUp(number) : refuse(number);
}

export function celRound(number: Cell): Cell {
  if (number.kind !== Kind.Double) return number.isExact ? roundDecimal(toDecimal(number), 0) : refuse(number);
  const whole = trunc(number.double);
  return newDouble(abs(number.double - whole) >= 0.5 ? whole + copysign<f64>(1, number.double) : whole);
}

/** The total of no elements is exact, so that what is computed from it keeps its fraction. */
export function celSum(list: Cell): Cell {
  if (list.kind !== Kind.Array) return refuse(list);
  const terms = elementsOf(list);
  let exact = 0;
  while (exact < terms.count && terms.at(exact).isExact) exact++;
  if (exact === terms.count) return sum(list);
  let total = NONE;
  for (let position = 0; position < terms.count; position++) {
    const term = terms.at(position);
    if (!term.isNumber && term.kind !== Kind.Duration) return refuse(term);
    total = total === NONE ? term : arithmetic(Op.CelAdd, total, term);
    if (isError(total)) break;
  }
  return total;
}

/** The earliest of equal ones. It is exact if any candidate is, so that its kind does not depend on the data. */
function extremeOf(candidates: Members, wanted: Order): Cell {
  if (candidates.count === 0) return newError(FailureCode.EmptyList);
  let winner = candidates.at(0);
  let hasExact = false;
  const mark = Arena.top;
  for (let position = 0; position < candidates.count; position++) {
    const candidate = candidates.at(position);
    const order = celOrder(candidate, winner);
    releaseArena(mark);
    if (order === NO_ORDER) return refuse(winner, candidate);
    if (order === Order.Unordered) return newError(FailureCode.NotFinite);
    if (order === wanted) winner = candidate;
    hasExact = hasExact || candidate.isExact;
  }
  return hasExact && !winner.isExact && isFiniteNumber(winner) ? plus(decimalOf(winner)) : winner;
}

export function celMin(list: Cell): Cell {
  return list.kind === Kind.Array ? extremeOf(elementsOf(list), Order.Less) : refuse(list);
}

export function celMax(list: Cell): Cell {
  return list.kind === Kind.Array ? extremeOf(elementsOf(list), Order.Greater) : refuse(list);
}

function extremeNumber(given: Arguments, wanted: Order): Cell {
  let candidates = newMembers(given.count);
  let unfit = NONE;
  for (let position = 0; position < given.count; position++) {
    const value = given.at(position);
    if (isError(value)) return value;
    if (unfit === NONE && !value.isNumber && value.kind !== Kind.Array) unfit = value;
    candidates.push(value);
  }
  if (unfit !== NONE) return refuse(unfit);
  if (given.count === 1 && given.at(0).kind === Kind.Array) candidates = elementsOf(given.at(0));
  for (let position = 0; position < candidates.count; position++) {
    if (!candidates.at(position).isNumber) return refuse(candidates.at(position));
  }
  return extremeOf(candidates, wanted);
}

export function celLeast(given: Arguments): Cell {
  return extremeNumber(given, Order.Less);
}

export function celGreatest(given: Arguments): Cell {
  return extremeNumber(given, Order.Greater);
}
