import { textSteps } from "../../../assembly/shared/steps.ts";
import type { NodeOf, Site } from "../../ir/nodes.ts";
import { isArray, isObject } from "../../value/kind.ts";
import { compareNumbers, isNumeric } from "../../value/number.ts";
import { compareText } from "../../value/text.ts";
import type { Numeric, Value } from "../../value/value.ts";
import { numberSteps } from "../../value/walk.ts";
import type { BinaryNode, Closure, Compiler, State, UnaryNode } from "./state.ts";

export function compileOrdering(node: BinaryNode, compiler: Compiler): Closure {
  const left = compiler.node(node.left);
  const right = compiler.node(node.right);
  const whenLess = node.op === "less" || node.op === "lessOrEqual";
  const whenEqual = node.op === "lessOrEqual" || node.op === "greaterOrEqual";
  return (state) => {
    const a = left(state);
    const b = right(state);
    const order = isNumeric(a) && isNumeric(b) ? compare(state, a, b, node.site) : orderTexts(state, a, b, node.site);
    return order === 0 ? whenEqual : order < 0 === whenLess;
  };
}

function orderTexts(state: State, left: Value, right: Value, site: Site): number {
  if (typeof left !== "string" || typeof right !== "string") return state.wrongKind(site, left, right);
  state.spend(textSteps(Math.min(left.length, right.length)), site);
  return compareText(left, right);
}

export function compare(state: State, left: Numeric, right: Numeric, site: Site): number {
  if (typeof left === "number" && typeof right === "number") return compareNumbers(left, right);
  state.spend(numberSteps(left) + numberSteps(right), site);
  return state.at(site, () => compareNumbers(left, right));
}

export function compileEquality(node: BinaryNode, compiler: Compiler): Closure {
  const left = compiler.node(node.left);
  const right = compiler.node(node.right);
  const wanted = node.op === "equal";
  return (state) => areEqual(state, left(state), right(state), node.site) === wanted;
}

export function areEqual(state: State, left: Value, right: Value, site: Site): boolean {
  if (typeof left === "string") {
    if (typeof right === "string" && left.length === right.length) state.spend(textSteps(left.length), site);
    return left === right;
  }
  if (left === null || right === null) return left === right;
  if (isNumeric(left) && isNumeric(right)) return compare(state, left, right, site) === 0;
  if (isContainer(left) && isContainer(right)) state.wrongKind(site, left, right);
  return left === right;
}

function isContainer(value: Value): boolean {
  return isArray(value) || isObject(value);
}

export function compileConnective(node: BinaryNode, compiler: Compiler): Closure {
  const left = compiler.node(node.left);
  const right = compiler.node(node.right);
  const decisive = node.op === "or";
  return (state) =>
    asBoolean(state, left(state), node.site) === decisive ? decisive : asBoolean(state, right(state), node.site);
}

export function compileNot(node: UnaryNode, compiler: Compiler): Closure {
  const operand = compiler.node(node.operand);
  return (state) => !asBoolean(state, operand(state), node.site);
}

export function compileCoalesce(node: BinaryNode, compiler: Compiler): Closure {
  const left = compiler.node(node.left);
  const right = compiler.node(node.right);
  return (state) => left(state) ?? right(state);
}

export function compileChoice(node: NodeOf<"choose">, compiler: Compiler): Closure {
  const test = compiler.node(node.test);
  const yes = compiler.node(node.yes);
  const no = compiler.node(node.no);
  return (state) => (asBoolean(state, test(state), node.site) ? yes(state) : no(state));
}

function asBoolean(state: State, value: Value, site: Site): boolean {
  return typeof value === "boolean" ? value : state.wrongKind(site, value);
}
