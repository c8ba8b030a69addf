import { digitSteps, productSteps, textSteps } from "../../../assembly/shared/steps.ts";
import type { Arithmetic, Node, Site } from "../../ir/nodes.ts";
import { canonical, isNumeric, isWhole, isZero, numberText, toDecimal, withinNumberLimit } from "../../value/number.ts";
import type { Numeric, Value } from "../../value/value.ts";
import { numberSteps } from "../../value/walk.ts";
import { BigDecimal } from "./big-decimal.ts";
import {
  addSmall,
  countOf,
  digitsOf,
  divideSmall,
  multiplySmall,
  placesOf,
  remainderSmall,
  roundSmall,
  subtractSmall,
} from "./small-decimal.ts";
import type { Closure, Compiler, State } from "./state.ts";
import { builtText } from "./text.ts";

/** Within a formula a long result stays a `BigDecimal`, so that only the last one is turned into digits. */
type Operand = Value | BigDecimal;
type NumberOperand = Numeric | BigDecimal;

const MAX_ROUNDING_PLACES = 34;
const SHORT_DIGITS = 18;
/** A number with fewer digits and zeros than this is plainly within the number limit. */
const SAFE_LENGTH = 1000;

export function compileArithmetic(node: Node, compiler: Compiler): Closure {
  const formula = compileOperand(node, compiler);
  return (state) => {
    const result = formula(state);
    return typeof result === "number" ? result : settle(result);
  };
}

function settle(operand: Operand): Value {
  return operand instanceof BigDecimal ? canonical(operand.toDecimal()) : operand;
}

function compileOperand(node: Node, compiler: Compiler): Closure<Operand> {
  switch (node.op) {
    case "add":
    case "subtract":
    case "multiply":
    case "divide":
    case "remainder":
      return binary(node.op, compileOperand(node.left, compiler), compileOperand(node.right, compiler), node.site);
    case "negate":
    case "plus":
      return signed(node.op === "negate" ? -1 : 1, compileOperand(node.operand, compiler), node.site);
    case "round":
      return rounded(
        compileOperand(node.left, compiler),
        compiler.node(node.right),
        node.site,
        (_state, number) => number,
      );
    case "fixed":
      return rounded(compileOperand(node.left, compiler), compiler.node(node.right), node.site, fixedText);
    default:
      return compiler.node(node);
  }
}

const SMALL: Record<Arithmetic, (left: number, right: number) => number> = {
  add: addSmall,
  subtract: subtractSmall,
  multiply: multiplySmall,
  divide: divideSmall,
  remainder: remainderSmall,
};

function binary(op: Arithmetic, left: Closure<Operand>, right: Closure<Operand>, site: Site): Closure<Operand> {
  const small = SMALL[op];
  return (state) => {
    const a = left(state);
    const b = right(state);
    const result = typeof a === "number" && typeof b === "number" ? small(a, b) : Number.NaN;
    return Number.isNaN(result) ? operate(state, op, a, b, site) : result;
  };
}

function operate(state: State, op: Arithmetic, a: Operand, b: Operand, site: Site): Operand {
  if (op === "add" && typeof a === "string" && typeof b === "string") return builtText(state, a + b, site);
  if (!isNumber(a) || !isNumber(b)) return state.wrongKind(site, settle(a), settle(b));
  if (op === "remainder") requireWhole(state, [a, b], site);
  const dividesByZero = (op === "divide" || op === "remainder") && isZeroOperand(b);
  if (dividesByZero) state.fail({ why: "divisionByZero" }, site);
  const x = shorten(state, a, site);
  const y = shorten(state, b, site);
  if (typeof x === "number" && typeof y === "number" && (x !== a || y !== b)) {
    const result = SMALL[op](x, y);
    if (!Number.isNaN(result)) return result;
  }
  const left = widen(x);
  const right = widen(y);
  state.spend(stepsOf(op, left, right), site);
  return limited(state, left[op](right), site);
}

