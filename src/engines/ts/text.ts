// How values become text, and the template functions.

import { MEMBER_STEPS, textSteps } from "../../../assembly/shared/steps.ts";
import type { NodeOf, Site } from "../../ir/nodes.ts";
import { writeJson } from "../../value/json-writer.ts";
import { isArray, isObject } from "../../value/kind.ts";
import { isNumeric, isZero, numberText } from "../../value/number.ts";
import { exceedsBytes, utf8Length } from "../../value/text.ts";
import { SLICE, TextBuilder } from "../../value/text-builder.ts";
import type { Value, ValueObject } from "../../value/value.ts";
import type { BinaryNode, Closure, Compiler, State } from "./state.ts";

/** Pays for a string that was just put together, and holds it to the size limit. */
export function builtText(state: State, text: string, site: Site): string {
  state.spend(textSteps(text.length), site);
  if (exceedsBytes(text, state.limits.outputLength)) state.fail({ why: "limit", limit: "outputLength" }, site);
  return text;
}

export function printScalar(state: State, value: Value, site: Site): string {
  if (typeof value === "string") return value;
  if (typeof value === "boolean") return String(value);
  return isNumeric(value) ? numberText(value) : state.wrongKind(site, value);
}

export function printAny(state: State, value: Value, site: Site): string {
  if (typeof value === "string") return value;
  return isArray(value) || isObject(value) ? sortedJson(state, value, site) : printScalar(state, value, site);
}

export function isTruthy(state: State, value: Value): boolean {
  if (typeof value !== "object" || value === null) return Boolean(value);
  if (isArray(value)) return value.length > 0;
  return isNumeric(value) ? !isZero(value) : state.keyCount(value) > 0;
}

function sortedJson(state: State, value: Value, site: Site): string {
  const keysOf = (object: ValueObject): readonly string[] => state.sortedKeys(object);
  return state.at(site, () => writeJson(value, state.limits, { budget: state.budget, keysOf, htmlSafe: true }));
}

function byteLength(state: State, value: Value, site: Site): number {
  if (isArray(value)) return value.length;
  if (isObject(value)) return state.keyCount(value);
  if (typeof value !== "string") return state.wrongKind(site, value);
  const length = utf8Length(value);
  state.spend(textSteps(length), site);
  return length;
}

const QUOTED_QUOTE = `'"'"'`;

function shellQuote(state: State, value: Value, site: Site): string {
  const text = printAny(state, value, site);
  const out = new TextBuilder(state.limits);
  state.spend(textSteps(text.length), site);
  out.add("'");
  for (let at = 0; at < text.length; at += SLICE)
    out.add(
      text
        .slice(at, at + SLICE)
        .split("'")
        .join(QUOTED_QUOTE),
    );
  out.add("'");
  const quoted = out.finish();
  // Replacing a quote is far slower than copying.
  state.spend(textSteps(quoted.length - text.length), site);
  return builtText(state, quoted, site);
}

function join(state: State, separator: Value, list: Value, site: Site): string {
  if (typeof separator !== "string") return state.wrongKind(site, separator);
  if (typeof list === "string") return list;
  if (!isArray(list)) return state.wrongKind(site, list);
  state.spend(list.length * MEMBER_STEPS, site);
  const out = new TextBuilder(state.limits);
  for (let at = 0; at < list.length; at++) {
    const element = list[at] ?? null;
    const text = typeof element === "string" ? element : printElement(state, element, site);
    out.add(at === 0 ? text : separator + text);
  }
  return builtText(state, out.finish(), site);
}

/** Nothing has checked an element yet, and the writer is what refuses NaN or a function. */
function printElement(state: State, element: Value, site: Site): string {
  if (element === null) return state.wrongKind(site, element);
  return isNumeric(element) ? numberText(element) : sortedJson(state, element, site);
}

const UNARY = { sortedJson, byteLength, shellQuote };

export function compileFunction(node: NodeOf<keyof typeof UNARY>, compiler: Compiler): Closure {
  const operand = compiler.node(node.operand);
  const apply = UNARY[node.op];
  return (state) => apply(state, operand(state), node.site);
}

export function compileJoin(node: BinaryNode, compiler: Compiler): Closure {
  const separator = compiler.node(node.left);
  const list = compiler.node(node.right);
  return (state) => join(state, separator(state), list(state), node.site);
}

export function compileDefault(node: BinaryNode, compiler: Compiler): Closure {
  const left = compiler.node(node.left);
  const right = compiler.node(node.right);
  return (state) => {
    const fallback = left(state);
    const value = right(state);
    return isArray(value) || isObject(value) || isTruthy(state, value) ? value : fallback;
  };
}
