import { afterEach, describe, expect, test } from "vitest";
import { compile, conform, load, parseJson, stringifyJson } from "../../src/index.ts";
import { slotwise } from "../cli/support.ts";
import { failureOf } from "../support/cases.ts";
import { compileOn, ENGINES } from "./support.ts";

const inherited = () => [
  Object.getOwnPropertyNames(Object.prototype),
  Object.keys(Object),
  Object.keys(Array.prototype),
];
const before = inherited();
afterEach(() => expect(inherited()).toEqual(before));

const object = (properties, more = "") => `{"type":"object","properties":{${properties}}${more}}`;

/** Syntax, source, context, result or error code, and schema. KEY stands for the key. */
const ROWS = [
  ["expr", "$: [KEY, a.KEY, a['KEY'], a[k]]", '{"KEY":1,"a":{"KEY":2},"k":"KEY"}', "[1,2,2,2]"],
  ["expr", "$: [a.KEY, a[k], k.KEY]", '{"a":{},"k":"KEY"}', "[null,null,null]"],
  ["expr", "$: keys(groupBy([k], x => x))", '{"k":"KEY"}', '["KEY"]'],
  ["expr", "$: KEY", "{}", /^missing_key$/],
  ["expr", "$: {KEY: {x: 1}}", "{}", '{"KEY":{"x":1}}'],
  ["expr", "$: {KEY: {x: 1}}.x", "{}", "null"],
  ["expr", "$: map([1], KEY => KEY)", "{}", "[1]"],
  ["expr", "$: a", '{"a":{"KEY":{"x":1},"b":[{"KEY":null}]}}', '{"KEY":{"x":1},"b":[{"KEY":null}]}'],
  ["expr", "$: KEY(1)", "{}", /^(invalid_syntax|unknown_\w+)$/],
  [
    "template",
    "{{ .KEY }} {{ len .a }} {{ range $k, $v := .a }}{{ $k }}{{ end }}",
    '{"KEY":1,"a":{"KEY":2}}',
    '"1 1 KEY"',
  ],
  ["template", "{{ json .a }}", '{"a":{"KEY":2}}', '"{\\"KEY\\":2}"'],
  ["template", "{{ .a.KEY }}", '{"a":{}}', /^missing_key$/],
  ["template", '{{ define "KEY" }}{{ $KEY := 1 }}{{ $KEY }}{{ end }}{{ template "KEY" }}', "{}", '"1"'],
  ["template", "{{ KEY 1 }}", "{}", /^(invalid_syntax|unknown_\w+)$/],
  ["cel", "[KEY, a.KEY, has(a.KEY), 'KEY' in a, size(a)]", '{"KEY":1,"a":{"KEY":2}}', "[1,2,true,true,1]"],
  ["cel", "[has(a.KEY), 'KEY' in a, a == {'KEY': 1}]", '{"a":{}}', "[false,false,false]"],
  ["cel", "{'KEY': {'x': 1}}", "{}", '{"KEY":{"x":1}}'],
  ["cel", "[1].map(KEY, KEY)", "{}", "[1]"],
  ["cel", "KEY", "{}", /^missing_key$/],
  ["cel", "a['KEY']", '{"a":{}}', /^missing_key$/],
  ["cel", "KEY(1) || 'a'.KEY()", "{}", /^(invalid_syntax|unknown_\w+)$/],
  ["expr", "$: a", '{"a":{}}', '{"KEY":{"x":1}}', object(`"a":${object('"KEY":{"default":{"x":1}}')}`)],
  ["expr", "$: KEY", "{}", /^invalid_context$/, object('"KEY":{}', ',"required":["KEY"]')],
  ["expr", "$: KEY", '{"KEY":"x"}', /^invalid_context$/, object('"KEY":{"type":"integer"}')],
  ["expr", "$: KEY", "{}", /^unknown_reference$/, object('"a":{}')],
  ["expr", "$: a", "{}", "7", object('"a":{"$ref":"#/$defs/KEY"}', ',"$defs":{"KEY":{"default":7}}')],
  ["expr", "$: a", "{}", /^invalid_schema$/, object('"a":{"$ref":"#/$defs/KEY"}', ',"$defs":{}')],
  ["expr", "$: a", "{}", /^invalid_schema$/, object('"a":{"type":"KEY"}')],
];

const PROCESS = `name: KEY
$defs: { KEY: { type: object, properties: { KEY: { type: integer } }, required: [KEY] } }
input_schema: { $ref: "#/$defs/KEY" }
config_schema: { type: object, properties: { KEY: { type: string, default: c } } }
x-base: &base { KEY: "$: input.KEY" }
tasks:
  - id: KEY
    action: { type: fetch, url: u, headers: { KEY: "$: config.KEY" }, query: { KEY: 1 }, body: { <<: *base } }
    output: { KEY: "$: self.headers['KEY'] ?? 'none'" }
    switch: end
output: "$: outputs"`;

