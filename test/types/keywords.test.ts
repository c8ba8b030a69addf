import { describe, expect, test } from "vitest";
import { z } from "zod";
import * as mini from "zod/mini";
import { compile, conform, environment, load } from "../../src/index.ts";
import { declarationsOf, elementType, fieldType } from "../../src/types/type.ts";
import { engines, failureOf, outcome } from "../support/cases.ts";
import { integer, listOf, nullable, number, record, string, typeOf } from "./support.ts";

describe.each(engines)("on the %s engine", (engine) => {
  function run(source, schema, value) {
    const program = compile(source, { schema, root: "p", engine, syntax: source.startsWith("$") ? "expr" : "cel" });
    expect(program.engine).toBe(engine);
    try {
      return JSON.parse(program.evaluateJson(JSON.stringify(value)));
    } catch (error) {
      return `${error.code}: ${error.diagnostics[0].message}`;
    }
  }

  const postal = JSON.parse(`{
    "properties": {"code": {"type": "string"}, "name": {"type": "string"}},
    "if": {"properties": {"country": {"const": "US"}}, "required": ["country"]},
    "then": {"properties": {"code": {"pattern": "^[0-9]{5}$"}, "tax": {"default": 7}}}
  }`);
  const nested = {
    properties: { a: { $id: "inner.json", properties: { next: { $ref: "#" }, n: integer } }, n: string },
  };
  const extensions = record({ id: string }, { patternProperties: { "^x-": integer }, additionalProperties: false });
  const evaluated = { allOf: [record({ a: integer })], unevaluatedProperties: record({ "n?": { default: 1 } }) };

  test.each([
    ["if, on the way", "$: p.code", postal, { country: "US", code: "1" }, /p.code does not match/],
    ["if, where it does not hold", "$: [p.code, p.country]", postal, { country: "CZ", code: "1" }, ["1", "CZ"]],
    ["if, about a field that is not read", "$: p.name", postal, { country: "US", code: "1", name: "n" }, "n"],
    ["a default under then", "$: p.tax", postal, { country: "US" }, 7],
    ["dependentRequired", "$: p", { dependentRequired: { a: ["b"] } }, { a: 1 }, /p.b is required/],
    [
      "dependencies, as a schema",
      "$: p",
      { dependencies: { a: record({ b: string }) } },
      { a: 1, b: 1 },
      /p.b must be string/,
    ],
    ["patternProperties", "$: (p['x-a'] ?? 0) + 1", extensions, { "x-a": 1 }, 2],
    ["patternProperties, broken", "$: p['x-a']", extensions, { "x-a": "1" }, /must be integer/],
    [
      "contains",
      "$: p",
      { contains: integer, maxContains: 1 },
      [1, 2],
      /p must have 1 to 1 of its elements match contains/,
    ],
    ["unevaluatedProperties, with its defaults", "$: p", evaluated, { a: 1, b: {} }, { a: 1, b: { n: 1 } }],
    ["unevaluatedItems", "$: p", { prefixItems: [string], unevaluatedItems: false }, ["a", 1], /p\[1\] is not allowed/],
    ["a $ref of # below a nested $id", "$: p.a.next.n", nested, { a: { next: { n: 1 } } }, 1],
    ["a $ref by $anchor", "$: p", { $ref: "#n", $defs: { a: { $anchor: "n", ...integer } } }, "1", /must be integer/],
    ["pydantic's Decimal", "$: p", { pattern: "^(?!^[-+.]*$)[+-]?0*\\d*\\.?\\d*$" }, "+.", /does not match/],
  ])("%s", (_keyword, source, schema, value, result) => {
    expect(run(source, schema, value)).toEqual(result instanceof RegExp ? expect.stringMatching(result) : result);
  });

  const tags = { ...listOf(record({ name: string }, { additionalProperties: false })), maxItems: 1 };
  const strict = record({ n: { ...integer, minimum: 5 }, s: { ...string, maxLength: 1 }, "tags?": tags });
  test.each([
    ["p.n > 0", true],
    ["size(p.s)", 3],
    ["p.s.endsWith('c')", true],
    ["$: (p.n ?? 0) == 1", true],
    ["size(p.tags)", 2],
    ["p.tags.exists(t, t.name == 'b')", true],
    ["$: map(p.tags ?? [], t => t.name)", ["a", "b"]],
    ["p.n + 0", "invalid_context: p.n breaks minimum: 5"],
    ["${p.s}", "invalid_context: p.s breaks maxLength: 1"],
    ["p.tags", "invalid_context: p.tags breaks maxItems: 1"],
  ])("only a value that is used whole is conformed: %s", (source, result) => {
    expect(run(source, strict, { n: 1, s: "abc", tags: [{ name: "a", new: 1 }, { name: "b" }] })).toEqual(result);
  });

  test.each([
    ["size(p)", 1],
    ["p == {'page': 20}", true],
    ["'page' in p", true],
    ["p.exists(k, k == 'page')", true],
  ])("a default counts in %s", (source, result) => {
    expect(run(source, record({ "page?": { ...integer, default: 20 } }), {})).toBe(result);
  });

  test("a default goes into a copy, so a read that checks less still sees the record as it was given", () => {
    const schema = {
      oneOf: [record({ "a?": { default: 1 } }, { maxProperties: 1 }), record({ a: integer, b: integer })],
    };
    expect(run("$: [p, p, p]", schema, { b: 2 })).toEqual(Array(3).fill({ b: 2, a: 1 }));
  });

  describe.each([
    ["a lookbehind", { type: "string", pattern: "(?<!a)b" }, "pattern"],
    ["a backreference", { type: "string", pattern: "(a)\\1" }, "pattern"],
    ["another document", { $ref: "other.json#/a" }, "$ref"],
    ["a dynamic reference", { $dynamicRef: "#node" }, "$dynamicRef"],
  ])("%s fails only where it is needed", (_what, rare, keyword) => {
    const schema = record({ id: integer, "rare?": rare });
    const refusal = expect.stringContaining(`schema.properties.rare.${keyword}`);

    test("not where another field is read, nor where the data lacks it", () => {
      expect([run("$: p.id", schema, { id: 1, rare: "x" }), run("$: p", schema, { id: 1 })]).toEqual([1, { id: 1 }]);
      expect(conform(schema, { id: 1 })).toEqual({ id: 1 });
    });

    test("when compiling a read of it", () => {
      const { phase, code, diagnostics } = failureOf(() => run("$: p.rare", schema, {}));
      expect([phase, code, diagnostics[0].column, diagnostics[0].message]).toEqual([
        "compile",
        "invalid_schema",
        6,
        refusal,
      ]);
    });

    test("when data is met there, even under not", () => {
      expect(run("$: p", schema, { id: 1, rare: "x" })).toEqual(refusal);
      expect(run("$: p", record({ a: { not: schema } }), { a: { id: 1, rare: "x" } })).toMatch(/^invalid_schema/);
      expect(outcome(() => conform(schema, { id: 1, rare: "x" })).code).toBe("invalid_schema");
    });
  });

  test("a default or an enum that is changed after compiling changes nothing", () => {
    const [list, choice] = [[1], { n: 1 }];
    const program = compile("$: [a, b]", {
      schema: record({ "a?": { default: { list } }, b: { enum: [choice] } }),
      engine,
    });
    list.push(2);
    choice.n = 2;
    expect(program.evaluateJson('{"b":{"n":1}}')).toBe('[{"list":[1]},{"n":1}]');
  });

  test("a Standard Schema is used by the schema of its input", () => {
    const order = z.object({ id: z.string().transform(Number), qty: z.int().default(1), mail: z.email().optional() });
    expect(run("$: [p.id, p.qty]", order, { id: "7" })).toEqual(["7", 1]);
    expect(run("$: p.mail", order, { id: "7", mail: "a..b@c.d" })).toMatch(/does not match/);
  });
});

