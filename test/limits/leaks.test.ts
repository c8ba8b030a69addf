import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { compile, conform, load, parseJson } from "../../src/index.ts";
import { slotwise } from "../cli/support.ts";
import { failureOf } from "../support/cases.ts";
import { compileOn, ENGINES, encode } from "./support.ts";

const PRIVATE = /hunter2|86753/;
const CONTEXT =
  '{"s":"hunter2","n":8675309,"f":86753.09,"big":8675309e2000,"xs":["hunter2",null],"o":{"k":"hunter2"},"p":"(hunter2"}';

/** All that a logger could print of an error. */
const expectDiscreet = (error) => expect(inspect(error, { depth: 9, showHidden: true })).not.toMatch(PRIVATE);

const FAILING = {
  expr: [
    "s * 2",
    "n + s",
    "n / 0",
    "big + 1",
    "-s",
    "!n",
    "s ? 1 : 2",
    "xs == o",
    "xs[f]",
    "round(n, n)",
    "map(s, x => x)",
  ]
    .map((source) => `$: ${source}`)
    .concat("${o}", "${xs[1]}"),
  template: [".o.z", ".s.z", "len .n", "join .n .xs", 'join "," .xs', "range .s }}{{ end", "range .f }}{{ end"].map(
    (action) => `{{ ${action} }}`,
  ),
  cel: [
    "o[s]",
    "o.z",
    "xs[n]",
    "s + n",
    "int(s)",
    "double(s)",
    "n / 0",
    "int(n) * 9223372036854775807",
    "s && true",
    "s.all(x, x)",
  ],
};

const FAILING_ON_TS = [
  "timestamp(s)",
  "duration(s)",
  "uint(s)",
  "bool(s)",
  "s.matches(p)",
  "{s: 1, s: 2}",
  "timestamp(0).getHours(s)",
];

const BREACHED = [
  ["s", { type: "integer" }],
  ["s", { enum: ["a"] }],
  ["s", { pattern: "^a" }],
  ["s", { maxLength: 2 }],
  ["n", { maximum: 1 }],
  ["f", { multipleOf: 2 }],
  ["xs", { items: { type: "null" } }],
  ["o", { properties: { k: { const: 1 } } }],
  ["o", { anyOf: [{ type: "string" }, { required: ["z"] }] }],
];

describe.each(ENGINES)("on %s, no error holds a value", (engine) => {
  const expectDiscreetFailure = (program, json) => {
    expectDiscreet(failureOf(() => program.evaluateJson(json)));
    expectDiscreet(failureOf(() => program.evaluateLines(encode(json))));
  };

  test.each(Object.entries(FAILING).flatMap(([syntax, sources]) => sources.map((source) => [source, syntax])))(
    "%s",
    (source, syntax) => {
      const program = compileOn(engine, source, { syntax });
      expectDiscreetFailure(program, CONTEXT);
      expectDiscreet(failureOf(() => program.evaluate(parseJson(CONTEXT))));
    },
  );

  test.each(BREACHED)("%s against %j", (key, rules) => {
    const schema = { type: "object", properties: { [key]: rules } };
    expectDiscreetFailure(compileOn(engine, `$: ${key}`, { schema }), CONTEXT);
    expectDiscreet(failureOf(() => conform(schema, parseJson(CONTEXT))));
  });

  test.each(['{"a":hunter2}', '{"a":"hunter2', '{"a":"hunter2\\x"}', '{"a":8675309.}', '"hunter2"', "{} hunter2"])(
    "the record %s",
    (json) => expectDiscreetFailure(compileOn(engine, "$: a"), json),
  );
});

test.each(FAILING_ON_TS)("no error of %s holds a value", (source) => {
  expectDiscreet(failureOf(() => compileOn("ts", source, { syntax: "cel" }).evaluateJson(CONTEXT)));
});

test("nor does one for a JS value that JSON cannot hold", () => {
  for (const a of [new Error("hunter2"), new Map([["k", "hunter2"]]), Symbol("hunter2"), () => "hunter2"]) {
    expectDiscreet(failureOf(() => compile("$: a").evaluate({ a })));
  }
});