const LOOP = `meta: { name: l }
inputs: { KEY: { type: string, default: d } }
start: [{ kind: webhook, input_mapping: { KEY: "{{ .trigger.payload.KEY }}" } }]
contract: { on_failed: [{ emit: { kind: k, payload: { KEY: "{{ .inputs.KEY }}" } } }] }
graph:
  nodes:
    - { id: a, class: action, kind: ext__a__b, produces: { KEY: string } }
    - { id: b, class: action, kind: ext__a__b, params: { KEY: "{{ .nodes.a.output.KEY }}" } }
  edges: [{ from: a, to: b }]`;

describe.each(["__proto__", "constructor", "toString", "hasOwnProperty"])("%s is a plain key", (key) => {
  const keyed = (text) => text.replaceAll("KEY", () => key);
  const expectJson = (value, json) => expect(JSON.stringify(value)).toBe(keyed(json));

  test.each(ROWS)("in %s %s on %s", (syntax, source, context, result, schema) => {
    const options = { syntax, schema: typeof schema === "string" ? JSON.parse(keyed(schema)) : undefined };
    const ways = [
      ...ENGINES.map((engine) => () => compileOn(engine, keyed(source), options).evaluateJson(keyed(context))),
      () => JSON.stringify(compile(keyed(source), options).evaluate(JSON.parse(keyed(context)))),
    ];
    for (const run of ways) {
      if (typeof result === "string") expect(run()).toBe(keyed(result));
      else expect(failureOf(run).code).toMatch(result);
    }
  });

  test("in a shape, its type, and the JSON helpers", () => {
    const json = keyed('{"KEY":{"KEY":1}}');
    for (const engine of ENGINES) expect(compileOn(engine, JSON.parse(json)).evaluateJson("{}")).toBe(json);
    const program = compile(JSON.parse(json));
    expect(Object.keys(program.type.properties)).toEqual([key]);
    for (const value of [program.evaluate(), parseJson(json), conform({ type: "object" }, JSON.parse(json))]) {
      expect(Object.getPrototypeOf(value)).toBe(Object.prototype);
      expect(stringifyJson(value)).toBe(json);
    }
  });

  test("in a process", () => {
    const workspace = load(Object.fromEntries([[key, keyed(PROCESS)]]));
    expect(workspace.diagnostics).toEqual([]);
    const run = workspace.process(key).start(JSON.parse(keyed('{"KEY":5}')));
    const { headers, query, body } = run.pending.action;
    expectJson([headers, query, body], '[{"KEY":"c"},{"KEY":1},{"KEY":5}]');
    run.resolve({ status: 200, headers: {} });
    expectJson(run.output, '{"KEY":{"KEY":"none"}}');
    expect(Object.keys(workspace.process(key).typeAt("output").properties)).toEqual([key]);
  });

  test("in a Loop", () => {
    const workspace = load({ f: keyed(LOOP) });
    expect(workspace.diagnostics).toEqual([]);
    const loop = workspace.loop("l");
    const values = JSON.parse(keyed('{"KEY":"v"}'));
    expectJson(loop.effectiveInputs({}), '{"KEY":"d"}');
    expectJson(loop.resolveStart("webhook", values), '{"KEY":"v"}');
    expectJson(loop.materializeNode("b", { nodes: { a: { output: values } } }).params, '{"KEY":"v"}');
    expect(JSON.stringify(loop.renderEffects("contract.on_failed", { inputs: values }))).toContain(
      keyed('{"KEY":"v"}'),
    );
  });

  test("and names nothing by itself", () => {
    const workspace = load({
      process: keyed("name: p\nKEY: 1\ntasks: [{ id: t, action: { type: KEY }, switch: $KEY }]"),
      loop: keyed(
        "meta: { name: l }\ninputs: { a: { type: KEY } }\ngraph: { nodes: [{ id: n, class: KEY, kind: KEY }] }",
      ),
    });
    expect(new Set(workspace.diagnostics.map(({ file }) => file))).toEqual(new Set(["process", "loop"]));
    expect(failureOf(() => workspace.definition(key)).code).toBe("unknown_definition");
    for (const name of ["p", "l"])
      expect(failureOf(() => workspace.definition(name).typeAt(key)).code).toBe("unknown_address");
  });

  test("in YAML data", async () => {
    const files = { "c.yaml": keyed("b: &b { KEY: { x: 1 } }\na: { <<: *b }") };
    const { stdout } = await slotwise(["eval", "$: [a, a.x]", "c.yaml"], { files });
    expectJson(JSON.parse(stdout), '[{"KEY":{"x":1}},null]');
  });
});
