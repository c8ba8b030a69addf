import { describe, expect, test } from "vitest";
import { z } from "zod";
import { conformValue } from "../../src/types/conform.ts";
import { conform } from "../../src/types/public-conform.ts";
import { Decimal } from "../../src/value/decimal.ts";
import { budget, chain, integer, listOf, mapOf, nullable, record, schemaOf, string } from "./support.ts";

const withDefault = (value) => ({ default: value });

describe("conform fills defaults", () => {
  const tagged = (kind, extra) => record({ kind: { const: kind }, "extra?": withDefault(extra) });
  test.each([
    ["for a missing key, keeping undeclared ones", record({ "a?": withDefault(1) }), { z: 0 }, { z: 0, a: 1 }],
    ["but not over null", record({ "a?": withDefault(1) }), { a: null }, { a: null }],
    ["inside a default", record({ "a?": record({ "b?": withDefault(2) }, withDefault({})) }), {}, { a: { b: 2 } }],
    ["in every element", listOf(record({ "a?": withDefault(1) })), [{}, { a: 2 }], [{ a: 1 }, { a: 2 }]],
    [
      "from the matched branch only",
      { oneOf: [tagged("a", 1), tagged("b", 2)] },
      { kind: "b" },
      { kind: "b", extra: 2 },
    ],
    ["own before allOf", record({ "a?": withDefault(1) }, { allOf: [record({ "a?": withDefault(2) })] }), {}, { a: 1 }],
    ["through a reference", record({ "a?": { $ref: "#/$defs/a" } }, { $defs: { a: withDefault(1) } }), {}, { a: 1 }],
    ["for a key that zod also lists as required", record({ a: withDefault(1) }), {}, { a: 1 }],
    ["unless the default does not conform", record({ "a?": { type: "string", default: 1 } }), {}, {}],
    ["or holds itself", record({ "a?": { $ref: "#", default: {} } }), {}, {}],
  ])("%s", (_rule, schema, value, filled) => expect(conform(schema, value)).toEqual(filled));

  test("into a copy, where __proto__ is a key", () => {
    const value = {};
    const filled = conform(JSON.parse('{"properties": {"__proto__": {"default": {"a": 1}}}}'), value);
    expect(JSON.stringify([filled, value])).toBe('[{"__proto__":{"a":1}},{}]');
  });
});

describe("conform names the path and no value", () => {
  const order = record({ lines: listOf(record({ qty: { type: "integer", minimum: 1 } })) });
  const cyclic = {};
  cyclic.a = cyclic;
  test.each([
    ["of a wrong type", order, { lines: [{ qty: "secret" }] }, "lines[0].qty must be integer, but is string"],
    ["of a broken bound", order, { lines: [{ qty: 1 }, { qty: 0 }] }, "lines[1].qty breaks minimum: 1"],
    ["of a missing key", order, {}, "lines is required"],
    ["inside a nullable wrapper", nullable(order), { lines: 1 }, "lines must be array"],
    ["of a key that is not allowed", record({}, { additionalProperties: false }), { a: 1 }, "a is not allowed"],
    ["past 2^53", { maximum: 9007199254740992 }, 9007199254740993n, "breaks maximum"],
    ["of equal numbers", { uniqueItems: true }, [[1], [Decimal.from("1.0")]], "same element twice"],
    ["of what is not JSON", order, { lines: [{ qty: Number.NaN }] }, "lines[0].qty"],
    ["of a cycle", mapOf({ $ref: "#" }), cyclic, "a is a cycle"],
  ])("%s", (_rule, schema, value, message) => {
    const failure = { phase: "evaluate", code: "invalid_context", message: expect.stringContaining(message) };
    expect(() => conform(schema, value)).toThrow(expect.objectContaining(failure));
  });
});

test("multipleOf is exact", () => expect(conform({ multipleOf: 0.01 }, 19.99)).toBe(19.99));