describe("a validator's object is never taken for a JSON Schema", () => {
  const model = z.object({ id: z.string() });
  class Foreign {
    type = "object";
    validate() {}
  }
  const standard = (more) => ({ type: "object", "~standard": { version: 1, vendor: "valibot", ...more } });

  test.each([
    ["zod", model],
    ["its JSON Schema, which has the interface too", z.toJSONSchema(model)],
    ["a function, as ArkType makes", Object.assign(() => {}, { "~standard": model["~standard"] })],
  ])("%s checks the value", (_what, schema) => {
    expect(failureOf(() => conform(schema, { id: 5 })).message).toContain("id must be string");
    expect(conform(schema, { id: "5" })).toEqual({ id: "5" });
  });

  test("a JSON Schema from zod that has been changed is used as it is now", () => {
    expect(outcome(() => conform(Object.assign(z.toJSONSchema(model), { minProperties: 2 }), { id: "5" })).code).toBe(
      "invalid_context",
    );
  });

  test.each([
    ["one with no JSON Schema", standard(), "toStandardJsonSchema"],
    ["zod's small build", mini.object({ id: mini.string() }), "z.toJSONSchema"],
    ["one that JSON Schema cannot say", z.object({ at: z.date() }), "Date cannot be represented"],
    ["one with a date", z.object({ at: z.coerce.date() }), "write z.iso.datetime()"],
    ["one with a bigint", z.object({ id: z.int64() }), "write z.number(), which here takes a bigint"],
    ["one inside a JSON Schema", { properties: { id: z.string() } }, "schema.properties.id: a validator's object"],
    ["the shape of one", { id: z.string() }, "schema.id: a validator's object"],
    ["one of a library without the interface", new Foreign(), "instance of a class"],
  ])("%s is invalid_schema", (_what, schema, words) => {
    const { code, message } = failureOf(() => conform(schema, { id: 5 }));
    expect([code, message]).toEqual(["invalid_schema", expect.stringContaining(words)]);
  });
});

