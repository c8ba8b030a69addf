import { expect, test } from "vitest";
import { ORDER } from "../workspace/samples.ts";
import { slotwise } from "./support.ts";

const agent = (id, prompt, more = {}) => ({
  id,
  class: "action",
  kind: "run-agent",
  params: { agent: "a", prompt },
  ...more,
});
const control = (id, kind, more = {}) => ({ id, class: "control", kind, ...more });
const edges = (text) => text.split(" ").map((pair) => ({ from: pair.split(">")[0], to: pair.split(">")[1] }));

const FIND = agent("find", "Find.", { produces: { files: ["string"] } });
const EACH = control("each", "fan-out", { collection: "{{ .nodes.find.output.files }}", max_fan_out: 3 });

function dryRun(graph, answers = {}, { input = {}, contract, flags = ["--json"] } = {}) {
  const inputs = { n: { type: "number", default: 1 }, api_key: { type: "string", default: "none" } };
  const files = { "loop.yaml": JSON.stringify({ meta: { name: "l" }, inputs, contract, graph }) };
  return slotwise(["dry-run", "l", "--input", JSON.stringify(input), "--answers", JSON.stringify(answers), ...flags], {
    files,
  });
}

/** Each step in a few words, and then the status. */
async function walked(...args) {
  const { stdout, stderr } = await dryRun(...args);
  const { status, trace } = JSON.parse(stdout || stderr);
  const words = ({ node, lane, action, error, note }) =>
    [node, lane, action?.params?.prompt, action?.decision, error?.code, note?.split(/\W/)[0]]
      .filter((word) => word !== undefined)
      .join(" ");
  return [...trace.map(words), status];
}

test("nodes go in the order of the edges, each lane has its own outputs, and stop_when is last", async () => {
  const nodes = [
    agent("sum", "{{ .nodes.join.output.succeeded }} of {{ .nodes.each.progress.settled }}"),
    control("join", "collect"),
    agent("check", "Check {{ .nodes.fix.output.patch }}."),
    agent("fix", "Fix {{ .item }}.", { produces: { patch: "string" } }),
    EACH,
    FIND,
  ];
  const graph = { nodes, edges: edges("find>each each>fix fix>check check>join join>sum") };
  const answers = { find: { files: ["a", "b"] }, fix: [{ result: { patch: "A" } }, { result: { patch: "B" } }] };
  const contract = { stop_when: "nodes.join.output.total == 2" };
  expect(await walked(graph, answers, { contract })).toEqual([
    "find Find.",
    "each",
    "fix 0 Fix a.",
    "fix 1 Fix b.",
    "check 0 Check A.",
    "check 1 Check B.",
    "join",
    "sum 2 of 2",
    "contract.stop_when true",
    "completed",
  ]);
  expect(await walked(graph, { find: { files: [] } })).toEqual([
    "find Find.",
    "each",
    "fix skipped",
    "check skipped",
    "join",
    "sum 0 of 0",
    "completed",
  ]);
  expect(await walked(graph, { find: { files: [..."abcd"] } })).toEqual(["find Find.", "each max_fan_out", "failed"]);
});

test.each([
  [1, ["r a", "a A", "b skipped", "if skipped", "c skipped"]],
  [2, ["r b", "a skipped", "b B", "if false", "c skipped"]],
  [3, ["r b", "a skipped", "b B", "if true", "c C"]],
])("with n of %i, only the route that is decided is walked", async (n, steps) => {
  const route = control("r", "route", { routes: [{ when: "inputs.n == 1", to: "a" }], default: "b" });
  const nodes = [
    route,
    agent("a", "A"),
    agent("b", "B"),
    control("if", "branch", { condition: "inputs.n > 2" }),
    agent("c", "C"),
  ];
  expect(await walked({ nodes, edges: edges("r>a r>b b>if if>c") }, {}, { input: { n } })).toEqual([
    ...steps,
    "completed",
  ]);
});

test.each([
  [{ route: "mend" }, [], ["a A", "b B", "mend skipped", "completed"]],
  [{ route: "mend" }, [{ error: { code: "x" } }], ["a A x", "b skipped", "mend M", "completed"]],
  [{ allow_fail: true }, [{ error: { code: "x" } }], ["a A x", "b B", "mend M", "completed"]],
  [undefined, [{ error: { code: "x" } }], ["a A x", "failed"]],
])("on_error %j with the answers %j", async (on_error, a, steps) => {
  const nodes = [agent("a", "A", { on_error }), agent("b", "B"), agent("mend", "M")];
  expect(await walked({ nodes, edges: edges("a>b a>mend") }, { a })).toEqual(steps);
});

test("an input, a transform, a gate and a sub-loop need no answer", async () => {
  const map = { same: { from: "nodes.n.output" }, text: { template: "n={{ .inputs.n }}" }, fixed: { value: true } };
  const nodes = [
    { id: "n", class: "source", kind: "input", input_ref: "n" },
    { id: "t", class: "action", kind: "transform", params: { map } },
    control("g", "gate"),
    control("s", "sub-loop", {
      body: { nodes: [agent("in", "In {{ .inputs.n }}.")] },
      contract: { stop_when: "generation == 1" },
    }),
    agent("z", "{{ json .nodes.t.output }}"),
  ];
  expect(await walked({ nodes, edges: edges("n>t t>g g>s s>z") })).toEqual([
    "n",
    "t",
    "g gates",
    "s.body.nodes.in In 1.",
    "s.contract.stop_when true",
    "s",
    'z {"fixed":true,"same":1,"text":"n=1"}',
    "completed",
  ]);
});

test("the report shows a prompt as text, hides a sensitive input, and says which answers are missing", async () => {
  const nodes = [agent("find", "Use {{ .inputs.api_key }}.\n::error::x\n", { produces: { files: ["string"] } }), EACH];
  const { status, stdout, stderr } = await dryRun(
    { nodes, edges: edges("find>each") },
    { fnid: {} },
    { input: { api_key: "k-12345678" }, flags: [] },
  );
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("unused under fnid") });
  expect(stdout).toContain("  prompt\n    | Use ***.\n    | ::error::x\n");
  expect(stdout).toMatch(/stops at the error in each\n.*no output: find\n$/);
});

test("a wrong input starts nothing", async () => {
  const { status, stdout, stderr } = await dryRun({ nodes: [FIND] }, {}, { input: { n: "1" } });
  expect({ status, stdout, stderr }).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("input_validation"),
  });
});

test.each([
  ['{"id": 9007199254740993, "price": 1}', /pay.test\/9007199254740993/],
  ['{"id": 1,}', /--input:1:\d+: error\[invalid_json\]/],
])("a process takes the inline input %s", async (input, said) => {
  const { stdout, stderr } = await slotwise(["dry-run", "order", "--input", input], { files: { "order.yaml": ORDER } });
  expect(stdout + stderr).toMatch(said);
});