const PROCESS = `name: p
config_schema: { type: object, properties: { pin: { type: integer, secret: true } } }
input_schema: { type: integer }
tasks:
  - id: t
    action: { type: external, result_schema: { type: integer } }
    output: "$: input / self.result"
    switch: end`;

const LOOP = `meta: { name: l }
inputs: { n: { type: number }, e: { type: string, enum: [a] } }
start: [{ kind: webhook, input_mapping: { n: "{{ .trigger.payload.z }}" } }]
contract: { stop_when: "int(inputs.e) > 0" }
graph: { nodes: [{ id: go, class: action, kind: ext__a__b }] }`;

test("nor do the errors and faults of a process", () => {
  const process = load({ f: PROCESS }).process("p");
  expectDiscreet(failureOf(() => process.start("hunter2")));
  expectDiscreet(failureOf(() => process.start(1, { env: { GENROC_P_PIN: "hunter2" } })));
  for (const result of ["hunter2", 0]) {
    const run = process.start(8675309);
    run.resolve({ result });
    expect(run.status).toBe("failed");
    expectDiscreet([run.fault, run.trace]);
  }
});

test("nor do those of a Loop", () => {
  const loop = load({ f: LOOP }).loop("l");
  expectDiscreet(failureOf(() => loop.effectiveInputs({ n: "hunter2", e: "hunter2" })));
  expectDiscreet(failureOf(() => loop.resolveStart("webhook", { s: "hunter2" })));
  const decision = loop.decide("contract.stop_when", { inputs: { e: "hunter2" } });
  expect(decision.ok).toBe(false);
  expectDiscreet(decision);
});

test.each([
  ["c.json", '{"a": hunter2}'],
  ["c.yaml", 'a: "hunter2\\q"'],
  ["c.yaml", "a: hunter2"],
])("nor does the command print one from %s holding %j", async (name, content) => {
  const { status, stdout, stderr } = await slotwise(["eval", "$: a * 2", name], { files: { [name]: content } });
  expect(status).not.toBe(0);
  expect(stdout + stderr).toMatch(/error\[(invalid|type)_/);
  expect(stdout + stderr).not.toMatch(PRIVATE);
});

describe("a definition cannot drive a terminal or forge an annotation", () => {
  const FORGED = "\n::error::forged\r::error::forged\n ##[error]forged\x1b[2J\x07\u009b\u202e";
  const output = { [FORGED]: FORGED };
  const files = {
    "good.genroc.yaml": JSON.stringify({
      name: "p",
      tasks: [{ id: "t", output, switch: [{ raise: { code: "no", message: FORGED, data: output } }] }],
    }),
    "bad.genroc.yaml": JSON.stringify({
      name: FORGED,
      [FORGED]: 1,
      tasks: [{ id: FORGED, output: `$: ${FORGED}`, switch: FORGED }],
    }),
    "loop.yaml": JSON.stringify({
      meta: { name: "l" },
      contract: { goal: FORGED },
      graph: { nodes: [{ id: "n", class: "action", kind: "ext__a__b", params: output }] },
    }),
    "c.json": "{}",
  };
  const good = ["-f", "good.genroc.yaml"];

  test.each([
    [["lint"], 1],
    [["lint", "--format", "json"], 1],
    [["lint", "--format", "github"], 1],
    [["schema", "type", "p", ...good], 0],
    [["schema", "context", "p", ...good], 0],
    [["schema", "type", "p", "tasks.t.output", ...good], 0],
    [["render", "p", "tasks.t.output", "c.json", ...good], 0],
    [["render", "p", "tasks.t.nothing", "c.json", ...good], 1],
    [["render", "nobody", "output", "c.json"], 1],
    [["dry-run", "p", ...good], 0],
    [["materialize", "l", "-f", "loop.yaml"], 0],
  ])("through %j", async (args, wanted) => {
    const { status, stdout, stderr } = await slotwise(args, { files, terminal: true, env: { NO_COLOR: "1" } });
    expect(status, stderr).toBe(wanted);
    expect(stdout + stderr).not.toMatch(/(?!\n)[\p{Cc}\u202e]|^\s*::error::/mu);
  });
});
