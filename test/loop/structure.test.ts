import { describe, expect, test } from "vitest";
import { load } from "../../src/index.ts";
import { failureOf } from "../support/cases.ts";
import { agent, control, document, fanOut, marks, tool } from "./support.ts";

const SLUG = "inputs: { slug: { type: string, required: true } }";
const source = (id) => `{ id: ${id}, class: source, kind: input, input_ref: slug }`;
const route = (body) => control("r", "route", body);

describe("the document", () => {
  test.each([
    ["a wrong kind", document([agent("a")], "", "kind: Job"), ["invalid_definition Job"]],
    [
      "an unknown key holds no slot",
      document([agent("a", "Go.", "colour: '{{ x'")], "", "x-team: 1"),
      ["?unknown_key colour"],
    ],
    ["no graph", "kind: Loop\nmeta: { name: a }\n", ["non_terminating_structure kind: Loop"]],
    ["no nodes", document([]), ["non_terminating_structure nodes"]],
    ["a graph that is a list", "graph: [1]\nmeta: { name: a }\n", ["invalid_definition graph"]],
    [
      "a node that is a string",
      document(["word", agent("a", "{{ .nodes.word.status }}")], "word>a"),
      ["invalid_definition word"],
    ],
    [
      "inputs that are a list",
      document([agent("a", "{{ .inputs.x }}")], "", "inputs: [x]"),
      ["invalid_definition inputs"],
    ],
    ["a goal that is a list", document([agent("a")], "", "contract: { goal: [x] }"), ["invalid_definition goal"]],
    [
      "a blank stop_when",
      document([agent("a")], "", "contract: { stop_when: { expr: '' } }"),
      ["invalid_definition expr"],
    ],
    [
      "a stop_when with no expr",
      document([agent("a")], "", "contract: { stop_when: { exp: a } }"),
      ["invalid_definition exp"],
    ],
    ["an unknown start", document([agent("a")], "", "start: [{ kind: cron }]"), ["invalid_definition cron"]],
    ["a number with a leading zero", document([tool("a", "params: { zip: 02134 }")]), ["ambiguous_scalar 02134"]],
  ])("%s", (_rule, text, expected) => expect(marks(text)).toEqual(expected));
});

test.each(["load-tasks", "loadTasks", "Load_tasks"])("the id %s is one fault, where others spell it well", (id) => {
  const reader = agent("b", "{{ .nodes.load_tasks.status }} {{ .nodes.other.status }}");
  expect(marks(document([agent(id), reader], "load_tasks>b"))).toEqual([
    `node_id_invalid ${id}`,
    "unknown_reference other",
  ]);
});

describe("a node", () => {
  test.each([
    ["no id", "{ class: control, kind: collect }", ["node_id_invalid { class: control"]],
    ["the id contract", control("contract", "collect"), ["node_id_invalid contract"]],
    ["an unknown class", "{ id: a, class: step, kind: collect }", ["unknown_reference step"]],
    ["no kind", "{ id: a, class: source }", ["unknown_source_kind { id: a"]],
    ["a kind of another class", "{ id: a, class: action, kind: branch }", ["unknown_action_kind branch"]],
    ["no params", "{ id: a, class: action, kind: run-loop }", ["unresolvable_path { id: a"]],
    ["neither agent nor prompt", "{ id: a, class: action, kind: run-agent }", ["unresolvable_path { id: a"]],
    ["params that are a list", "{ id: a, class: action, kind: run-agent, params: [] }", ["invalid_definition params"]],
    ["a blank prompt", agent("a", " "), ["unresolvable_path { id: a"]],
    ["no map", "{ id: a, class: action, kind: transform }", ["unresolvable_path { id: a"]],
    [
      "a key of a map with no source",
      "{ id: a, class: action, kind: transform, params: { map: { k: {} } } }",
      ["invalid_definition k"],
    ],
    [
      "a map that is a list",
      "{ id: a, class: action, kind: transform, params: { map: [] } }",
      ["invalid_definition map"],
    ],
    ["no pattern", "{ id: a, class: source, kind: file-import, parse: text }", ["unresolvable_path { id: a"]],
    ["events elsewhere", agent("a", "Go.", "events: []"), ["watch_events_shape_invalid events"]],
    ["a sub-loop with no body", control("a", "sub-loop"), ["non_terminating_structure { id: a"]],
    ["a condition that YAML read as a boolean", control("a", "branch", "condition: true"), ["invalid_definition true"]],
    ["a policy with no condition", agent("a", "Go.", "on_eval_error: fail"), ["eval_error_policy_invalid fail"]],
    [
      "a review may only fail",
      agent("a", "Go.", "review: { when: 'true' }, on_eval_error: exit"),
      ["eval_error_policy_invalid exit"],
    ],
    [
      "a missing condition does not fault its policy",
      control("a", "branch", "on_eval_error: exit"),
      ["condition_not_bool { id: a"],
    ],
    ["a blank optional slot is absent", agent("a", "Go.", "review: { when: ' ' }"), []],
    ["an effect with nothing", agent("a", "Go.", "on_pause: [{ with: {} }]"), ["effect_shape_invalid { with: {} }"]],
    ["an emit with no kind", agent("a", "Go.", "on_pause: [{ emit: {} }]"), ["effect_shape_invalid emit"]],
    [
      "an emit beside with",
      agent("a", "Go.", "on_pause: [{ emit: { kind: k }, with: {} }]"),
      ["effect_shape_invalid with"],
    ],
    [
      "an escalation is an effect list",
      control("a", "gate", "expires: { after: 1h, escalate: [{}] }"),
      ["effect_shape_invalid {}"],
    ],
  ])("%s", (_rule, node, expected) => expect(marks(document([node]))).toEqual(expected));

  test("a kind in the catalog is a tool", () => {
    expect(marks(document(["{ id: a, class: action, kind: jira }"]), { tools: { jira: {} } })).toEqual([]);
  });
});