function requireWhole(state: State, numbers: readonly NumberOperand[], site: Site): void {
  for (const number of numbers) {
    const whole = number instanceof BigDecimal ? number.isWhole : state.at(site, () => isWhole(number));
    if (!whole) state.fail({ why: "notWhole" }, site);
  }
}

function isZeroOperand(number: NumberOperand): boolean {
  return number instanceof BigDecimal ? number.coefficient === 0n : isZero(number);
}

function stepsOf(op: Arithmetic, left: BigDecimal, right: BigDecimal): number {
  const aligns = op !== "multiply" && op !== "divide";
  const digits = left.digits + right.digits + (aligns ? Math.abs(left.exponent - right.exponent) : 0);
  if (digits <= SHORT_DIGITS) return 0;
  return digitSteps(digits) + (op === "add" || op === "subtract" ? 0 : productSteps(left.digits, right.digits));
}

function signed(sign: 1 | -1, operand: Closure<Operand>, site: Site): Closure<Operand> {
  return (state) => {
    const value = operand(state);
    if (!isNumber(value)) return state.wrongKind(site, value);
    const number = shorten(state, value, site);
    const small = typeof number === "number" ? multiplySmall(number, sign) : Number.NaN;
    if (!Number.isNaN(small)) return small;
    return sign < 0 ? widen(number).negate() : widen(number);
  };
}

type Finish = (state: State, number: number | BigDecimal, places: number, site: Site) => Operand;

function rounded(left: Closure<Operand>, right: Closure, site: Site, finish: Finish): Closure<Operand> {
  return (state) => {
    const value = left(state);
    const wanted = right(state);
    if (!isNumber(value) || !isNumeric(wanted)) return state.wrongKind(site, settle(value), wanted);
    const places = placesWanted(state, wanted, site);
    const number = shorten(state, value, site);
    const small = typeof number === "number" ? roundSmall(number, places) : Number.NaN;
    if (!Number.isNaN(small)) return finish(state, small, places, site);
    const big = widen(number);
    if (big.digits > SHORT_DIGITS) state.spend(digitSteps(big.digits), site);
    return finish(state, limited(state, big.round(places), site), places, site);
  };
}

function placesWanted(state: State, wanted: Numeric, site: Site): number {
  const places = typeof wanted === "number" ? wanted : state.at(site, () => canonical(wanted));
  const isValid = typeof places === "number" && Number.isInteger(places) && places >= 0;
  return isValid && places <= MAX_ROUNDING_PLACES ? places : state.fail({ why: "badPlaces" }, site);
}

function fixedText(state: State, number: number | BigDecimal, places: number, site: Site): string {
  const text = numberText(typeof number === "number" ? number : number.toDecimal());
  state.spend(textSteps(text.length + places), site);
  if (places === 0) return text;
  const point = text.indexOf(".");
  return point < 0 ? `${text}.${"0".repeat(places)}` : text.padEnd(point + 1 + places, "0");
}

function isNumber(operand: Operand): operand is NumberOperand {
  return typeof operand === "number" || operand instanceof BigDecimal || isNumeric(operand);
}

/** A double where one has the same value, as for `19.90`, so that the fast path can take it. */
function shorten(state: State, number: NumberOperand, site: Site): number | BigDecimal {
  if (typeof number === "number" || number instanceof BigDecimal) return number;
  state.spend(numberSteps(number), site);
  if (!withinNumberLimit(number)) state.fail({ why: "numberTooLong" }, site);
  const plain = canonical(number);
  return typeof plain === "number" ? plain : BigDecimal.from(plain);
}

function widen(number: number | BigDecimal): BigDecimal {
  if (typeof number !== "number") return number;
  const places = placesOf(number);
  const count = countOf(number, places);
  if (Number.isNaN(count)) return BigDecimal.from(toDecimal(number));
  return new BigDecimal(BigInt(count), -places, digitsOf(count));
}

function limited(state: State, result: BigDecimal, site: Site): BigDecimal {
  if (result.digits + Math.abs(result.exponent) <= SAFE_LENGTH) return result;
  const decimal = result.toDecimal();
  return decimal.withinLimit ? BigDecimal.from(decimal) : state.fail({ why: "numberTooLong" }, site);
}
