// The two ways to declare an output: JSON Schema, and the shorthand `{ count: integer, files: [string] }`.

import type { Budget } from "../../../source/budget.ts";
import type { Path } from "../../../source/path.ts";
import { typeOfSchema } from "../../../types/from-schema.ts";
import { isSchemaKeyword } from "../../../types/keywords.ts";
import { readSchema, type SchemaFault } from "../../../types/read-schema.ts";
import type { Locate } from "../../../types/schema.ts";
import {
  arrayOf,
  BOOLEAN,
  FAILED,
  type Field,
  INTEGER,
  NULL,
  NUMBER,
  objectWith,
  STRING,
  type Type,
  UNKNOWN,
  unionOf,
} from "../../../types/type.ts";
import { getOwn, isArray, isObject, keysOf } from "../../../value/kind.ts";
import type { Value, ValueObject } from "../../../value/value.ts";
import { schemaAmbiguous } from "../messages/structure.ts";
import { BARE_OBJECT } from "../tables/types.ts";

const DECIDING_KEYWORDS = ["type", "properties", "items", "enum", "const", "$ref", "allOf", "anyOf", "oneOf"];

const TYPE_NAMES: Readonly<Record<string, Type>> = {
  string: STRING,
  number: NUMBER,
  integer: INTEGER,
  boolean: BOOLEAN,
  array: arrayOf(),
  object: BARE_OBJECT,
  null: NULL,
};

export interface Declared {
  readonly type: Type;
  readonly faults: readonly SchemaFault[];
}

export function readDeclaration(declaration: Value, budget: Budget, locate?: Locate): Declared {
  const faults: SchemaFault[] = [];
  const visit = (value: Value, path: Path): Type => {
    if (value === null || typeof value === "string") return getOwn(TYPE_NAMES, String(value)) ?? UNKNOWN;
    if (isArray(value)) {
      return arrayOf(value.length === 0 ? undefined : unionOf(value.map((item, at) => visit(item, [...path, at]))));
    }
    if (!isObject(value)) return UNKNOWN;
    if (!isJsonSchema(value)) {
      const field = looksLikeSchema(value) ? annotationAsField(value) : undefined;
      if (field) faults.push({ ...schemaAmbiguous(field), path: [...path, field], onKey: true });
      const fieldAt = (key: string, at: Path): Field => ({
        type: visit(value[key] ?? null, at),
        required: true,
        declaration: { path: at, locate },
      });
      return objectWith(new Map(keysOf(value).map((key) => [key, fieldAt(key, [...path, key])])));
    }
    const read = readSchema(value, {
      limits: budget.limits,
      budget,
      locate: locate && ((below) => locate([...path, ...below])),
    });
    for (const fault of read.faults) faults.push({ ...fault, path: [...path, ...fault.path] });
    return read.schema ? typeOfSchema(read.schema) : FAILED;
  };
  return { type: visit(declaration, []), faults };
}

export function isEmptySchema(value: Value): boolean {
  return isObject(value) && keysOf(value).length === 0;
}

export function isJsonSchema(value: ValueObject): boolean {
  return looksLikeSchema(value) && annotationAsField(value) === undefined;
}

/** Nobody describes a schema as "string", so such a `description` or `title` is a field of that type. */
function annotationAsField(value: ValueObject): string | undefined {
  return ["description", "title"].find((key) => {
    const text = getOwn(value, key);
    return typeof text === "string" && Object.hasOwn(TYPE_NAMES, text);
  });
}

function looksLikeSchema(value: ValueObject): boolean {
  const keys = keysOf(value);
  const isKeyword = (key: string): boolean => isSchemaKeyword(key) || key.startsWith("x-") || key.startsWith("$");
  return keys.every(isKeyword) && keys.some((key) => DECIDING_KEYWORDS.includes(key));
}