describe("an input", () => {
  test.each([
    ["x:", ["input_type_required x"]],
    ["x: { type: constructor }", ["input_type_invalid constructor"]],
    ["x: { type: ref, ref: { kind: planet } }", ["input_ref_kind_invalid planet"]],
    ["x: { type: ref, ref: { kind: loop, name: a } }", ["input_field_unknown name"]],
    ["x: { tpye: string }", ["input_field_unknown tpye"]],
    ["x: { type: ref, refs: { kind: loop } }", ["input_field_unknown refs"]],
    ["x: { type: ref, ref: { knd: loop } }", ["input_field_unknown knd"]],
    ["x: { optional: true }", ["input_type_required x", "input_field_unknown optional"]],
    ["x: { type: agent, enum: [a] }", ["input_enum_invalid enum"]],
    ["x: { type: string, enum: [] }", ["input_enum_invalid enum"]],
    ["x: { type: string, enum: [a, a], default: b }", ["input_enum_invalid a"]],
    ["x: { type: string, enum: [a, ' ', 1] }", ["input_enum_invalid ' '"]],
    ["x: { type: runtime, default: { heat: high } }", ["input_default_invalid default"]],
    ["x: { type: number, default: null }", []],
    ["x: { type: string, required: sure }", ["invalid_definition sure"]],
  ])("%s", (input, expected) => {
    const reader = control("a", "branch", "condition: has(inputs.x)");
    expect(marks(document([reader], "", `inputs:\n  ${input}`))).toEqual(expected);
  });
});

