import { describe, expect, test } from "vitest";
import { mismatchesOf, mismatchOf } from "../../src/types/fit.ts";
import { writtenType } from "../../src/types/shape-type.ts";
import { summary } from "../../src/types/summary.ts";
import { schemaOfType } from "../../src/types/to-schema.ts";
import { declaredType, EMPTY, EMPTY_ARRAY, INTEGER, isOpen, orNull, unionOf } from "../../src/types/type.ts";
import { Widener } from "../../src/types/widening.ts";
import { budget, chain, integer, listOf, mapOf, nullable, number, record, string, typeOf } from "./support.ts";

const printed = (type) => schemaOfType(type, budget());
const linked = (value) => record({ value, "next?": { $ref: "#" } });

describe("the type of a schema", () => {
  test.each([
    [
      "a default makes a key certain",
      record({ id: integer, "note?": string, "n?": { default: 1 } }),
      "object{id, note?, n}",
    ],
    ["null comes last", { type: ["null", "integer"] }, "integer|null"],
    ["number absorbs integer", { anyOf: [integer, { ...number, minimum: 0 }] }, "number"],
    ["unknown absorbs everything", { anyOf: [string, {}] }, "unknown"],
    ["an enum gives the kinds", { enum: ["a", 1, null] }, "string|integer|null"],
    ["an enum rules kinds out", { type: ["string", "null"], enum: ["a"] }, "string"],
    ["allOf intersects kinds", { allOf: [number, { type: ["integer", "string"] }] }, "integer"],
    ["allOf joins properties", { allOf: [record({ a: string }), record({ "b?": string })] }, "object{a, b?}"],
    [
      "branches refine their parent",
      record({ "a?": string }, { oneOf: [{ required: ["a"] }, {}] }),
      "object{a}|object{a?}",
    ],
    ["properties imply an object", { properties: { a: string } }, "object{a?}"],
    ["OpenAPI's nullable reference", { nullable: true, allOf: [listOf(string)] }, "array<string>|null"],
    ["a map", mapOf(integer), "map<integer>"],
    ["false", false, "never"],
  ])("%s", (_rule, schema, words) => expect(summary(typeOf(schema))).toBe(words));

  test("is open only under `additionalProperties: true`", () => {
    expect([true, {}].map((values) => isOpen(declaredType(typeOf(mapOf(values)), "k")))).toEqual([true, false]);
  });
});

describe("a type as a schema", () => {
  test.each([
    ["enum and bounds", record({ a: { ...string, enum: ["x"] }, "b?": { ...integer, minimum: 1, default: 2 } })],
    ["a closed object", record({ a: { ...string, pattern: "^a" } }, { additionalProperties: false })],
    ["a tuple", { type: "array", prefixItems: [string], items: integer }],
    ["a nullable list", nullable(listOf(string))],
    ["plain scalars", { type: ["string", "null"] }],
  ])("keeps %s", (_rule, schema) => expect(printed(typeOf(schema))).toEqual(schema));

  test("lets `[]` vanish beside another list, unless that one may not be empty", () => {
    const orEmpty = (schema) => printed(unionOf([typeOf(schema), EMPTY_ARRAY]));
    expect(orEmpty(listOf(string))).toEqual(listOf(string));
    expect(orEmpty({ ...listOf(string), minItems: 1 }).anyOf).toHaveLength(2);
  });

  test("writes recursion as a reference", () => {
    const node = record({ value: integer, "next?": { $ref: "#/$defs/type1" } });
    expect(printed(typeOf(linked(integer)))).toEqual({ ...node, $defs: { type1: node } });
  });

  test.each([
    ["forty definitions that each use the one before twice", chain(40, (ref) => record({ a: ref, b: ref }))],
    [
      "forty unions that do",
      chain(40, (ref) => ({
        anyOf: [
          { ...ref, minimum: 1 },
          { ...ref, maximum: 9 },
        ],
      })),
    ],
    ["a chain deeper than the stack", chain(5000, listOf)],
  ])("stays small for %s", (_rule, schema) => {
    expect(JSON.stringify(printed(typeOf(schema))).length).toBeLessThan(2 * JSON.stringify(schema).length);
  });
});

