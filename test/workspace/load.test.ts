import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { SlotwiseError } from "../../src/source/error.ts";
import { load } from "../../src/workspace/load.ts";
import { ORDER, REVIEW, tiny } from "./samples.ts";

const places = ({ diagnostics }) => diagnostics.map(({ file, line, code }) => `${file}:${line} ${code}`);
const failing = (code) => expect.objectContaining({ name: "SlotwiseError", code });

describe("finding definitions", () => {
  const workspace = load({ "order.yaml": ORDER, "loop.yaml": REVIEW });

  test("each document gets its dialect", () => {
    expect(workspace.diagnostics).toEqual([]);
    expect(workspace.process("order")).toMatchObject({ dialect: "process", file: "order.yaml" });
    expect(workspace.loop("review")).toMatchObject({ dialect: "loop", file: "loop.yaml" });
    expect(workspace.definitions).toEqual([workspace.definition("order"), workspace.definition("review")]);
  });

  test.each(["apiVersion", "kind", "graph", "contract"])("%s alone makes a Loop", (key) => {
    expect(load({ a: `${key}: {}` }).definitions).toMatchObject([{ dialect: "loop" }]);
  });

  test("a miss suggests the nearest name", () => {
    expect(() => workspace.process("ordre")).toThrow(/unknown_definition.*\n.*did you mean "order"/);
    expect(() => workspace.loop("order")).toThrow(failing("unknown_definition"));
    expect(() => workspace.definition("constructor")).toThrow(failing("unknown_definition"));
  });

  test("the second of one name is reported, and the first is the one found", () => {
    const twice = load({ "a.yaml": tiny("x"), "b.yaml": `${REVIEW}---\n${tiny("x")}`, "c.yaml": REVIEW });
    expect(places(twice)).toEqual(["b.yaml:19 duplicate_id", "c.yaml:3 duplicate_id"]);
    expect(twice.process("x").file).toBe("a.yaml");
  });

  test("a slot's position is its whole scalar", () => {
    expect(load({ a: tiny("x", '"$: 1"') }).process("x").slots).toEqual([
      {
        address: "tasks.a.output",
        syntax: "expr",
        source: "$: 1",
        position: { line: 4, column: 13, endLine: 4, endColumn: 19 },
      },
    ]);
  });
});