describe("the graph", () => {
  const [a, b, c] = ["a", "b", "c"].map((id) => agent(id));
  test.each([
    ["an edge between two cycles is on neither", [a, b, c], "a>b b>b a>a", ["cycle { from: b"]],
    [
      "a cycle hides order and reachability",
      [source("s"), agent("a", "{{ .nodes.s.output }}"), b],
      "a>b>a",
      ["cycle { from: a"],
    ],
    ["a bad edge hides them too", [source("s"), agent("a", "{{ .nodes.s.output }}")], "s>aa", ["unknown_reference aa"]],
    ["only the head of a part that is cut off", [source("s"), a, b], "a>b", ["unreachable_node { id: a"]],
    [
      "a bad edge does not take item away",
      [source("s"), fanOut("f", ".inputs.slug"), agent("a", "{{ .item.x }}")],
      "s>f>aa",
      ["unknown_reference aa"],
    ],
    [
      "nor does a misspelt fan-out",
      [fanOut("f", ".inputs.slug").replace("fan-out", "fanout"), agent("a", "{{ .item.x }}")],
      "f>a",
      ["unknown_control_kind fanout"],
    ],
    ["a route that is right", [route("routes: [{ when: 'true', to: a }], default: b"), a, b], "r>a r>b", []],
    ["no routes", [route("default: b"), a, b], "r>a r>b", ["route_target_invalid { id: r"]],
    [
      "a misspelt target is one fault",
      [route("routes: [{ when: 'true', to: aa }], default: b"), a, b],
      "r>a r>b",
      ["route_target_invalid aa"],
    ],
    [
      "a target named twice",
      [route("routes: [{ when: 'true', to: a }], default: a"), a],
      "r>a",
      ["route_target_invalid a"],
    ],
    [
      "an edge that no route names",
      [route("routes: [{ when: 'true', to: a }], default: b"), a, b, c],
      "r>a r>b r>c",
      ["route_target_invalid { id: r"],
    ],
    [
      "a route with no when",
      [route("routes: [{ to: a }], default: b"), a, b],
      "r>a r>b",
      ["condition_not_bool { id: r"],
    ],
    [
      "a route may only fail",
      [route("routes: [{ when: 'true', to: a }], default: b, on_eval_error: exit"), a, b],
      "r>a r>b",
      ["eval_error_policy_invalid exit"],
    ],
    ["no bound", [control("f", "fan-out", "collection: '{{ .inputs.slug }}'")], "", ["fan_out_unbounded { id: f"]],
    [
      "a bound of zero",
      [control("f", "fan-out", "collection: '{{ .inputs.slug }}', max_fan_out: 0")],
      "",
      ["fan_out_unbounded 0"],
    ],
    ["an alias that is no name", [fanOut("f", ".inputs.slug", "bind_as: Row")], "", ["iteration_name_conflict Row"]],
    ["the alias output", [fanOut("f", ".inputs.slug", "index_as: output")], "", ["iteration_name_conflict output"]],
    ["twin aliases", [fanOut("f", ".inputs.slug", "bind_as: x, index_as: x")], "", ["iteration_name_conflict x"]],
    [
      "an enclosing alias",
      [fanOut("f", ".inputs.slug", "bind_as: x"), fanOut("g", ".x", "index_as: x")],
      "f>g",
      ["iteration_name_conflict x"],
    ],
    [
      "an alias is free again after collect",
      [fanOut("f", ".inputs.slug", "bind_as: x"), control("c", "collect"), fanOut("g", ".inputs.slug", "bind_as: x")],
      "f>c>g",
      [],
    ],
  ])("%s", (_rule, nodes, edges, expected) => expect(marks(document(nodes, edges, SLUG))).toEqual(expected));
});

describe("faults", () => {
  test("each has its address and the valid names", () => {
    const text = document(
      [agent("a", "{{ .inputs.slgu }}"), control("b", "branch", "condition: nodes.aa.status == ''")],
      "",
      SLUG,
    );
    expect(load({ "loop.yaml": text }).diagnostics).toMatchObject([
      { address: "nodes.a.params.prompt", file: "loop.yaml", help: 'did you mean "slug"? the inputs are slug' },
      { address: "nodes.b.condition", help: expect.stringContaining("the nodes are a, b") },
    ]);
  });

  test("one that an alias repeats is reported once", () => {
    const contract = "contract:\n  on_done: &e [{ tool: t, with: { x: '{{ .generation }}' } }]\n  on_failed: *e";
    expect(marks(document([agent("a")], "", contract))).toEqual(["unknown_reference generation"]);
  });

  test("a flood is capped, and the slots that were left out still answer", () => {
    const nodes = Array.from({ length: 30 }, (_, n) => agent(`n${n}`, "{{ .nope }}"));
    const loop = load({ "loop.yaml": document(nodes) }, { limits: { diagnostics: 5 } }).loop("sample");
    expect(loop.diagnostics.map(({ code }) => code)).toEqual([...Array(5).fill("unknown_reference"), "limit_exceeded"]);
    expect(loop.typeAt("nodes.n29.params.agent")).toEqual({ type: "string" });
  });

  test.each([
    ["compile", "nodes.a.params.agent"],
    ["effectiveInputs", {}],
    ["materialize", {}],
    ["materializeNode", "a", {}],
    ["renderEffects", "contract.on_done", {}],
    ["resolveStart", 0],
  ])("a Loop with errors refuses %s", (method, ...args) => {
    const loop = load({ "loop.yaml": document([agent("a", "{{ .nope }}")]) }).loop("sample");
    expect(failureOf(() => loop[method](...args))).toMatchObject({ phase: "compile", code: "unknown_reference" });
  });
});
