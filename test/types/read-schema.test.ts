import { describe, expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { compilePattern } from "../../src/types/pattern.ts";
import { readSchema, readSharedDefs } from "../../src/types/read-schema.ts";
import { chain, integer, listOf, record, schemaOf, string } from "./support.ts";

const faultsOf = (schema, options) =>
  readSchema(schema, options).faults.map(({ path, message }) => `${path.join(".")}: ${message}`);

describe("an ordinary schema is refused", () => {
  test.each([
    ["for a misspelt type", { type: "strng" }, 'type: there is no type "strng"'],
    ["for a bound that is no number", { minimum: "1" }, "minimum: minimum must be a number"],
    ["for a negative length", { minLength: -1 }, "minLength must be a whole number"],
    ["for a unit of zero", { multipleOf: 0 }, "above 0"],
    ["for `required: true`", record({ a: { required: true } }), "properties.a.required: required must be a list"],
    ["for an empty union", { anyOf: [] }, "one or more"],
    ["for what is no schema", listOf("string"), "items: a schema must be an object or a boolean"],
    ["for a dangling reference", { $ref: "#/$defs/a" }, "names nothing"],
    ["for a reference to an inherited key", { $ref: "#/constructor" }, "names nothing"],
    ["for a cycle through no container", { anyOf: [string, { $ref: "#" }] }, "leads back to itself"],
    ["for a pattern that is no regular expression", { pattern: "[a" }, "not a regular expression"],
    ["for a dangling anchor", { $ref: "#nowhere" }, "names nothing"],
    ["for a dependency that is no list", { dependentRequired: { a: "b" } }, "lists of names"],
    ["for an enum that is not JSON", { enum: [Number.NaN] }, "enum must be JSON"],
    ["for branches nested past the limit", chain(300, (ref) => ({ anyOf: [ref, string] })), "limits.sourceDepth"],
  ])("%s", (_rule, schema, message) => expect(faultsOf(schema)).toEqual([expect.stringContaining(message)]));
});

describe("a strict schema is refused", () => {
  const endless = { $defs: { n: record({ "next?": { $ref: "#/$defs/n", default: {} } }) } };
  test.each([
    ["for an annotation that genroc lacks", { format: "email" }, 'format: a process schema cannot use "format"'],
    ["for a boolean schema", { additionalProperties: false }, "must be a mapping"],
    ["for an unquoted null", { type: ["string", null] }, "type.1: a type name must be a string"],
    ["for crossed bounds", { minItems: 2, maxItems: 1 }, "minItems is above maxItems"],
    ["for a default that does not conform", { type: "integer", default: "3" }, "default must be integer"],
    ["for a required key with a default", record({ a: { default: 1 } }), 'properties.a.default: "a" is required'],
    ["for a reference outside $defs", record({ a: { $ref: "#" } }), "cannot reach"],
    ["for a fault in an unused definition", { $defs: { a: { const: 1 } } }, "$defs.a.const"],
    ["for a cycle of references", { $defs: { a: { $ref: "#/$defs/b" }, b: { $ref: "#/$defs/a" } } }, "leads back"],
    ["for a default that holds itself", endless, "would never end"],
    ["for a secret outside config", record({ a: { secret: true } }), "only a config variable"],
  ])("%s", (_rule, schema, message) => {
    expect(faultsOf(schema, { strict: true })).toEqual([expect.stringContaining(message)]);
  });

  test("with every fault at once", () => {
    const schema = record({ a: { type: "text" }, "b?": { type: "string", default: 1 }, c: { title: "c" } });
    expect(faultsOf(schema, { strict: true })).toHaveLength(3);
  });
});

describe("shared definitions", () => {
  const { shared, faults } = readSharedDefs({
    id: integer,
    bad: { type: "int" },
    uses: listOf({ $ref: "#/$defs/bad" }),
  });
  const read = (schema) => readSchema(schema, { strict: true, shared });

  test("have their faults reported once", () => {
    expect(faults.map(({ path }) => path)).toEqual([["bad", "type"]]);
    expect(read({ $ref: "#/$defs/uses" })).toEqual({ faults: [] });
  });

  test("are one schema for all readers, unless a schema has its own", () => {
    expect(read({ $ref: "#/$defs/id" }).schema).toBe(shared.schemas.get("id"));
    expect(read({ $ref: "#/$defs/id", $defs: { id: string } }).schema.types).toEqual(["string"]);
  });
});

test("a chain of references is longer than the stack is deep", () => {
  expect(schemaOf(chain(12_000, (ref) => ref)).types).toEqual(["integer"]);
});

describe("a pattern means what it means in ECMAScript", () => {
  const texts = ["", "a", "é", "A1", "\u00a0", "\r", "\n", "\b", "[", ":", "-", "😀", "α", "(?=", "]"];
  test.each([
    ...[
      "^\\p{Letter}+$",
      "^\\P{Letter}$",
      "\\p{Script=Greek}",
      "\\p{gc=Lu}",
      "\\u00e9",
      "\\u{1F600}",
      "\\ud83d\\ude00",
    ],
    ...[
      "^\\s$",
      "^\\S$",
      "^[\\s]$",
      "^[^\\S]$",
      "^.$",
      "^[^]$",
      "[]",
      "[\\b]",
      "[[:a]",
      "\\cJ",
      "[(?=]",
      "[\\]]",
      "[a[]",
    ],
  ])("%s", (source) => {
    const pattern = compilePattern(source);
    expect(texts.filter(pattern.test)).toEqual(texts.filter((text) => new RegExp(source, "u").test(text)));
  });
});

test.each(["wasm", "ts"])("defaults that double forty times are refused when compiling on %s", (engine) => {
  const level = (n) => ({ $ref: `#/$defs/d${n}` });
  const doubling = (n) => ({ type: "object", properties: n ? { l: level(n - 1), r: level(n - 1) } : {}, default: {} });
  const $defs = Object.fromEntries(Array.from({ length: 41 }, (_, n) => [`d${n}`, doubling(n)]));
  const options = { schema: { $defs, properties: { a: level(40) } }, engine, limits: { steps: 1_000_000 } };
  expect(() => compile("$: a", options)).toThrow(expect.objectContaining({ phase: "compile", code: "limit_exceeded" }));
});