describe.each([
  ["a process", ORDER.replace("input.price", "input.prise"), 21, 26],
  ["a Loop", REVIEW.replace("topic }}.", "topik }}."), 17, 22],
])("%s with a typo", (_dialect, text, line, column) => {
  const encode = (saved) => new TextEncoder().encode(saved);

  test.each([
    ["as text", text],
    ["as bytes", encode(text)],
    ["with a byte-order mark and CRLF", encode(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
    ["with no final newline", text.trimEnd()],
    ["with a trailing ---", `${text}---\n`],
  ])("%s", (_how, content) => {
    const file = "mes flux/é.yaml";
    expect(load({ [file]: content }).diagnostics).toMatchObject([{ file, line, column, endColumn: column + 5 }]);
  });

  test("as JSON", () => {
    expect(load({ "a.json": JSON.stringify(parse(text), null, "\t") }).diagnostics).toHaveLength(1);
  });
});

describe("load never throws for what a file holds", () => {
  test.each([
    ["nothing", "", "invalid_definition"],
    ["only a comment", "# later\n", "invalid_definition"],
    ["a scalar", "hello", "invalid_definition"],
    ["a list", "- 1", "invalid_definition"],
    ["broken YAML", "name: x\n\ttasks: 1", "invalid_definition"],
    ["UTF-16", new Uint8Array([0xff, 0xfe, 0x61, 0]), "invalid_definition"],
    ["deep nesting", "[".repeat(5000), "limit_exceeded"],
    ["an expression without quotes", tiny("x", "$: 1 + 2"), "unquoted_slot"],
    ["a condition without quotes", REVIEW.replace("graph:", "  stop_when: !true && false\ngraph:"), "unquoted_slot"],
    ["a template without quotes", REVIEW.replace("reader", "{{ .inputs.topic }}"), "unquoted_slot"],
    ["a slot in a comment", tiny("x", "order #${input.id}"), "unquoted_slot"],
    ["a leading zero in a shape", tiny("x", "{zip: 02134}"), "ambiguous_scalar"],
  ])("%s is one diagnostic", (_what, content, code) => {
    expect(load({ a: content }).diagnostics).toMatchObject([{ code, file: "a" }]);
  });

  test("bytes that are not UTF-8 are named as such", () => {
    expect(load({ a: new Uint8Array([0xe9]) }).diagnostics[0].message).toContain("not UTF-8");
  });

  test("running out of stack is a diagnostic", () => {
    const nested = `'${"{{ if 1 }}".repeat(20_000)}${"{{ end }}".repeat(20_000)}'`;
    const { diagnostics } = load({ a: REVIEW.replace("reader", nested) }, { limits: { sourceDepth: Infinity } });
    expect(diagnostics.map(({ code }) => code)).toEqual(["limit_exceeded"]);
  });

  test("running out of steps is a diagnostic", () => {
    expect(places(load({ a: ORDER }, { limits: { steps: 1 } }))[0]).toContain("limit_exceeded");
  });

  test("a call to a process whose YAML is broken draws no warning", () => {
    const parent = "name: p\ntasks:\n  - id: a\n    action: {type: child, name: kid}\n    switch: end\n";
    const workspace = load({ a: parent, b: "name: kid\ntasks: [" });
    expect(places(workspace)).toEqual(["b:2 invalid_definition"]);
    expect(() => workspace.process("kid").start()).toThrow(/bracket is not closed/);
  });

  test("a trap stops its own document from evaluating, and no other", () => {
    const workspace = load({ a: `${tiny("x", "$: 1")}---\n${tiny("y", '"$: 2"')}` });
    expect(() => workspace.process("x").compile("tasks.a.output")).toThrow(failing("unquoted_slot"));
    expect(workspace.process("x").typeAt("tasks.a.output")).toEqual({ type: "integer" });
    expect(workspace.process("y").compile("tasks.a.output").evaluate({})).toBe(2);
  });
});

describe("reporting", () => {
  test("a fault that two aliases reach is reported once", () => {
    expect(places(load({ a: tiny("x", '[&s "$: nope", *s, *s]') }))).toEqual(["a:4 unknown_reference"]);
  });

  test("the cap holds across a file's documents, each of which still refuses to evaluate", () => {
    const text = ["a", "b", "c", "d", "e"].map((name) => tiny(name, '"$: nope"')).join("---\n");
    const workspace = load({ f: text, g: tiny("g", '"$: nope"') }, { limits: { diagnostics: 2 } });
    expect(places(workspace)).toEqual([
      "f:4 unknown_reference",
      "f:10 unknown_reference",
      "f:16 limit_exceeded",
      "g:4 unknown_reference",
    ]);
    expect(() => workspace.process("e").compile("tasks.a.output")).toThrow(failing("unknown_reference"));
  });

  test("a flood of warnings hides no error, and is no error itself", () => {
    const codes = (output) =>
      load({ a: tiny("x", output) }, { limits: { diagnostics: 2 } }).diagnostics.map(({ severity }) => severity);
    expect(codes(`[${'"$: last_error", '.repeat(4)}"$: nope"]`)).toEqual(["warning", "error", "warning"]);
    expect(codes(`[${'"$: last_error", '.repeat(4)}]`)).toEqual(["warning", "warning", "warning"]);
  });
});

describe("options", () => {
  test("a catalog entry may hold other keys", () => {
    expect(load({}, { tools: { a: { input_schema: {}, description: "" } } }).diagnostics).toEqual([]);
  });

  test("the catalog types a tool's output", () => {
    const text = REVIEW.replace("run-agent", "ext__count");
    const tools = { ext__count: { output_schema: { type: "integer" } } };
    const loop = load({ a: text }, { tools }).loop("review");
    expect(loop.typeAt("nodes.read.output")).toEqual({ type: "integer" });
  });

  test.each(["wasm", "ts"])("slots run on the %s engine when it is asked for", (engine) => {
    expect(load({ a: ORDER }, { engine }).process("order").compile("tasks.pay.action.body").engine).toBe(engine);
  });

  test.each([
    ["a string for the files", () => load(ORDER)],
    ["a number for a file", () => load({ a: 1 })],
    ["a list of names for the catalog", () => load({}, { tools: ["ext__a__b"] })],
    ["a misspelt output_schema", () => load({}, { tools: { a: { inputSchema: {}, outputSchema: {} } } })],
    ["a misspelt limit", () => load({}, { limits: { step: 1 } })],
    ["a misspelt option", () => load({}, { tool: {} })],
    ["an unknown engine", () => load({}, { engine: "js" })],
  ])("%s is a wrong call", (_what, call) => {
    expect(call).toThrow(SlotwiseError);
    expect(call).toThrow(failing("invalid_option"));
  });
});
