import { getOwn, isArray, isObject, keysOf } from "../value/kind.ts";
import { isNumeric, isWhole } from "../value/number.ts";
import type { Shape } from "../value/shape.ts";
import type { Value } from "../value/value.ts";
import type { TypeName } from "./schema.ts";
import { arrayOf, EMPTY, EMPTY_ARRAY, FAILED, objectOf, scalarType, type Type, unionOf } from "./type.ts";
import { type Containers, FRESH } from "./widening.ts";

/** The narrowest type name that a value has: a whole number is an integer. */
export function typeNameOf(value: Value): TypeName {
  if (value === null) return "null";
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "boolean";
  if (isNumeric(value)) return isWhole(value) ? "integer" : "number";
  return isArray(value) ? "array" : "object";
}

/** The type of a value, without `enum` or bounds. */
export function typeOfValue(value: Value): Type {
  if (isArray(value)) return value.length === 0 ? EMPTY_ARRAY : arrayOf(unionOf(value.map(typeOfValue)));
  if (isObject(value)) return objectOf(keysOf(value).map((key) => [key, typeOfValue(getOwn(value, key) ?? null)]));
  const name = typeNameOf(value);
  return name === "array" || name === "object" ? EMPTY : scalarType(name);
}

/** The type that only this scalar has, so that fitting tests the value itself. */
export function exactType(value: Value): Type {
  const name = typeNameOf(value);
  return name === "array" || name === "object" ? typeOfValue(value) : scalarType(name, { enum: [value] });
}

/** The type of what a shape builds. */
export function shapeType<Slot>(
  shape: Shape<Slot>,
  typeOf: (slot: Slot) => Type,
  containers: Containers = FRESH,
): Type {
  if (shape.isUnchecked) return FAILED;
  const visit = (part: Shape<Slot>): Type => shapeType(part, typeOf, containers);
  switch (shape.kind) {
    case "slot":
      return typeOf(shape.slot);
    case "constant":
      return typeOfValue(shape.value);
    case "array":
      return shape.items.length === 0 ? EMPTY_ARRAY : containers.array(shape, unionOf(shape.items.map(visit)));
    case "object":
      return containers.object(
        shape,
        shape.entries.map(([key, member]) => [key, visit(member)]),
      );
  }
}

/** A shape's type for fitting: scalars keep their values and lists their positions, so a mismatch's path finds the leaf. */
export function writtenType<Slot>(shape: Shape<Slot>, typeOf: (slot: Slot) => Type): Type {
  if (shape.isUnchecked) return FAILED;
  switch (shape.kind) {
    case "slot":
      return typeOf(shape.slot);
    case "constant":
      return exactType(shape.value);
    case "array": {
      const prefix = shape.items.map((item) => writtenType(item, typeOf));
      const rules = { minItems: prefix.length, maxItems: prefix.length };
      return { members: [{ kind: "array", prefix, items: EMPTY, rules }] };
    }
    case "object":
      return objectOf(shape.entries.map(([key, member]) => [key, writtenType(member, typeOf)]));
  }
}
