// What the checker knows about a value. CEL has types that JSON lacks and keeps int apart from double, so its kinds
// are tracked beside the JSON type that the value would have as a result.

import { TYPE_MERGE_STEPS } from "../../../assembly/shared/steps.ts";
import { CEL_NUMBERS, type CelKind } from "../../ir/functions/cel-rows.ts";
import type { Budget } from "../../source/budget.ts";
import { once } from "../../source/once.ts";
import type { Span } from "../../source/span.ts";
import {
  arrayOf,
  BOOLEAN,
  declaredType,
  elementType,
  hasFields,
  INTEGER,
  isEmpty,
  isUnknown,
  mapOf,
  memberNames,
  NULL,
  NUMBER,
  objectsOf,
  orNull,
  STRING,
  type Type,
  UNKNOWN,
  unionOf,
  withoutNull,
} from "../../types/type.ts";
import type { PathCursor } from "../path-scope.ts";
import type { CelTree, MacroVariable } from "./tree.ts";

export interface Known {
  /** The CEL types that it may have. Absent when it may have any. */
  readonly kinds?: readonly CelKind[];
  readonly type: Type;
  /** Where it lies in the context. Reads below it are then checked by the scope. */
  readonly cursor?: PathCursor;
  /** For a container that the condition builds: the value under a key or, without one, any element or value. */
  readonly member?: (key?: string) => Known;
  /** The keys of a map that the condition builds. Any other map has string keys. */
  readonly keys?: Known;
  /** The value of an optional. */
  readonly inner?: () => Known;
  /** For an element of a filtered list: the tests that it has passed. */
  readonly passed?: readonly ElementTest[];
  /** Whether it comes from the context, and whether as a `value` or as a `count` such as a size. `int()` ends that. */
  readonly origin?: "value" | "count";
  /** The `/` that may have dropped a fraction of this int. */
  readonly truncatedAt?: Span;
}

/** The test of a `filter`, and the name that it gives each element. */
export interface ElementTest {
  readonly test: CelTree;
  readonly binding: MacroVariable;
}

export const DYN: Known = { type: UNKNOWN };

const KIND_OF_JSON = {
  null: "null",
  boolean: "bool",
  integer: "int",
  number: "number",
  string: "string",
  array: "list",
  object: "map",
} as const;

export function knownOfType(type: Type): Known {
  if (isUnknown(type) || isEmpty(type)) return { type };
  return { type, kinds: memberNames(type).flatMap((name) => (name === "unknown" ? [] : KIND_OF_JSON[name])) };
}

export function knownOfKinds(kinds: readonly CelKind[]): Known {
  return { kinds, type: unionOf(kinds.map(jsonTypeOf)) };
}

function jsonTypeOf(kind: CelKind): Type {
  if (kind === "null") return NULL;
  if (kind === "bool") return BOOLEAN;
  if (kind === "int" || kind === "uint") return INTEGER;
  if (kind === "double" || kind === "number") return NUMBER;
  if (kind === "string" || kind === "timestamp" || kind === "duration") return STRING;
  return kind === "list" ? arrayOf() : UNKNOWN;
}

export function listOf(element: Known): Known {
  return { kinds: ["list"], type: arrayOf(element.type), origin: element.origin, member: () => element };
}

/** As in standard CEL, a map with keys of several types may be asked for a key of any type. */
export function mapWith(keys: Known, values: Known): Known {
  const hasOneKeyType = keys.kinds?.length === 1;
  return { kinds: ["map"], type: mapOf(values.type), member: () => values, keys: hasOneKeyType ? keys : DYN };
}

export function optionalOf(value: Known): Known {
  return { kinds: ["optional"], type: orNull(value.type), origin: value.origin, inner: () => value };
}

export function innerOf(optional: Known): Known {
  return optional.inner?.() ?? DYN;
}

export function mayBeNull({ kinds }: Known): boolean {
  return kinds !== undefined && kinds.length > 1 && kinds.includes("null");
}

