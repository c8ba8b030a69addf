import { digitSteps, productSteps, textSteps } from "../../../assembly/shared/steps.ts";
import type { Arithmetic, Node, Site } from "../../ir/nodes.ts";
import { canonical, isNumeric, isWhole, isZero, numberText } from "../../value/number.ts";
import type { Numeric, Value } from "../../value/value.ts";
import { LongDecimal } from "./long-decimal.ts";
import { isNumber, limited, type NumberOperand, type Operand, operandOf, settle, widen } from "./operands.ts";
import { addShort, divideShort, last, roundShort, short } from "./short-decimal.ts";
import type { BinaryNode, Closure, Compiler, State, UnaryNode } from "./state.ts";
import { builtText } from "./text.ts";

/** When it gives a count, it leaves the places in `last`. */
type Formula = Closure<Operand>;

const MAX_ROUNDING_PLACES = 34;
const SHORT_DIGITS = 18;

export function compileArithmetic(node: Node, compiler: Compiler): Closure {
  const formula = compileFormula(node, compiler);
  return (state) => settle(formula(state), last.places);
}

function compileFormula(node: Node, compiler: Compiler): Formula {
  switch (node.op) {
    case "add":
    case "subtract":
    case "multiply":
    case "divide":
    case "remainder":
      return binary(node.op, compileFormula(node.left, compiler), compileFormula(node.right, compiler), node.site);
    case "negate":
    case "plus":
      return signed(node, compiler);
    case "round":
    case "fixed":
      return rounded(node, compiler);
    case "constant":
      return constant(node.value);
    default: {
      const value = compiler.node(node);
      return (state) => operandOf(value(state));
    }
  }
}

function constant(value: Value): Formula {
  const operand = operandOf(value);
  const { places } = last;
  return () => {
    last.places = places;
    return operand;
  };
}

function binary(op: Arithmetic, left: Formula, right: Formula, site: Site): Formula {
  return (state) => {
    const a = left(state);
    const aPlaces = last.places;
    const b = right(state);
    const bPlaces = last.places;
    if (typeof a === "number" && typeof b === "number") {
      const count = onShort(op, a, aPlaces, b, bPlaces);
      if (!Number.isNaN(count)) return count;
      const quotient = op === "divide" && a !== 0 && b !== 0 && LongDecimal.quotientOf(a, b, bPlaces - aPlaces);
      if (quotient) return quotient;
    }
    return onAny(state, op, a, aPlaces, b, bPlaces, site);
  };
}

function onShort(op: Arithmetic, a: number, aPlaces: number, b: number, bPlaces: number): number {
  switch (op) {
    case "add":
      return addShort(a, aPlaces, b, bPlaces);
    case "subtract":
      return addShort(a, aPlaces, -b, bPlaces);
    case "multiply":
      return short(a * b, aPlaces + bPlaces);
    case "divide":
      return divideShort(a, aPlaces, b, bPlaces);
    case "remainder":
      return aPlaces + bPlaces === 0 ? short(a % b, 0) : Number.NaN;
  }
}

function onAny(
  state: State,
  op: Arithmetic,
  a: Operand,
  aPlaces: number,
  b: Operand,
  bPlaces: number,
  site: Site,
): Operand {
  if (op === "add" && typeof a === "string" && typeof b === "string") return builtText(state, a + b, site);
  if (!isNumber(a) || !isNumber(b)) return state.wrongKind(site, settle(a, aPlaces), settle(b, bPlaces));
  if (op === "remainder") {
    requireWhole(state, a, aPlaces, site);
    requireWhole(state, b, bPlaces, site);
  }
  const dividesByZero = (op === "divide" || op === "remainder") && (b instanceof LongDecimal ? b.isZero : isZero(b));
  if (dividesByZero) state.fail({ why: "divisionByZero" }, site);
  const left = widen(state, a, aPlaces, site);
  const right = widen(state, b, bPlaces, site);
  state.spend(stepsOf(op, left, right), site);
  return limited(state, onLong(op, left, right), site);
}

function onLong(op: Arithmetic, left: LongDecimal, right: LongDecimal): LongDecimal {
  if (op === "add" || op === "subtract") return left.add(op === "add" ? right : right.negate());
  return left[op](right);
}

function requireWhole(state: State, operand: NumberOperand, places: number, site: Site): void {
  const number = typeof operand === "number" ? LongDecimal.ofCount(operand, -places) : operand;
  const whole = number instanceof LongDecimal ? number.isWhole : state.at(site, () => isWhole(number));
  if (!whole) state.fail({ why: "notWhole" }, site);
}

function stepsOf(op: Arithmetic, left: LongDecimal, right: LongDecimal): number {
  const aligns = op !== "multiply" && op !== "divide";
  const digits = left.digits + right.digits + (aligns ? Math.abs(left.exponent - right.exponent) : 0);
  if (digits <= SHORT_DIGITS) return 0;
  return digitSteps(digits) + (op === "add" || op === "subtract" ? 0 : productSteps(left.digits, right.digits));
}

function signed(node: UnaryNode, compiler: Compiler): Formula {
  const operand = compileFormula(node.operand, compiler);
  const { site } = node;
  const negates = node.op === "negate";
  return (state) => {
    const value = operand(state);
    if (typeof value === "number") return negates ? -value : value;
    if (!isNumber(value)) return state.wrongKind(site, value);
    const long = widen(state, value, 0, site);
    return negates ? long.negate() : long;
  };
}

function rounded(node: BinaryNode, compiler: Compiler): Formula {
  const left = compileFormula(node.left, compiler);
  const right = compiler.node(node.right);
  const { op, site } = node;
  return (state) => {
    const value = left(state);
    const { places } = last;
    const given = right(state);
    if (!isNumber(value) || !isNumeric(given)) return state.wrongKind(site, settle(value, places), given);
    const wanted = placesWanted(state, given, site);
    const result =
      typeof value === "number" ? roundShort(value, places, wanted) : roundLong(state, value, wanted, site);
    return op === "round" ? result : fixedText(state, settle(result, last.places) as Numeric, wanted, site);
  };
}

function roundLong(state: State, number: NumberOperand, places: number, site: Site): LongDecimal {
  const long = widen(state, number, 0, site);
  if (long.digits > SHORT_DIGITS) state.spend(digitSteps(long.digits), site);
  return limited(state, long.round(places), site);
}

function placesWanted(state: State, wanted: Numeric, site: Site): number {
  const places = typeof wanted === "number" ? wanted : state.at(site, () => canonical(wanted));
  const isValid = typeof places === "number" && Number.isInteger(places) && places >= 0;
  return isValid && places <= MAX_ROUNDING_PLACES ? places : state.fail({ why: "badPlaces" }, site);
}

function fixedText(state: State, number: Numeric, places: number, site: Site): string {
  const text = numberText(number);
  state.spend(textSteps(text.length + places), site);
  if (places === 0) return text;
  const point = text.indexOf(".");
  return point < 0 ? `${text}.${"0".repeat(places)}` : text.padEnd(point + 1 + places, "0");
}
