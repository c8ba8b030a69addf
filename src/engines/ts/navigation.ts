import { textSteps } from "../../../assembly/shared/steps.ts";
import type { NodeOf, Site } from "../../ir/nodes.ts";
import { isArray, isObject, keysOf } from "../../value/kind.ts";
import { isNumeric, isWhole, toDecimal } from "../../value/number.ts";
import type { Value } from "../../value/value.ts";
import { numberSteps } from "../../value/walk.ts";
import { MemberReader, type ReadField } from "./members.ts";
import { type Closure, type Compiler, kindName, type State } from "./state.ts";

export function fieldOrFail(node: NodeOf<"fieldOrFail">): ReadField {
  const reader = new MemberReader(node);
  return (state, parent) => {
    const member = isObject(parent) ? reader.field(state, parent, node.key) : undefined;
    return member === undefined ? missingField(state, parent, node) : member;
  };
}

function missingField(state: State, parent: Value, { key, site }: NodeOf<"fieldOrFail">): Value {
  const keys = isObject(parent) ? keysOf(parent) : [];
  return state.fail({ why: "missingKey", found: kindName(parent), key, keys }, site);
}

export function fieldOrNull(node: NodeOf<"fieldOrNull">): ReadField {
  const reader = new MemberReader(node);
  const { key, declaredOnly } = node;
  return (state, parent) => {
    const isRefused = node.refusesList && (isArray(parent) || (typeof parent === "string" && key === "length"));
    if (isRefused) return state.wrongKind(node.site, parent);
    if (!isObject(parent) || (declaredOnly && state.undeclared?.get(parent)?.has(key))) return null;
    return reader.field(state, parent, key) ?? null;
  };
}

export function compileElement(node: NodeOf<"elementOrNull">, compiler: Compiler): Closure {
  const object = compiler.node(node.object);
  const reader = new MemberReader(node);
  return (state) => {
    const parent = object(state);
    return isArray(parent) ? elementOrNull(state, reader, parent, node.index) : null;
  };
}

export function compileLookup(node: NodeOf<"lookupOrNull">, compiler: Compiler): Closure {
  const object = compiler.node(node.object);
  const computed = compiler.node(node.key);
  const reader = new MemberReader(node);
  return (state) => {
    const parent = object(state);
    if (parent === null) return null;
    const key = computed(state);
    if (node.isStrict) requireMember(state, parent, key, node.site);
    if (isArray(parent)) return elementOrNull(state, reader, parent, wholeNumber(state, key, node.site));
    if (!isObject(parent)) return null;
    if (typeof key !== "string") return state.wrongKind(node.site, key);
    state.spend(textSteps(key.length), node.site);
    return reader.field(state, parent, key) ?? null;
  };
}

function requireMember(state: State, parent: Value, key: Value, site: Site): void {
  if (typeof key === "string" && isObject(parent)) return;
  if (!isArray(parent) || !isNumeric(key)) state.wrongKind(site, parent, key);
  const index = wholeNumber(state, key, site);
  if (index < 0 || index >= parent.length) state.fail({ why: "indexOutOfRange" }, site);
}

function elementOrNull(state: State, reader: MemberReader, array: readonly Value[], index: number): Value {
  return index >= 0 && index < array.length ? reader.element(state, array, index) : null;
}

/** For an index or a count, so one that is too large for a double may come out rounded or infinite. */
export function wholeNumber(state: State, value: Value, site: Site): number {
  if (typeof value === "number" && Number.isInteger(value)) return value;
  if (!isNumeric(value)) return state.wrongKind(site, value);
  state.spend(numberSteps(value), site);
  return state.at(site, () => isWhole(value)) ? toDecimal(value).toNumber() : state.fail({ why: "notWhole" }, site);
}
