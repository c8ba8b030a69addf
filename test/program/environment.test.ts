import { describe, expect, test } from "vitest";
import { z } from "zod";
import { compile, environment, parseJson } from "../../src/index.ts";
import { shapeOfSource } from "../../src/program/source-shape.ts";
import { Translator } from "../../src/program/translator.ts";

const ORDER = {
  type: "object",
  properties: { id: { type: "integer" }, note: { type: "string" }, qty: { type: "integer", default: 1 } },
  required: ["id"],
};

const failure = (code, text = "") => expect.objectContaining({ code, message: expect.stringContaining(text) });

describe.each(["wasm", "ts"])("on %s", (engine) => {
  /** The result as JSON text, after checking that every method gives it, or fails alike. */
  function run(source, options, json) {
    const program = compile(source, { ...options, engine });
    expect(program.engine).toBe(engine);
    const lines = () => new TextDecoder().decode(program.evaluateLines(new TextEncoder().encode(`${json}\n${json}`)));
    let result: string;
    try {
      result = program.evaluateJson(json);
    } catch (error) {
      expect(() => program.evaluate(parseJson(json))).toThrow(error.message);
      expect(lines).toThrow(error.message);
      throw error;
    }
    expect(program.evaluate(parseJson(json))).toEqual(parseJson(result));
    expect(lines()).toBe(`${result}\n${result}\n`);
    return result;
  }

  test.each([
    ["expr", "$: e.a + 1", '{"a":1,"e":5}', "2"],
    ["expr", "$: e", '{"@type":1.50}', '{"@type":1.50}'],
    ["expr", "$: map(e, x => x * 2)", "[1,2]", "[2,4]"],
    ["expr", "$: e ?? 7", "null", "7"],
    ["expr", "<${e}>", '"é\\n"', '"<é\\n>"'],
    ["cel", "has(e.a) && e['b-c'] > 1", '{"a":1,"b-c":2}', "true"],
    ["cel", "e * 3 == 0.3", "0.1", "true"],
    ["template", "{{ range .e }}{{ . }},{{ end }}", "[1,2]", '"1,2,"'],
    ["template", "{{ json . }}", "false", '"{\\"e\\":false}"'],
  ])("under a root, %s %s on %s gives %s", (syntax, source, json, result) => {
    expect(run(source, { syntax, root: "e" }, json)).toBe(result);
  });

  test("under a root, the schema describes the record", () => {
    const options = { root: "order", schema: ORDER };
    expect(run("$: order.id * order.qty", options, '{"id":4}')).toBe("4");
    expect(() => run("$: order.id", options, '{"id":"4"}')).toThrow(failure("invalid_context", "order.id must be"));
    expect(() => run("$: order.note", options, "[]")).toThrow(failure("invalid_context", "order must be object"));
    expect(run("$: n + 1", { root: "n", schema: { type: "integer" } }, "1")).toBe("2");
  });

  const constants = {
    rate: 0.21,
    two: 2,
    who: "'; {{ x }}",
    allowed: ["a", "b"],
    caps: { a: 5, b: { c: 6 } },
    none: null,
  };
  test.each([
    ["expr", "$: price * rate", "2.1"],
    ["expr", "$: [who, none, caps.b.c, caps[kind], allowed[1]]", `["'; {{ x }}",null,6,5,"b"]`],
    ["expr", "$: map([1], rate => rate)", "[1]"],
    ["cel", "kind in allowed && caps[kind] == 5 && has(caps.b) && price * rate == 2.1", "true"],
    ["cel", "7 / two", "3.5"],
    ["cel", "allowed.exists(rate, rate == kind)", "true"],
    ["template", "{{ .rate }} {{ range .allowed }}{{ . }}2{{ end }} {{ .kind }}", '"0.21 a2b2 a"'],
  ])("constants hide the record's keys: %s %s", (syntax, source, result) => {
    const json = '{"price":10,"kind":"a","rate":"hidden","allowed":1}';
    const schema = {
      type: "object",
      properties: { price: { type: "number" }, kind: { enum: ["a"] }, rate: { type: "boolean" } },
      required: ["price", "kind"],
    };
    expect(run(source, { syntax, constants }, json)).toBe(result);
    expect(run(source, { syntax, constants, schema }, json)).toBe(result);
  });

  test("a key that neither the record nor the constants have is still missing", () => {
    expect(() => run("$: nope", { constants }, "{}")).toThrow(failure("missing_key"));
  });

  test("a sub-template that is given dot sees the constants", () => {
    const source = '{{ define "t" }}{{ .e.a }} {{ .rate }}{{ end }}{{ template "t" . }}';
    expect(run(source, { syntax: "template", constants, root: "e" }, '{"a":1}')).toBe('"1 0.21"');
    expect(run(source, { syntax: "template", constants }, '{"e":{"a":1}}')).toBe('"1 0.21"');
  });

  test("dot as a whole holds the constants beside a root, and is refused without one", () => {
    const options = { syntax: "template", constants: { n: 1 } };
    expect(run("{{ . }}", { ...options, root: "e" }, "2")).toBe(JSON.stringify('{"e":2,"n":1}'));
    expect(() => compile("{{ json . }}", options)).toThrow(failure("invalid_option", "as a whole"));
  });

  const POINT = {
    type: "object",
    properties: { x: { type: "integer", maximum: 9 }, y: { default: 0 } },
    required: ["x"],
  };
  test.each([
    ["$: a", { type: "boolean" }, "true", "1", "result must be boolean, but is number"],
    ["$: a * 2", { type: "integer" }, "1.5", "1.25", "result must be integer"],
    ["<${a}>", { not: { const: "<b>" } }, '"a"', '"b"', "under not"],
    [{ x: "$: a" }, POINT, "9", "10", "result.x breaks maximum: 9"],
    ["$: a", { items: POINT }, '[{"x":1}]', '[{"x":1},{}]', "result[1].x is required"],
  ])("%j is checked against %j when it is made, and left as it is", (source, expected, good, bad, said) => {
    expect(run(source, { expect: expected }, `{"a":${good}}`)).toBe(run(source, {}, `{"a":${good}}`));
    expect(() => run(source, { expect: expected }, `{"a":${bad}}`)).toThrow(failure("type_mismatch", said));
  });

  test("a CEL result is checked in its JSON form", () => {
    const options = { syntax: "cel", expect: { type: "array", items: { type: "integer", minimum: 2 } } };
    expect(run("[size(a), 2.0]", options, '{"a":"ab"}')).toBe("[2,2]");
    expect(() => run("[size(a)]", options, '{"a":"a"}')).toThrow(failure("type_mismatch", "result[0] breaks minimum"));
  });
});