describe("a type keeps its description and its position", () => {
  const user = record({ login: { ...string, description: "The handle" } }, { description: "A user" });
  const ref = { $ref: "#/$defs/user" };
  const type = typeOf(
    record(
      { by: { ...ref, description: "The sender" }, owner: ref, maybe: nullable(ref), all: listOf(ref) },
      { $defs: { user } },
    ),
  );

  test.each([
    [type, "by", "The sender", ["properties", "by"]],
    [type, "owner", "A user", ["properties", "owner"]],
    [type, "maybe", "A user", ["properties", "maybe"]],
    [fieldType(type, "by"), "login", "The handle", ["$defs", "user", "properties", "login"]],
  ])("%#", (parent, key, description, path) =>
    expect(declarationsOf(parent, key)).toMatchObject([{ description, path }]),
  );

  test("also as an element", () => expect(elementType(fieldType(type, "all")).description).toBe("A user"));
});

test("a Loop's schema is never refused for a valid keyword", () => {
  const produces = record(
    { n: number, code: { pattern: "(?<=a)b" }, far: { $ref: "other.json" }, list: { contains: string } },
    { patternProperties: { "^x_": string }, dependentRequired: { n: ["code"] }, unevaluatedProperties: false },
  );
  const text = `apiVersion: compozy.loop/v1
kind: Loop
meta: { name: a }
contract: { goal: g, definition_of_done: d }
graph:
  nodes:
    - { id: a, class: action, kind: run-agent, params: { agent: x, prompt: p }, produces: ${JSON.stringify(produces)} }
    - { id: b, class: action, kind: run-agent, params: { agent: x, prompt: "{{ .nodes.a.output.n }} {{ .nodes.a.output.m }}" } }
  edges: [{ from: a, to: b }]
`;
  const errors = load({ text }).diagnostics.filter(({ severity }) => severity === "error");
  expect(errors.map(({ code, message }) => [code, message.includes('"m"')])).toEqual([["unresolvable_path", true]]);
});

test("an environment conforms as conform does", () => {
  const schema = { properties: { a: { properties: {} } } };
  expect([conform(schema, { a: 1 }), environment({ schema }).conform({ a: 1 })]).toEqual([{ a: 1 }, { a: 1 }]);
});
