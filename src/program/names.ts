// The names that a source reads: the keys of the record, or the record itself under `root`, and constants over both.

import type { Ir, Node, NodeOf } from "../ir/nodes.ts";
import { rewriteIr } from "../ir/rewrite.ts";
import type { Problem } from "../source/diagnostic.ts";
import { problemError, SlotwiseError } from "../source/error.ts";
import type { Limits } from "../source/limits.ts";
import { quote } from "../source/names.ts";
import { memoized } from "../source/once.ts";
import { invalidOption } from "../source/options.ts";
import { looseSlot } from "../source/span.ts";
import type { Schema } from "../types/schema.ts";
import { typeOfValue } from "../types/shape-type.ts";
import {
  arrayOf,
  type Field,
  isUnknown,
  lazyField,
  NUMBER,
  type ObjectMember,
  objectOf,
  objectsOf,
  type Type,
  unionOf,
} from "../types/type.ts";
import { readJson } from "../value/json-reader.ts";
import { writeJson } from "../value/json-writer.ts";
import { getOwn, isArray, isObject } from "../value/kind.ts";
import { isNumeric } from "../value/number.ts";
import type { Value, ValueObject } from "../value/value.ts";

export type ConstantValues = ReadonlyMap<string, Value>;

export const NO_CONSTANTS: ConstantValues = /* @__PURE__ */ new Map();

export function checkRoot(root: string | undefined): void {
  if (root === undefined) return;
  if (/^(null|true|false)$/.test(root))
    throw invalidOption(`the root ${quote(root)} would be read as a literal`, 'use another name, such as "event"');
  if (/^[A-Za-z_]\w*$/.test(root)) return;
  throw invalidOption(`the root ${quote(root)} is not a name`, 'use letters, digits and _, as in "event"');
}

/** A checked copy of a caller's constants, laid over `outer`. Numbers keep their spelling. */
export function readConstants(
  given: object,
  root: string | undefined,
  limits: Limits,
  outer = NO_CONSTANTS,
): ConstantValues {
  const constants = new Map(outer);
  for (const [name, value] of Object.entries(given)) {
    if (name === root) throw invalidOption(`${quote(name)} is both the root and a constant`, "rename one of them");
    try {
      // The writer checks every value that it meets.
      constants.set(name, readJson(writeJson(value, limits), limits));
    } catch (error) {
      if (!(error instanceof SlotwiseError)) throw error;
      const [{ message, help }] = error.diagnostics;
      throw invalidOption(`the constant ${quote(name)} cannot be used: ${message}`, help);
    }
  }
  return constants;
}

/** The schema of the context that the engines make of a record under `root`. */
export function schemaUnder(root: string, record: Schema): Schema {
  return { types: ["object"], properties: new Map([[root, record]]), required: new Set([root]) };
}

/** In CEL a constant number is exact, as one from data is: were a whole one an int, `7 / n` would drop its fraction. */
export function typeWithConstants(context: Type, constants: ConstantValues, isCel: boolean): Type {
  if (constants.size === 0) return context;
  const own = fieldsOf(constants, isCel);
  const overlay = (object: ObjectMember): ObjectMember => ({
    ...object,
    fields: {
      get: (key) => own.get(key) ?? object.fields.get(key),
      stepsToFind: object.fields.stepsToFind,
      keys: () => new Set([...own.keys(), ...object.fields.keys()]),
    },
  });
  return { members: objectsOf(isUnknown(context) ? objectOf([], context) : context).map(overlay) };
}

/** For other syntaxes, and for CEL. Every source of an environment may name one long list. */
const CONTAINER_TYPES = /* @__PURE__ */ [false, true].map((isCel) =>
  memoized((container: readonly Value[] | ValueObject) => typeOfContainer(container, isCel)),
);

function typeOfConstant(value: Value, isCel: boolean): Type {
  if (isObject(value) || (isArray(value) && value.length > 0)) return CONTAINER_TYPES[Number(isCel)](value);
  return isCel && isNumeric(value) ? NUMBER : typeOfValue(value);
}

function typeOfContainer(value: readonly Value[] | ValueObject, isCel: boolean): Type {
  if (isArray(value)) return arrayOf(unionOf(value.map((item) => typeOfConstant(item, isCel))));
  return { members: [{ kind: "object", fields: fieldsOf(Object.entries(value), isCel), closed: true }] };
}

function fieldsOf(entries: Iterable<[string, Value | undefined]>, isCel: boolean): Map<string, Field> {
  return new Map(Array.from(entries, ([key, value = null]) => [key, lazyField(() => typeOfConstant(value, isCel))]));
}

const CONTEXT: Node = { op: "context" };

/** Puts each constant, and each field of one, in the place of its read. An engine or an index then sees a literal. */
export function inlineConstants(ir: Ir, constants: ConstantValues): Ir {
  if (constants.size === 0) return ir;
  let wholeUses = 0;
  const whole = ir.recordName === undefined ? CONTEXT : wholeContext(ir.recordName, constants);
  const inlined = rewriteIr(ir, {
    node(copy, original) {
      if (copy.op === "context") {
        wholeUses++;
        return whole;
      }
      if (copy.op === "call" && original.op === "call" && isKeyTestOfContext(original)) {
        const key = literalKey(copy.args[1]);
        if (key === undefined) return copy;
        wholeUses--;
        return constants.has(key) ? { op: "constant", value: true } : { ...copy, args: [CONTEXT, copy.args[1]] };
      }
      if (!("object" in copy && "object" in original)) return copy;
      const key = "key" in copy ? literalKey(copy.key) : undefined;
      if (key === undefined) return copy;
      const isName = original.object.op === "context";
      if (isName) wholeUses--;
      const value = isName ? constants.get(key) : memberOf(copy.object, key);
      if (value !== undefined) return { op: "constant", value: copy.op === "hasField" ? true : value };
      return isName ? { ...copy, object: CONTEXT } : copy;
    },
  });
  if (wholeUses > 0 && ir.recordName === undefined) throw problemError("compile", WHOLE_CONTEXT);
  return inlined;
}

function isKeyTestOfContext({ callee, args }: NodeOf<"call">): boolean {
  return callee.operation === "holdsKey" && args[0].op === "context";
}

function literalKey(key: string | Node | number | undefined): string | undefined {
  const value = typeof key === "object" && key.op === "constant" ? key.value : key;
  return typeof value === "string" ? value : undefined;
}

function memberOf(node: Node, key: string): Value | undefined {
  return node.op === "constant" && isObject(node.value) ? getOwn(node.value, key) : undefined;
}

/** What a template's dot stands for when it is used whole. */
function wholeContext(root: string, constants: ConstantValues): Node {
  const site = { slot: looseSlot(root), span: { start: 0, end: root.length }, subject: "the context" };
  const others = Array.from(constants, ([name, value]): [string, Node] => [name, { op: "constant", value }]);
  return { op: "object", entries: [[root, { op: "fieldOrFail", object: CONTEXT, key: root, site }], ...others] };
}

const WHOLE_CONTEXT: Problem = {
  code: "invalid_option",
  message: "this template uses the context as a whole, where the constants would be missing from it",
  help: "give the record a name with root (--as), or use only the fields that are needed",
};