describe("fitting", () => {
  const reasonOf = (source, target, mode) => mismatchOf(typeOf(source), typeOf(target), budget(), mode)?.reason;
  const doubling = () => chain(40, (ref) => record({ a: ref, b: ref }));

  test.each([
    ["anything into unknown", listOf(string), {}],
    ["integer into number", integer, number],
    ["a defaulted key into a required one", record({ "a?": { ...integer, default: 1 } }), record({ a: integer })],
    ["extra keys", record({ a: integer, b: string }), record({ a: integer })],
    ["tighter bounds", { ...integer, exclusiveMinimum: 1 }, { ...number, minimum: 1 }],
    ["an enum, value by value", { enum: ["a", "b"] }, { anyOf: [{ const: "a" }, { const: "b" }] }],
    ["recursive types", linked(integer), linked(number)],
    ["shared types", doubling(), doubling()],
    ["unknown, where a declaration narrows", record({ a: {} }), record({ a: string }), "narrows"],
    [
      "null into an optional key of a declared slot",
      record({ a: nullable(string) }),
      record({ "a?": string }),
      "declared",
    ],
  ])("accepts %s", (_rule, source, target, mode) => expect(reasonOf(source, target, mode)).toBeUndefined());

  test.each([
    ["unknown", {}, string, "the value is unknown, where string is needed"],
    ["number as integer", listOf(number), listOf(integer), "[*] is number, where integer is needed"],
    ["an optional key", record({ "a?": string }), record({ a: string }), 'the value may lack the required key "a"'],
    [
      "null in an optional key",
      record({ a: nullable(string) }),
      record({ "a?": string }),
      "a may be null, where string is needed",
    ],
    ["a key that breaks a map", record({ a: integer }), mapOf(string), "a is integer, where string is needed"],
    ["a bound that is not implied", integer, { ...integer, maximum: 5 }, "the value is not known to meet maximum: 5"],
    ["a recursive mismatch", linked(number), linked(integer), "value is number, where integer is needed"],
    ["an undeclared key of a declared slot", record({ b: string }), record({}), "b is not declared", "declared"],
  ])("refuses %s", (_rule, source, target, reason, mode) => expect(reasonOf(source, target, mode)).toBe(reason));

  test("tests written scalars by value, and finds each faulty leaf", () => {
    const constant = (value) => ({ kind: "constant", value });
    const shape = { kind: "array", items: [constant(1), constant(7), { kind: "slot", slot: orNull(INTEGER) }] };
    const target = typeOf(listOf({ anyOf: [{ ...integer, maximum: 5 }, string] }));
    const mismatches = mismatchesOf(
      writtenType(shape, (type) => type),
      target,
      budget(),
    );
    expect(mismatches.map(({ path, reason }) => [path, reason])).toEqual([
      [[1], "[1] breaks maximum: 5"],
      [[2], "[2] is not known to meet maximum: 5"],
    ]);
  });

  test("says whether only null is at fault", () => {
    const onlyNull = (source) => mismatchOf(typeOf(nullable(source)), typeOf(string), budget()).onlyNull;
    expect([onlyNull(string), onlyNull(integer)]).toEqual([true, false]);
  });
});

test("a widener turns a value that nests itself into a cycle", () => {
  const [widener, site] = [new Widener(), {}];
  let estimate = EMPTY;
  for (let seen = -1; seen !== widener.version; ) {
    seen = widener.version;
    estimate = widener.widen(estimate, widener.object(site, [["prev", orNull(estimate)]]));
  }
  expect(printed(estimate).$defs.type1).toEqual(record({ prev: nullable({ $ref: "#/$defs/type1" }) }));
});
