import { describe, expect, test } from "vitest";
import { load } from "../../src/index.ts";
import { agent, control, document, fanOut, marks, tool, validLoop } from "./support.ts";

const INPUTS = `inputs:
  n: { type: number, default: 1 }
  flag: { type: boolean, default: false }
  rt: { type: runtime, default: {} }
  note: { type: string }`;
const marksOf = (nodes, edges = "", top = "") => marks(document([nodes].flat(), edges, `${INPUTS}\n${top}`));
const withParams = (kind, params, more = "") =>
  `{ id: a, class: action, kind: ${kind}, params: { ${params} }, ${more} }`;
const runAgent = (params) => withParams("run-agent", `agent: a, prompt: p, ${params}`);
const goal = (more, id = "a") =>
  withParams(
    "goal",
    "objective: o, max_turns: 1, judge: [{ id: j, type: command, check: c }], output_schema: { status: { enum: [blocked] } }",
    more,
  ).replace("id: a", `id: ${id}`);
const gate = (more) => control("a", "gate", more);
const strategy = (written) =>
  fanOut("a", ".inputs.note", `strategy: ${written}`).replace(".inputs.note", ".generation | toJson");

describe("a node", () => {
  test.each([
    [tool("a", "timeout: 1.5s, deadline: 1h0m30s, retry: { backoff: { base: 500µs, max: .5ms } }")],
    [tool("a", "timeout: 30"), "duration_invalid 30"],
    [tool("a", "timeout: 0s"), "duration_invalid 0s"],
    [tool("a", "timeout: -1s"), "duration_invalid -1s"],
    [tool("a", "timeout: 61m, deadline: 1h"), "timeout_exceeds_deadline 61m"],
    [tool("a", "timeout: 60m, deadline: 1h")],
    [tool("a", "retry: { max: 3 }"), "?unknown_key max"],
    [tool("a", "params: { model: m }"), "retired_key model"],
    [control("a", "collect", "params: { cwd: d }"), "environment_cwd_removed cwd"],
    [tool("a", "review: { decisions: [approve, aprove] }"), "review_shape_invalid decisions"],
    [tool("a", "review: { decisions: [edit, edit] }"), "review_shape_invalid decisions"],
    [tool("a", "review: { on_reject: {} }"), "review_shape_invalid on_reject"],
    [tool("a", "review: { on_reject: { route: a } }"), "error_route_backward a"],
    [tool("a", "review: { x-note: n }"), "review_shape_invalid x-note"],
    [tool("a", "review: { when: 'true' }, on_eval_error: fail"), "eval_error_policy_invalid fail"],
    [tool("a", "review: { expires: { after: soon, escalate: [{ tool: t }] } }"), "duration_invalid soon"],
    [tool("a", "result_contract: { failure_field: any }")],
    [tool("a", "result_contract: {}"), "result_contract_invalid result_contract"],
    [agent("a", "p", "result_contract: { failure_field: any }"), "result_contract_invalid result_contract"],
    [tool("a", "harvest: { kind: async }")],
    [tool("a", "harvest: { kind: later }"), "invalid_harvest harvest"],
    [agent("a", "p", "harvest: { kind: async }"), "invalid_harvest harvest"],
    [runAgent("environment: { mode: Worktree, worktree_ref: w }")],
    [runAgent("environment: { mode: worktree }"), "environment_invalid environment"],
    [runAgent("environment: { mode: root, directory: d }"), "environment_invalid environment"],
    [runAgent("runtime: '{{ .inputs.rt }}'")],
    [runAgent("runtime: '{{ .inputs.n }}'"), "runtime_validation '{{ .inputs.n }}'"],
    [runAgent("runtime: '{{ .inputs.tr }}'"), "unknown_reference tr"],
    [runAgent("runtime: { speed: slow, acp_options: [{ id: o }] }"), "runtime_validation slow"],
    [withParams("run-agent", "agent: a, promt: p"), "unresolvable_path { id: a", "?unknown_key promt"],
    [withParams("run-loop", "loop: l, mode: later"), "unresolvable_path later"],
    [withParams("run-loop", "loop: l", "on_parent_close: kill"), "parent_close_invalid kill"],
    [goal("session: { mode: continuous, handle: h }, retry: { non_retryable: [] }")],
    [goal("session: { handle: h }"), "session_spec_ambiguous session"],
    [goal("session: { mode: continuous, isolated: yes }"), "session_spec_ambiguous session"],
    [goal("retry: { backoff: { base: 1s } }"), "retry_on_goal_node backoff"],
    [goal("retry: { non_retryable: [x] }"), "retry_on_goal_node non_retryable"],
    [goal("retry: { max: 2 }"), "retry_max_unsupported max"],
    [goal("retry: { max_attempts: 2, on_failure: again }"), "retry_fresh_session_requires_continuous again"],
    [goal("").replace("objective: o", "objective: ''"), "goal_objective_required objective"],
    [gate("on_result: { passed: continue }"), "route_mapping_invalid passed"],
    [gate("on_result: { fail: {} }"), "route_mapping_invalid fail"],
    [gate("on_result: { approval: { route: a } }"), "route_mapping_invalid approval"],
    [gate("criteria: [{ metric: {} }]"), "metric_direction_required { id: a"],
    [gate("criteria: [{ metric: { direction: minimize, min_delta: -0.1 } }]"), "metric_min_delta_invalid -0.1"],
    [gate("criteria: [{ model: m, expect: exit 1 }]"), "retired_key model", "?enum_mismatch exit 1"],
    [strategy("best_effort"), "strategy_threshold_invalid strategy"],
    [strategy("{ kind: race, missing: acceptable }"), "strategy_threshold_invalid strategy"],
    [strategy("{ kind: best_effort, threshold: 0%, missing: acceptable }"), "strategy_threshold_invalid strategy"],
    [strategy("{ kind: best_effort, threshold: 3, missing: acceptable }"), "strategy_threshold_invalid strategy"],
    [
      strategy("{ kind: best_effort, threshold: { count: 0 }, missing: acceptable }"),
      "strategy_threshold_invalid strategy",
    ],
    [control("a", "wait", "params: { for: 1s, until: t }"), "wait_shape_invalid params"],
    [control("a", "wait", "params: { fro: 1s }"), "wait_shape_invalid fro"],
    [control("a", "wait", "params: { event: { filter: 'true' } }"), "wait_shape_invalid { id: a"],
    [
      control("a", "wait", "params: { event: { kind: loop.terminal, filter: 'true' } }, on_eval_error: exit"),
      "eval_error_policy_invalid exit",
    ],
    [
      control("a", "ask", "params: { prompt: p, expect: { who: { x-compozy-kind: agent } } }"),
      "request_entity_kind_invalid agent",
    ],
    [
      control(
        "a",
        "ask",
        "params: { prompt: p, expect: { ok: boolean }, expires: { after: 1h, escalate: [{ tool: t, with: { r: '{{ .effect.links.run }}' } }] } }",
      ),
      "unknown_reference effect",
    ],
    [control("s", "sub-loop", `body: { nodes: [${tool("a", "timeout: 1d")}] }`), "duration_invalid 1d"],
  ])("%s", (node, ...expected) => expect(marksOf(node)).toEqual(expected));

  test("goals in two graphs may have one handle", () => {
    expect(marksOf([goal(""), control("s", "sub-loop", `body: { nodes: [${goal("")}] }`)])).toEqual([]);
  });
});

