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
  type Outcome,
  typeNameOf,
  worse,
  wrongKind,
} from "./values.ts";

export function fieldOrError(node: NodeOf<"fieldOrError">): ReadField<Outcome> {
  const { key, site } = node;
  const reader = new MemberReader(node);
  return (state, parent) => {
    const member = isObject(parent) ? reader.field(state, parent, key) : undefined;
    return member === undefined ? otherField(parent, key, key, site) : member;
  };
}

/** A key that is not in a JSON object. `written` is absent for a computed key, which no message may show. */
function otherField(parent: Outcome, key: CelValue, written: string | undefined, site: Site): Outcome {
  if (parent instanceof CelError) return parent;
  const member = parent instanceof CelMap ? valueUnder(parent, key) : undefined;
  if (member !== undefined) return member;
  const found = isMap(parent) ? "object" : isNumber(parent) ? "number" : (kindOf(parent) ?? typeNameOf(parent));
  // The keys are listed only if the error is ever shown.
  return new CelError(site, () => ({
    why: "missingKey",
    found,
    key: written,
    keys: namesIn(parent),
  }));
}

function namesIn(parent: CelValue): string[] {
  if (parent instanceof CelMap) return [...parent.entries.keys()].filter((key) => typeof key === "string");
  return isObject(parent) ? keysOf(parent) : [];
}

export function compileHas(node: NodeOf<"hasField">, compile: Compile): Closure<Outcome> {
  const { key } = node;
  const reader = new MemberReader(node);
  const object = compile(node.object);
  return (state) => {
    const parent = object(state);
    if (parent instanceof CelError) return parent;
    if (parent instanceof CelMap) return parent.entries.has(key);
    return isObject(parent) && reader.field(state, parent, key) !== undefined;
  };
}

export function compileLookup(node: NodeOf<"lookupOrError">, compile: Compile): Closure<Outcome> {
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

    if (isList(parent) && isNumber(key)) {
      if (hasFraction(key)) return new CelError(site, { why: "notWhole" });
      const index = doubleOf(key);
      const isInside = index >= 0 && index < parent.length;
      return isInside ? elementAt(state, reader, parent, index) : new CelError(site, { why: "indexOutOfRange" });
    }
    if (!isMap(parent)) return wrongKind(site, parent, key);
    const member = typeof key === "string" && isObject(parent) ? reader.field(state, parent, key) : undefined;
    return member === undefined ? otherField(parent, key, undefined, site) : member;
  };
}

export function elementAt(state: State, reader: MemberReader, list: CelList, index: number): CelValue {
  const element = list[index];
  return element instanceof Boxed || !isArray(list) ? element : reader.element(state, list, index);
}