describe("check", () => {
  const orders = environment({ schema: ORDER, root: "order", constants: { limit: 5, tiers: { gold: 1 } } });

  test("a sound source has its type", () => {
    expect(orders.check("$: order.id + limit")).toEqual({ ok: true, diagnostics: [], type: { type: "integer" } });
    expect(orders.check("order.id > limit", { syntax: "cel" }).type).toEqual({ type: "boolean" });
  });

  const cyclic = {};
  cyclic.self = cyclic;
  test.each([
    ["a typo in a field", "$: order.di", {}, "unresolvable_path"],
    ["a typo in the root", "$: ordre.id", {}, "unknown_reference"],
    ["a typo in a constant", "tiers.glod == 1", { syntax: "cel" }, "unresolvable_path"],
    ["a constant of the wrong type", "$: tiers * 2", {}, "type_mismatch"],
    ["a syntax error", "{{ if", { syntax: "template" }, "invalid_syntax"],
    ["a shape in CEL", ["a"], { syntax: "cel" }, "invalid_syntax"],
    ["what is no JSON", undefined, {}, "invalid_syntax"],
    ["a shape without end", cyclic, {}, "limit_exceeded"],
  ])("%s is a verdict, and what compile throws", (_what, source, options, code) => {
    const { ok, diagnostics } = orders.check(source, options);
    expect([ok, diagnostics[0].code]).toEqual([false, code]);
    expect(() => orders.compile(source, options)).toThrow(expect.objectContaining({ diagnostics }));
  });

  test.each([
    ["$: order.id", { type: "boolean" }, "the result is integer, where boolean is needed"],
    ["order.id > 1", { type: "boolean" }, "the result is string"],
    ["$: 'c'", { enum: ["a", "b"] }, "the result breaks enum"],
    ["$: 1.5", { type: "integer" }, "the result is"],
    [{ a: ["$: order.id"] }, { properties: { a: { items: { type: "string" } } } }, "result.a[0] is integer", "a.0"],
    ["$: {di: 1}", ORDER, 'lacks the required key "id"'],
    [{ id: 1, x: 2 }, { ...ORDER, additionalProperties: false }, "result.x is not declared", "x"],
  ])("%j can never fit %j", (source, expected, said, address?) => {
    const [fault] = orders.check(source, { expect: expected }).diagnostics;
    expect([fault.code, fault.message, fault.address]).toEqual([
      "type_mismatch",
      expect.stringContaining(said),
      address,
    ]);
  });

  test.each([
    ["$: order.note", { type: "string" }],
    ["$: order.id / 2", { type: "integer", minimum: 3 }],
    ["$: order", { required: ["other"] }],
    [{ id: 1 }, { ...ORDER, required: ["id", "qty"] }],
  ])("%j may fit %j", (source, expected) => expect(orders.check(source, { expect: expected }).ok).toBe(true));

  test.each(["expr", "template", "cel"])("with a root and no schema, %s refuses any other name", (syntax) => {
    const source = { expr: "$: evnet.a", template: "{{ .evnet.a }}", cel: "evnet.a" }[syntax];
    const { diagnostics } = environment({ root: "event", syntax }).check(source);
    expect(diagnostics).toMatchObject([{ code: "unknown_reference", help: expect.stringContaining('"event"') }]);
  });
});