test.each([
  ["contract: { stop_when: ' ' }", "invalid_definition ' '"],
  ["contract: { model_defaults: {} }", "retired_key model_defaults"],
  ["contract: { runtime_rules: [{ match: { id: a, type: b }, runtime: { model: m } }] }", "runtime_validation match"],
  [
    "contract: { runtime_rules: [{ match: {}, runtime: {} }] }",
    "runtime_validation match",
    "runtime_validation runtime",
  ],
  ["network_participation: { mode: live, channel_strategy: named, channel_id: ops, bounds: { max_wakes: 1 } }"],
  ...[
    "{ channel_strategy: run }",
    "{ mode: remote }",
    "{ mode: live, channel_strategy: named }",
    "{ mode: live, channel_strategy: named, channel_id: Ops }",
    "{ mode: live, channel_strategy: run, channel_id: ops }",
    "{ mode: live, channel_strategy: run, bounds: { max_wakes: 0 } }",
    "{ mode: live, channel_strategy: run, bounds: { max_wake_wall_time: 2h, max_total_wall_time: 1h } }",
  ].map((value) => [`network_participation: ${value}`, "network_participation_invalid network_participation"]),
  ["  fast: { type: runtime, default: { speed: slow, acp_options: [] } }", "input_default_invalid slow"],
  ["  key: { type: string, ref: { kind: secret } }", "input_field_unknown ref"],
])("the document: %s", (top, ...expected) => expect(marksOf(tool("a"), "", top)).toEqual(expected));

