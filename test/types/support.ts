import { expect } from "vitest";
import { Budget } from "../../src/source/budget.ts";
import { DEFAULT_LIMITS } from "../../src/source/limits.ts";
import { typeOfSchema } from "../../src/types/from-schema.ts";
import { readSchema } from "../../src/types/read-schema.ts";

export const budget = () => new Budget(DEFAULT_LIMITS, "compile");

export const [string, integer, number, boolean] = ["string", "integer", "number", "boolean"].map((type) => ({ type }));
export const nullable = (schema) => ({ anyOf: [schema, { type: "null" }] });
export const listOf = (items) => ({ type: "array", items });
export const mapOf = (values) => ({ type: "object", additionalProperties: values });

/** An object schema. A key that ends in `?` is optional. */
export function record(fields, others = {}) {
  const keys = Object.keys(fields);
  const properties = Object.fromEntries(keys.map((key) => [key.replace(/\?$/, ""), fields[key]]));
  return { type: "object", properties, required: keys.filter((key) => !key.endsWith("?")), ...others };
}

export function schemaOf(value, options) {
  const { schema, faults } = readSchema(value, options);
  expect(faults).toEqual([]);
  return schema;
}

export const typeOf = (value, options) => typeOfSchema(schemaOf(value, options));

/** `count` definitions, each made from a reference to the one before. */
export function chain(count, link, first = integer) {
  const ref = (index) => ({ $ref: `#/$defs/d${index}` });
  const $defs = { d0: first };
  for (let index = 1; index <= count; index++) $defs[`d${index}`] = link(ref(index - 1));
  return { ...ref(count), $defs };
}
