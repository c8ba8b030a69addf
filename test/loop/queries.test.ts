import { describe, expect, test } from "vitest";
import { engines, failureOf } from "../support/cases.ts";
import { agent, control, document, fanOut, tool, validLoop } from "./support.ts";

const TEXT = document(
  [
    tool("t", "produces: { rows: [{ id: integer }] }"),
    fanOut("f", ".nodes.t.output.rows", "bind_as: row, filter: row.id > 0"),
    tool(
      "x",
      "params: { id: '{{ .row.id }}', a.b: ['#{{ .index }}', 1] }, on_retry: [{ emit: { kind: k, payload: '{{ .inputs.s }}' } }]",
    ),
    control("s", "sub-loop", `body: { nodes: [${agent("i", "{{ .best.score }}")}] }`),
  ],
  "t>f>x>s",
  "inputs: { s: { type: string, required: true } }\ncontract: { goal: g, stop_when: { expr: best.score > 0.5 } }\nstart: [{ kind: webhook, input_mapping: { s: '{{ .trigger.payload.s }}' } }]",
);
const loop = validLoop(TEXT);

test("slots come in the order of the file", () => {
  expect(loop.slots.map(({ address, syntax }) => `${address} ${syntax}`)).toEqual([
    "contract.goal template",
    "contract.stop_when cel",
    "start.0.input_mapping.s template",
    "nodes.f.collection template",
    "nodes.f.filter cel",
    "nodes.x.params.id template",
    'nodes.x.params["a.b"].0 template',
    "nodes.x.on_retry.0.emit.payload template",
    "nodes.s.body.nodes.i.params.agent template",
    "nodes.s.body.nodes.i.params.prompt template",
  ]);
  expect(loop.slots[1]).toMatchObject({ source: "best.score > 0.5", position: { line: 3, column: 41 } });
});

describe.each(engines)("compile on %s", (engine) => {
  const compiled = (address) => {
    const program = validLoop(TEXT, { engine }).compile(address);
    expect(program.engine).toBe(engine);
    return program;
  };
  test.each([
    ["nodes.x.params", '{"row":{"id":9007199254740993},"index":2}', '{"id":9007199254740993,"a.b":["#2",1]}'],
    ['nodes.x.params["a.b"].0', '{"index":2}', '"#2"'],
    ["nodes.f.filter", '{"row":{"id":1}}', "true"],
    ["contract.stop_when", "{}", "false"],
    ["start.0.input_mapping", '{"trigger":{"payload":{"s":1.50}}}', '{"s":1.50}'],
  ])("%s", (address, context, result) => expect(compiled(address).evaluateJson(context)).toBe(result));
});

test("a program is made once, and knows its warnings and references", () => {
  const address = "nodes.s.body.nodes.i.params.prompt";
  expect(loop.compile(address)).toBe(loop.compile(address));
  expect(loop.compile(address).warnings).toMatchObject([{ code: "history_unguarded", address }]);
  expect(loop.compile(address).references).toEqual(["best", "best.generation", "best.score"]);
});

test.each([
  ["nodes.x.params.id", undefined, { type: "integer" }],
  ["nodes.f.filter", undefined, { type: "boolean" }],
  ["nodes.t.output.rows.0.id", undefined, { type: "integer" }],
  ["inputs.s", undefined, { type: "string" }],
  ["nodes.x.params.id", "row.id", { type: "integer" }],
  ["nodes.x.params.id", ".item.id", { type: "integer" }],
  ["nodes.x.params.id", "len .inputs.s", { type: "string" }],
  ["nodes.x", "#{{ .index }}", { type: "string" }],
  ["nodes.x", "inputs.s == ' .x'", { type: "boolean" }],
  ["contract.stop_when", "best.score", { type: "number" }],
])("the type at %s of %s", (address, expression, type) => expect(loop.typeAt(address, expression)).toEqual(type));

test("a fault in an expression counts within it", () => {
  expect(failureOf(() => loop.typeAt("nodes.x", ".item.di")).diagnostics).toMatchObject([
    { code: "unresolvable_path", column: 7, endColumn: 9 },
  ]);
});

test.each([
  ["contract.goal", "inputs"],
  ["contract.stop_when", "inputs nodes generation previous best"],
  ["nodes.f.collection", "inputs nodes generation previous best trigger"],
  ["nodes.f.filter", "inputs nodes generation previous best item index trigger row"],
  ["nodes.x.output", "inputs nodes generation previous best item index progress trigger row"],
  ["nodes.x.on_retry", "inputs effect"],
  ["start.0.input_mapping.s", "trigger"],
])("%s may read %s", (address, roots) => {
  expect(Object.keys(loop.contextAt(address).properties).join(" ")).toBe(roots);
});

test("a context has no output of a node that runs later", () => {
  const nodes = loop.contextAt("nodes.f.collection").properties.nodes.properties;
  expect([nodes.t, nodes.x].map(({ properties }) => Object.keys(properties))).toEqual([
    ["output", "status"],
    ["status"],
  ]);
});

test("the listings have the slots, and for types the inputs and outputs", () => {
  const addresses = loop.slots.map(({ address }) => address).sort();
  expect(loop.summaries("context").map(({ address }) => address)).toEqual(addresses);
  expect(loop.summaries("type")).toContainEqual({ address: "nodes.t.output", summary: "object{rows}" });
  expect(loop.schemas("type")).toMatchObject({ inputs: { required: ["s"] }, "nodes.f.filter": { type: "boolean" } });
});

test.each([
  ["nodes.x.parms", 'did you mean "params"'],
  ["nodes.s.body.nodes.j", "the keys there are i"],
  ["nodes", "only the start"],
])("%s is no address", (address, words) => {
  for (const method of ["compile", "contextAt", "typeAt"]) {
    expect(failureOf(() => loop[method](address))).toMatchObject({
      code: "unknown_address",
      message: expect.stringContaining(words),
    });
  }
});

test("a wrong id is answered with the ids in the order of the file", () => {
  const loop = validLoop(document([agent("first"), agent("second")]));
  expect(failureOf(() => loop.compile("nodes.other")).diagnostics[0].help).toContain("first, second");
});