test("the schema and the constants are read once", () => {
  const [schema, constants] = [structuredClone(ORDER), { tags: ["a"] }];
  const orders = environment({ schema, constants });
  schema.properties.qty.default = 9;
  schema.properties.id.type = "string";
  constants.tags.push("b");
  const program = orders.compile("$: [id, qty, tags]");
  program.evaluate({ id: 1 })[2].push("c");
  expect(program.evaluate({ id: 1 })).toEqual([1, 1, ["a"]]);
  expect(orders.conform({ id: 1, more: 2 })).toEqual({ id: 1, more: 2, qty: 1 });
  expect(() => orders.conform({})).toThrow(failure("invalid_context", "id is required"));
});

test("zod schemas go in as they are", () => {
  const orders = environment({ schema: z.object({ id: z.number() }) });
  const program = orders.compile("$: id", { expect: z.number().max(5) });
  expect(program.evaluate({ id: 5 })).toBe(5);
  expect(() => program.evaluate({ id: 6 })).toThrow(failure("type_mismatch", "maximum"));
  expect(() => orders.conform({ id: "5" })).toThrow(failure("invalid_context"));
});

test("a source's own constants lie over the environment's, and are literals in its IR", () => {
  const translator = new Translator({ syntax: "cel", root: "e", constants: { inputs: { repo: "a" }, kind: "k" } });
  const shape = shapeOfSource("[inputs.repo, kind, inputs['tags']]", translator.limits);
  const { ir } = translator.translate(shape, { constants: { inputs: { repo: "b", tags: ["c"] } } });
  expect(ir.root.operand.items).toEqual(["b", "k", ["c"]].map((value) => ({ op: "constant", value })));
});

test("references name the root, and no constant", () => {
  expect(compile("$: e.a.b + n", { root: "e", constants: { n: 1 } }).references).toEqual(["e.a.b"]);
});

test.each([
  ["a root that is no name", () => environment({ root: "my-event" }), "invalid_option"],
  ["a root that is a constant too", () => environment({ root: "e", constants: { e: 1 } }), "invalid_option"],
  ["a constant that is no JSON", () => environment({ constants: { at: new Date() } }), "invalid_option"],
  ["a constant that is undefined", () => environment({ constants: { at: undefined } }), "invalid_option"],
  [
    "an option of the environment given to one source",
    () => environment().compile("a", { root: "e" }),
    "invalid_option",
  ],
  ["expect given to the environment", () => environment({ expect: {} }), "invalid_option"],
  ["conform with no schema", () => environment().conform(1), "invalid_option"],
  ["a faulty schema", () => environment({ schema: { type: 1 } }), "invalid_schema"],
  ["a faulty expect, even in check", () => environment().check("a", { expect: { type: 1 } }), "invalid_schema"],
])("%s is thrown", (_what, call, code) => expect(call).toThrow(failure(code)));