describe.each(["draft-2020-12", "draft-07", "draft-04", "openapi-3.0"])("what zod writes for %s", (target) => {
  const tree = z.object({
    get children() {
      return z.array(tree);
    },
  });
  const pet = z.discriminatedUnion("is", [z.object({ is: z.literal("cat") }), z.object({ is: z.literal("dog") })]);
  test.each([
    ["email", z.email(), "ada@example.com", "ada@"],
    ["uuid", z.uuid(), "123e4567-e89b-42d3-a456-426614174000", "123"],
    ["datetime", z.iso.datetime(), "2024-02-29T10:00:00Z", "2023-02-29T10:00:00Z"],
    ["ipv6", z.ipv6(), "::1", ":1"],
    ["base64", z.base64(), "YQ==", "YQ"],
    ["two patterns", z.string().startsWith("a.").endsWith("$"), "a.$", "ab$"],
    ["positive", z.number().positive(), 0.1, 0],
    ["nullable enum", z.enum(["a", "b"]).nullable(), null, "c"],
    ["nullable union", z.union([z.string(), z.number()]).nullable(), null, true],
    ["tuple", z.tuple([z.string(), z.int()]), ["a", 1], ["a", true]],
    ["record", z.record(z.string(), z.int()), { a: 1 }, { a: 1.5 }],
    ["discriminated union", pet, { is: "dog" }, { is: "eel" }],
    ["recursion", tree, { children: [{ children: [] }] }, { children: [{}] }],
  ])("%s", (_name, type, good, bad) => {
    const schema = z.toJSONSchema(type, { target });
    expect(conform(schema, good)).toEqual(good);
    expect(() => conform(schema, bad)).toThrow(expect.objectContaining({ code: "invalid_context" }));
  });
});

describe("where data enters a process", () => {
  const enter = (schema, value, options) =>
    conformValue(schemaOf(schema, { strict: true }), value, { budget: budget(), undeclared: "drop", ...options }).value;
  test.each([
    ["undeclared keys are dropped at any depth", listOf(record({ a: integer })), [{ a: 1, b: 2 }], [{ a: 1 }]],
    ["a map keeps its keys", mapOf(record({})), { k: { b: 2 } }, { k: {} }],
    ["unknown passes untouched", record({ a: {} }), { a: { b: 2 } }, { a: { b: 2 } }],
    [
      "anyOf takes the first branch",
      { anyOf: [record({ a: integer }), record({ b: integer })] },
      { a: 1, b: 2 },
      { a: 1 },
    ],
  ])("%s", (_rule, schema, value, entered) => expect(enter(schema, value)).toEqual(entered));

  test("a declared slot leaves out a null that its property does not take", () => {
    const schema = record({ "a?": string, "b?": nullable(string), "c?": { ...integer, default: 3 } });
    expect(enter(schema, { a: null, b: null, c: null }, { omitNull: true })).toEqual({ b: null, c: 3 });
  });
});

describe("work stays in step with the input", () => {
  const limits = { steps: 500_000 };

  test("forty unions that each use the one before twice", () => {
    const schema = chain(40, (ref) => ({ anyOf: [ref, { allOf: [ref], minimum: 0 }] }));
    expect(() => conform(schema, "x", { limits })).toThrow(expect.objectContaining({ code: "invalid_context" }));
  });

  test("a recursive union as deep as data may be", () => {
    const schema = { anyOf: [string, record({ next: { $ref: "#" }, "n?": withDefault(0) })] };
    let value = "end";
    for (let depth = 0; depth < 1000; depth++) value = { next: value };
    expect(conform(schema, value, { limits }).next.next.n).toBe(0);
  });

  test("a recursive union whose tag comes last", () => {
    const tagged = (tag) => record({ "next?": { $ref: "#" }, tag: { const: tag } });
    let value = { tag: "b" };
    for (let depth = 0; depth < 100; depth++) value = { next: value, tag: "b" };
    expect(conform({ oneOf: [tagged("a"), tagged("b")] }, value, { limits })).toEqual(value);
  });

  test("uniqueItems on a long list", () => {
    const list = Array.from({ length: 5000 }, (_, id) => ({ id }));
    expect(conform({ uniqueItems: true }, list, { limits })).toHaveLength(5000);
  });
});
