// Holds a result to the schema that its caller expects: when compiling as far as the types tell, and else when it is made.

import type { Node } from "../ir/nodes.ts";
import type { Budget } from "../source/budget.ts";
import { bareDiagnostic, type Diagnostic, type Problem, slotDiagnostic } from "../source/diagnostic.ts";
import { childAddress, formatPath, type Path } from "../source/path.ts";
import type { SlotText } from "../source/span.ts";
import { typeOfSchema } from "../types/from-schema.ts";
import { conflictOf } from "../types/overlap.ts";
import type { Schema } from "../types/schema.ts";
import { hasOnly } from "../types/schema-graph.ts";
import { exactType } from "../types/shape-type.ts";
import { declaredType, EMPTY, elementType, type Field, isOnly, type Type, UNKNOWN } from "../types/type.ts";
import { getOwn, isArray, isObject, keysOf } from "../value/kind.ts";
import type { Shape } from "../value/shape.ts";
import type { Value } from "../value/value.ts";

/** The error for a result that can never fit, at the slot that gives the part at fault. */
export function expectationFault(
  shape: Shape<SlotText>,
  result: { readonly node: Node; readonly type: Type },
  expected: Schema,
  budget: Budget,
): Diagnostic | undefined {
  const conflict = conflictOf(builtType(result.node, result.type), typeOfSchema(expected), budget);
  if (!conflict) return undefined;
  const { path, words, help = "change the source, or the schema under expect" } = conflict;
  const subject = path.length > 0 ? formatPath(["result", ...path]) : "the result";
  return placed({ code: "type_mismatch", message: `${subject} ${words}`, help }, shape, path, "");
}

/** A type leaves out keywords such as `not`, so only a schema that names kinds alone can be known to hold. */
export function alwaysFits(type: Type, expected: Schema): boolean {
  const kinds = expected.types ?? [];
  return (
    hasOnly(expected, "types") && isOnly(type, ...kinds, ...(kinds.includes("number") ? (["integer"] as const) : []))
  );
}

/** `type` made sharper by what the program spells out: the values of constants, and all the members of what it builds. */
function builtType(node: Node, type: Type): Type {
  const member = (key: string, value: Node): [string, Type] => [
    key,
    builtType(value, declaredType(type, key) ?? UNKNOWN),
  ];
  switch (node.op) {
    case "constant":
      return constantType(node.value);
    case "celResult":
      return builtType(node.operand, type);
    case "object":
      return closedObject(node.entries.map(([key, value]) => member(key, value)));
    case "array":
    case "celList":
      return tuple(node.items.map((item) => builtType(item, elementType(type) ?? UNKNOWN)));
    default:
      return type;
  }
}

function constantType(value: Value): Type {
  if (isArray(value)) return tuple(value.map(constantType));
  if (isObject(value)) return closedObject(keysOf(value).map((key) => [key, constantType(getOwn(value, key) ?? null)]));
  return exactType(value);
}

function closedObject(entries: readonly (readonly [string, Type])[]): Type {
  const fields = new Map<string, Field>(entries.map(([key, type]) => [key, { type, required: true }]));
  return { members: [{ kind: "object", fields, closed: true }] };
}

function tuple(prefix: readonly Type[]): Type {
  return {
    members: [{ kind: "array", prefix, items: EMPTY, rules: { minItems: prefix.length, maxItems: prefix.length } }],
  };
}

function placed(problem: Problem, shape: Shape<SlotText>, [step, ...rest]: Path, address: string): Diagnostic {
  if (shape.kind === "slot") {
    return slotDiagnostic({ ...problem, span: { start: 0, end: shape.slot.text.trimEnd().length } }, shape.slot);
  }
  const items = shape.kind === "array" ? shape.items : [];
  const below = shape.kind === "object" ? shape.entries.find(([key]) => key === step)?.[1] : items[Number(step)];
  if (below) return placed(problem, below, rest, childAddress(address, step));
  return bareDiagnostic(problem, undefined, undefined, address || undefined);
}