const SOURCES = [
  tool(
    "r",
    `produces: { risk: number, count: integer, name: string, xs: array, rows: [{ n: integer }], any: whatever,
      m: { type: object, additionalProperties: { properties: { k: {} } } },
      maybe: { type: [array, 'null'], items: { properties: { k: {} } } } }`.replaceAll("\n", ""),
  ),
  "{ id: child, class: action, kind: run-loop, params: { loop: other } }",
  control("sum", "collect"),
  fanOut("f", ".nodes.r.output.rows", "index_as: at"),
];
const reading = (node) => marksOf([...SOURCES, node], "r>child>sum>f>b");

test.each([
  ["inputs.n > 1 ? inputs.flag : false", "condition_not_bool inputs.n > 1 ? inputs.flag : false"],
  ["bool(inputs.flag)"],
  ["int('a') == 1", "type_mismatch 'a'"],
  ["[inputs.flag][0]", "condition_not_bool [inputs.flag][0]"],
  ["generation == null", "type_mismatch =="],
  ["at > 0.5", "type_mismatch >"],
  ["generation in [1.0, 2.0]", "type_mismatch in"],
  ["generation in [1, 2.0]"],
  ["(inputs.flag ? 1 : 2.0) == inputs.n", "type_mismatch ?"],
  ["[1, 2].all(x, x < 2.5)"],
  ["[1, 2].all(x, x == 2.0)", "type_mismatch =="],
  ["size(nodes.r.output.xs) > 0.5", "type_mismatch >"],
  ["timestamp(nodes.r.output.name) + duration('1h') > timestamp('2030-01-01T00:00:00Z')"],
  ["size(inputs) > 0 && 'r' in nodes"],
  ["'nope' in inputs", "unknown_reference 'nope'"],
  ["generation > 1 && has(previous.nodes.r)"],
  ["nodes.r.output.xs.all(inputs, inputs.ok)", "unknown_reference ok"],
  ["nodes.r.output.xs.all(item, item.ok)"],
  ["nodes.r.output.xs[0].id == 1", "unresolvable_path id"],
  ["nodes.r.output.m[inputs.note].k == 1"],
  ["nodes.r.output.maybe[0].k == 1", "unresolvable_path k"],
  ["nodes.r.output.maybe.exists(x, x.k == 1)"],
  ["nodes.child.output.loop_run_id == ''", "unresolvable_path loop_run_id"],
  ["nodes.sum.output.failed == 0"],
  ["previous.generation > 0 && previous.nodes.sum.output.failed == 0", "unresolvable_path failed"],
  ["inputs.rt.speed == 'fast'", "unresolvable_path speed"],
  ["dyn(inputs.rt).speed == 'fast'"],
  ["progress.failure_rate * 2.0 > 1.0", "?number_type_varies *"],
  ["nodes.sum.output.failed % 2 == 0", "?number_type_varies %"],
  ["nodes.r.output.rows.all(row, row.n - 1 > 0)", "?number_type_varies -"],
  ["nodes.r.output.any + 1 > 0", "?number_type_varies +"],
  ["nodes.r.output.any + nodes.r.output.any == 'a'"],
  ["nodes.r.output.name + 'a' == 'b'"],
  ["best.generation > 0 && generation - best.generation + at + nodes.f.progress.total > 2"],
  ["size(previous.route_causes) == 0", "?empty_history_differs size(previous.route_causes) == 0"],
  ["has(best.score)", "?empty_history_differs has(best.score)"],
  ["size(best) == 0", "?empty_history_differs size(best) == 0"],
  ["previous.nodes.r.output.count == 0", "?empty_history_differs previous.nodes.r.output.count == 0"],
  ["generation > 1 && best.score < 0.9"],
])("the condition %s", (condition, ...expected) => {
  expect(reading(control("b", "branch", `condition: ${JSON.stringify(condition)}`))).toEqual(expected);
});

test.each([
  ["{{ .inputs.note }} {{ .inputs.note }}", "?optional_input_unguarded note"],
  ["{{ with .nodes.r.output.m }}{{ .k }}{{ end }}", "unresolvable_path k"],
  ["{{ range .nodes.r.output.rows }}{{ .n }}{{ end }}"],
  ["{{ range .nodes.r.output.xs }}{{ .id }}{{ end }}", "unresolvable_path id"],
  ["{{ len .inputs }}", "unknown_reference inputs"],
])("the template %s", (prompt, ...expected) => expect(reading(agent("b", prompt))).toEqual(expected));

test("an undeclared output is marked at its first read in the file, which may be in a later contract", () => {
  const text = `${document([tool("t"), agent("a", "{{ .nodes.t.output.x }}")], "t>a")}contract: { stop_when: nodes.t.output.y == 1 }`;
  expect(load({ "loop.yaml": text }).diagnostics).toMatchObject([{ address: "nodes.a.params.prompt" }]);
});

