// A read of an optional gives an optional, which has no value where a plain read would fail for a missing member.

import { textSteps } from "../../../../assembly/shared/steps.ts";
import type { NodeOf, Site } from "../../../ir/nodes.ts";
import { isArray, isObject, keysOf, kindOf } from "../../../value/kind.ts";
import { MemberReader, type ReadField } from "../members.ts";
import type { Closure, State } from "../state.ts";
import { isMap, valueUnder } from "./compare.ts";
import { doubleOf, hasFraction, isNumber, payForDigits } from "./numbers.ts";
import {
  Boxed,
  CelError,
  type CelList,
  CelMap,
  type CelValue,
  type Compile,
  isList,
  NO_VALUE,
  Optional,
  typeNameOf,
  type ValueOrError,
  worse,
  wrongKind,
} from "./values.ts";

export function fieldOrError(node: NodeOf<"fieldOrError">): ReadField<ValueOrError> {
  const { key, site } = node;
  const reader = new MemberReader(node);
  return (state, parent) => {
    if (parent instanceof CelError) return parent;
    const member = memberUnder(state, reader, unwrapped(parent), key);
    if (parent instanceof Optional) return optionalOf(member);
    return member === undefined ? missingKey(parent, key, site) : member;
  };
}

export function compileHas(node: NodeOf<"hasField">, compile: Compile): Closure<ValueOrError> {
  const reader = new MemberReader(node);
  const object = compile(node.object);
  return (state) => {
    const parent = object(state);
    return parent instanceof CelError ? parent : memberUnder(state, reader, unwrapped(parent), node.key) !== undefined;
  };
}

export function compileLookup(node: NodeOf<"lookupOrError">, compile: Compile): Closure<ValueOrError> {
  const { site } = node;
  const reader = new MemberReader(node);
  const [object, computeKey] = [compile(node.object), compile(node.key)];
  return (state) => {
    const parent = object(state);
    const key = computeKey(state);
    if (key instanceof CelError) return worse(parent instanceof CelError ? parent : undefined, key);
    if (parent instanceof CelError) return parent;
    if (typeof key === "string") state.spend(textSteps(key.length), site);
    else payForDigits(state, key, site);

    const container = unwrapped(parent);
    const isIndexed = isList(container);
    if (isIndexed && !isNumber(key)) return wrongKind(site, container, key);
    if (isIndexed && isNumber(key) && hasFraction(key)) return new CelError(site, { why: "notWhole" });
    const member = isIndexed ? elementUnder(state, reader, container, key) : memberUnder(state, reader, container, key);
    if (parent instanceof Optional) return optionalOf(member);
    if (member !== undefined) return member;
    if (isIndexed) return new CelError(site, { why: "indexOutOfRange" });
    return isMap(parent) ? missingKey(parent, undefined, site) : wrongKind(site, parent, key);
  };
}

/** An optional with no value has no members, as null has none. */
function unwrapped(value: CelValue): CelValue {
  return value instanceof Optional ? unwrapped(value.value ?? null) : value;
}

function optionalOf(member: CelValue | undefined): Optional {
  return member === undefined ? NO_VALUE : new Optional(member);
}

function memberUnder(state: State, reader: MemberReader, parent: CelValue, key: CelValue): CelValue | undefined {
  if (parent instanceof CelMap) return valueUnder(parent, key);
  return typeof key === "string" && isObject(parent) ? reader.field(state, parent, key) : undefined;
}

function elementUnder(state: State, reader: MemberReader, list: CelList, key: CelValue): CelValue | undefined {
  const index = isNumber(key) ? doubleOf(key) : -1;
  return index >= 0 && index < list.length ? elementAt(state, reader, list, index) : undefined;
}

export function elementAt(state: State, reader: MemberReader, list: CelList, index: number): CelValue {
  const element = list[index];
  return element instanceof Boxed || !isArray(list) ? element : reader.element(state, list, index);
}

/** `written` is absent for a computed key, which no message may show. The keys are listed only if the error is shown. */
function missingKey(parent: CelValue, written: string | undefined, site: Site): CelError {
  return new CelError(site, () => {
    const found = isMap(parent) ? "object" : isNumber(parent) ? "number" : (kindOf(parent) ?? typeNameOf(parent));
    return { why: "missingKey", found, key: written, keys: namesIn(parent) };
  });
}

function namesIn(parent: CelValue): string[] {
  if (parent instanceof CelMap) return [...parent.entries.keys()].filter((key) => typeof key === "string");
  return isObject(parent) ? keysOf(parent) : [];
}