export function nonNull(known: Known): Known {
  if (!mayBeNull(known)) return known;
  const kinds = known.kinds?.filter((kind) => kind !== "null");
  // An optional with no value is null as a result.
  return { ...known, kinds, type: kinds?.includes("optional") ? known.type : withoutNull(known.type) };
}

/** A member, with no check that it exists. */
export function memberOf(container: Known, key?: string): Known {
  if (container.member) return container.member(key);
  const { type, origin } = container;
  const declared =
    key !== undefined ? declaredType(type, key) : mayBe(container, "map") ? undefined : elementType(type);
  return { ...knownOfType(declared ?? UNKNOWN), origin };
}

/** Whether it may be an object, and every object that it may be names its fields. */
export function listsFields({ type }: Known): boolean {
  const objects = objectsOf(type);
  return objects.length > 0 && objects.every(hasFields);
}

export function keysOf(map: Known): Known {
  return map.keys ?? (map.kinds ? knownOfType(STRING) : DYN);
}

/** A value that is one of several. What lies below it is merged only when it is read, since types may have cycles. */
export function oneOf(choices: readonly Known[], budget: Budget): Known {
  const distinct = [...new Set(choices)];
  if (distinct.length === 1) return distinct[0];
  const type = unionOf(distinct.map((choice) => choice.type));
  budget.spend(TYPE_MERGE_STEPS * (distinct.length + 1) + type.members.length);
  const origin = originOf(distinct);
  if (distinct.length === 0 || distinct.some((choice) => choice.kinds === undefined)) return { type, origin };

  const members = new Map<string | undefined, Known>();
  const member = (key?: string): Known => {
    const containers = distinct.filter((choice) => mayBe(choice, "list", "map"));
    const merged =
      members.get(key) ??
      oneOf(
        containers.map((choice) => memberOf(choice, key)),
        budget,
      );
    members.set(key, merged);
    return merged;
  };
  const kinds = [...new Set(distinct.flatMap((choice) => choice.kinds ?? []))];
  const inner = once(() => oneOf(distinct.filter((choice) => mayBe(choice, "optional")).map(innerOf), budget));
  return { kinds, type, origin, member, inner, keys: distinct.some((choice) => choice.keys) ? DYN : undefined };
}

export function originOf(parts: readonly Known[]): Known["origin"] {
  return parts.some(({ origin }) => origin === "value") ? "value" : parts.find(({ origin }) => origin)?.origin;
}

export function mayBe(known: Known, ...kinds: readonly CelKind[]): boolean {
  return known.kinds?.some((kind) => kinds.includes(kind)) ?? true;
}

/** Whether it is known to be of this kind and no other. */
export function mustBe(known: Known, kind: CelKind): boolean {
  return known.kinds?.length === 1 && known.kinds[0] === kind;
}

/** Numbers of any kind compare by value, and anything but an optional compares with null. */
export function comparable(left: Known, right: Known): boolean {
  if (left.kinds === undefined) return true;
  if (mustBe(left, "null") || mustBe(right, "null")) return !mustBe(left, "optional") && !mustBe(right, "optional");
  return mayBe(right, ...left.kinds, ...(mayBe(left, ...CEL_NUMBERS) ? CEL_NUMBERS : []));
}

/** The one kind of number that it can be, if there is just one. */
export function numberKindOf(known: Known): CelKind | undefined {
  const numbers = known.kinds?.filter((kind) => CEL_NUMBERS.includes(kind));
  return numbers?.length === 1 ? numbers[0] : undefined;
}

export function describe(known: Known): string {
  const isAnyNumber = (known.kinds?.filter((kind) => CEL_NUMBERS.includes(kind)).length ?? 0) > 1;
  const kinds = known.kinds?.map((kind) => (isAnyNumber && CEL_NUMBERS.includes(kind) ? "number" : kind));
  return kinds ? [...new Set(kinds)].join(" or ") : "a value of unknown type";
}
