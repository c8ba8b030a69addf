import type { CelOperator, Node, NodeOf, Ordering, Site } from "../../../ir/nodes.ts";
import type { Closure, State } from "../state.ts";
import { calculate, negate } from "./arithmetic.ts";
import { equals, isIn, order } from "./compare.ts";
import { literalValue } from "./literals.ts";
import { payForDigits } from "./numbers.ts";
import { chargeShorter, SCAN_UNIT } from "./strings.ts";
import { CelError, type CelValue, type Compile, Double, Int, type ValueOrError, worse, wrongKind } from "./values.ts";

/** Gives nothing for arguments that it does not take. A prefix operator gets null for the second. */
type OperatorFunction = (state: State, first: CelValue, second: CelValue, site: Site) => ValueOrError | undefined;
type OperandClosure = Closure<ValueOrError>;
type StrictOperator = (state: State, first: ValueOrError, second: ValueOrError) => ValueOrError;

export function compileOperator(node: NodeOf<"celOperator">, compile: Compile): Closure<ValueOrError> {
  const { name, site } = node;
  const apply = strictly(operationFor(name), node.args.length, site);
  const [left, right] = node.args.map((arg) => compile(arg));
  if (node.args.length === 1) return (state) => apply(state, left(state), null);
  const quick = againstConstant(name, left, node.args[1], (state, first) => apply(state, first, right(state)));
  if (quick) return quick;
  if (name === "equal" || name === "notEqual") return equality(left, right, name === "equal", apply, site);
  if (isOrdering(name)) return ordering(left, right, name, apply);
  return (state) => apply(state, left(state), right(state));
}

function strictly(operation: OperatorFunction, arity: number, site: Site): StrictOperator {
  return (state, first, second) => {
    if (second instanceof CelError) return worse(first instanceof CelError ? first : undefined, second);
    if (first instanceof CelError) return first;
    payForDigits(state, first, site);
    payForDigits(state, second, site);
    const result = operation(state, first, second, site);
    return result === undefined ? wrongKind(site, ...[first, second].slice(0, arity)) : result;
  };
}

// Most conditions compare two strings or two plain numbers, so those are decided here, before any dispatch.

/** For a short string, which costs nothing to scan, or a number. `general` takes a left operand of any other kind. */
function againstConstant(
  name: CelOperator,
  left: OperandClosure,
  right: Node,
  general: (state: State, first: ValueOrError) => ValueOrError,
): OperandClosure | undefined {
  const isEquality = name === "equal" || name === "notEqual";
  const text = right.op === "constant" && typeof right.value === "string" ? right.value : undefined;
  if (isEquality && text !== undefined && text.length < SCAN_UNIT) {
    const wanted = name === "equal";
    return (state) => {
      const first = left(state);
      return typeof first === "string" ? (first === text) === wanted : general(state, first);
    };
  }
  const bound = right.op === "celLiteral" ? plainNumber(literalValue(right.literal)) : undefined;
  if (bound === undefined || !(isEquality || isOrdering(name))) return undefined;
  const [ifLess, ifEqual, ifGreater] = [-1, 0, 1].map((order) =>
    isEquality ? (order === 0) === (name === "equal") : HOLDS[name](order),
  );
  return (state) => {
    const first = left(state);
    const number = typeof first === "number" ? first : plainNumber(first);
    return number === undefined
      ? general(state, first)
      : number < bound
        ? ifLess
        : number > bound
          ? ifGreater
          : ifEqual;
  };
}

function equality(
  left: OperandClosure,
  right: OperandClosure,
  wanted: boolean,
  apply: StrictOperator,
  site: Site,
): Closure<ValueOrError> {
  return (state) => {
    const first = left(state);
    const second = right(state);
    if (typeof first === "string" && typeof second === "string") chargeShorter(state, first, second, site);
    else if (typeof first === "object" || typeof second === "object" || typeof first !== typeof second) {
      const one = plainNumber(first);
      const other = plainNumber(second);
      return one === undefined || other === undefined ? apply(state, first, second) : (one === other) === wanted;
    }
    return (first === second) === wanted;
  };
}

function ordering(
  left: OperandClosure,
  right: OperandClosure,
  name: Ordering,
  apply: StrictOperator,
): Closure<ValueOrError> {
  const [ifLess, ifEqual, ifGreater] = [-1, 0, 1].map(HOLDS[name]);
  return (state) => {
    const first = left(state);
    const second = right(state);
    const one = plainNumber(first);
    const other = plainNumber(second);
    if (one === undefined || other === undefined) return apply(state, first, second);
    return one < other ? ifLess : one > other ? ifGreater : ifEqual;
  };
}

/** A `number` that compares with others of its like as the value itself does, if there is one. */
function plainNumber(value: ValueOrError): number | undefined {
  if (typeof value === "number") return value;
  if (value instanceof Int) return typeof value.value === "number" ? value.value : undefined;
  return value instanceof Double && value.written === value.value ? value.value : undefined;
}

const HOLDS: Readonly<Record<Ordering, (order: number) => boolean>> = {
  less: (order) => order < 0,
  lessOrEqual: (order) => order <= 0,
  greater: (order) => order > 0,
  greaterOrEqual: (order) => order >= 0,
};

function isOrdering(name: CelOperator): name is Ordering {
  return Object.hasOwn(HOLDS, name);
}

function operationFor(name: CelOperator): OperatorFunction {
  switch (name) {
    case "add":
    case "subtract":
    case "multiply":
    case "divide":
    case "remainder":
      return (state, left, right, site) => calculate(state, name, left, right, site);
    case "less":
    case "lessOrEqual":
    case "greater":
    case "greaterOrEqual":
      return (state, left, right, site) => {
        const ordered = order(state, left, right, site);
        return ordered === undefined ? undefined : HOLDS[name](ordered);
      };
    case "equal":
      return equals;
    case "notEqual":
      return (state, left, right, site) => !equals(state, left, right, site);
    case "in":
      return isIn;
    case "not":
      return (_state, value) => (typeof value === "boolean" ? !value : undefined);
    case "negate":
      return (state, value, _none, site) => negate(state, value, site);
  }
}