describe("an error that only publishing demands", () => {
  const text = document([control("b", "branch", "condition: inputs.flag, timeout: 1d")], "", INPUTS);

  test("fails lint, and the Loop is still evaluated", () => {
    expect(marks(text)).toEqual(["condition_not_bool inputs.flag", "duration_invalid 1d"]);
    const loop = validLoop(text);
    expect(loop.decide("nodes.b.condition", { inputs: { flag: true } })).toMatchObject({ ok: true, value: true });
    expect(loop.compile("nodes.b.condition").warnings).toEqual([]);
  });

  test("may be a constant that cannot be converted", () => {
    const loop = validLoop(document([control("b", "branch", `condition: "generation > 0 || int('a') == 1"`)]));
    expect(loop.decide("nodes.b.condition", { generation: 1 })).toMatchObject({ ok: true, value: true });
  });

  test("hides no error that stops evaluation, however many there are", () => {
    const nodes = [...Array.from({ length: 9 }, (_, n) => tool(`t${n}`, "timeout: 1d")), agent("a", "{{ .nope }}")];
    const loop = load({ "loop.yaml": document(nodes) }, { limits: { diagnostics: 3 } }).loop("sample");
    expect(() => loop.materialize()).toThrow(expect.objectContaining({ code: "unknown_reference" }));
  });
});

describe("across files", () => {
  const CHILD = `meta: { name: child }
inputs: { level: { type: string, enum: [low], required: true }, n: { type: number } }
graph: { nodes: [${tool("t")}] }`;
  const codesOf = (files, options = {}) => load(files, options).diagnostics.map(({ file, code }) => `${file} ${code}`);
  const calling = (inputs) => document([withParams("run-loop", `loop: child, inputs: ${inputs}`)], "", INPUTS);

  test.each([
    ["{ level: low, n: '{{ .inputs.n }}' }"],
    ["{ level: high }", "child_input_invalid"],
    ["{ level: low, n: '3' }", "child_input_invalid"],
    ["{ level: low, n: 'at {{ .inputs.n }}' }", "child_input_invalid"],
    ["{ level: '{{ .inputs.flag }}' }", "child_input_invalid"],
    ["{ levle: low }", "child_input_invalid"],
    ["{ n: 1 }", "child_input_missing"],
  ])("a child is given %s", (inputs, ...codes) => {
    expect(codesOf({ parent: calling(inputs), child: CHILD })).toEqual(codes.map((code) => `parent ${code}`));
  });

  test("a name means the workspace's Loop, and two of one rank collide", () => {
    const files = { "ext/loop.yaml": CHILD, "a/.compozy/loops/child/loop.yaml": CHILD.replace("low", "high") };
    expect(codesOf({ ...files, parent: calling("{ level: high }") })).toEqual([]);
    expect(load(files).loop("child").file).toBe("a/.compozy/loops/child/loop.yaml");
    expect(codesOf({ ...files, ".compozy/loops/b.yaml": CHILD })).toEqual([".compozy/loops/b.yaml duplicate_id"]);
  });

  const input_schema = {
    required: ["to"],
    properties: {
      to: { required: ["room"], properties: { room: { enum: ["ops"] } } },
      tags: { items: { type: "string" } },
    },
  };
  const manifest = {
    name: "Acme",
    resources: { tools: { do: { input_schema }, other: { id: "post", input_schema } } },
  };

  test.each([
    [tool("a", "params: { to: { room: ops }, tags: [a], more: 1 }")],
    [tool("a", "params: { to: { room: dev } }"), "tool_params_invalid to"],
    [tool("a", "params: { to: {} }"), "tool_params_invalid to"],
    [tool("a", "params: { to: { room: ops }, tags: ['{{ .generation }}'] }"), "tool_params_invalid tags"],
    [tool("a"), "tool_params_invalid ext__acme__do"],
    [agent("a", "p", "on_error: { effects: [{ tool: post, with: {} }] }"), "tool_params_invalid post"],
  ])("a tool is called by %s", (node, ...expected) => {
    expect(marks(document([node]), { tools: [{ ext__b__c: {} }, manifest] })).toEqual(expected);
  });

  test.each([
    [JSON.stringify(manifest), "loop tool_params_invalid"],
    ['{ "name": "a wiki extension", "version": "1" }'],
    ['{ "name": "acme", "resources": { "tools": [] } }', "x/extension.json invalid_definition"],
    ['{ "name": "acme", "resources": { "tools": { "do": ', "x/extension.json invalid_definition"],
  ])("an extension.json that holds %s", (content, ...expected) => {
    expect([...new Set(codesOf({ "x/extension.json": content, loop: document([tool("a")]) }))]).toEqual(expected);
  });
});
