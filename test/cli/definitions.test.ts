import { describe, expect, test } from "vitest";
import { ORDER, REVIEW, tiny } from "../workspace/samples.ts";
import { slotwise } from "./support.ts";

const files = {
  "order.yaml": ORDER,
  "loop.yaml": REVIEW,
  "faulty.yaml": tiny("faulty", '{good: "$: 1", bad: "$: nope"}'),
  "context.yaml": "input: {id: 9007199254740993, price: 19.99}\ninputs: {topic: tides}\n",
  "inputs.yaml": "topic: '{{ .inputs.other }}'\n",
};
const ask = (args, options) => slotwise(args, { files, ...options });

describe("schema", () => {
  test.each([
    [["type", "order", "tasks.pay.output.ref"], { type: "string" }],
    [["type", "order", "tasks.pay.output", "-e", "-input.id"], { type: "integer" }],
    [["context", "order", "tasks.pay.output.self.status"], { type: "integer" }],
    [["context", "order", "tasks.pay.output", "-e", "self.result.ref"], { type: "string" }],
    [["type", "review", "nodes.read.params.prompt"], { type: "string" }],
  ])("%j prints one schema and nothing else", async (args, schema) => {
    const { status, stdout, stderr } = await ask(["schema", ...args]);
    expect({ status, schema: JSON.parse(stdout), stderr }).toEqual({ status: 0, schema, stderr: "" });
  });

  test("with no address, one line each, or one object", async () => {
    expect((await ask(["schema", "type", "order"])).stdout).toMatch(/^tasks.pay.output +object\{ref\}$/m);
    expect(JSON.parse((await ask(["schema", "type", "order", "--json"])).stdout).output).toEqual({ type: "string" });
  });

  test("a definition with errors answers, with a warning", async () => {
    expect(await ask(["schema", "type", "faulty", "tasks.a.output.good"])).toEqual({
      status: 0,
      stdout: expect.stringContaining('"integer"'),
      stderr: expect.stringContaining("has 1 error"),
    });
  });
});

describe("render", () => {
  test.each([
    [["order", "tasks.pay.action.body", "context.yaml"], '{"id":9007199254740993,"total":59.97}\n'],
    [["review", "nodes.read.params.prompt", "context.yaml", "--raw"], "Read about\ntides.\n\n"],
    [["review", "contract.goal", "--lines"], '"Review a"\n"Review b"\n'],
  ])("%j", async (args, stdout) => {
    const stdin = '{"inputs":{"topic":"a"}}\n{"inputs":{"topic":"b"}}\n';
    expect(await ask(["render", ...args], { stdin })).toEqual({ status: 0, stdout, stderr: "" });
  });
});

describe("render, in an effect", () => {
  const loop = `
meta: { name: alert }
inputs: { api_key: { type: string }, urgent: { type: boolean } }
graph:
  nodes:
    - id: get_token
      class: action
      kind: compozy__ship
      params: { key: "{{ .inputs.api_key }}" }
      on_retry:
        - tool: notify
          with:
            key: "{{ .inputs.api_key }}"
            text: "{{ .effect.failure.cause }}"
            header: "Bearer {{ .effect.failure.code }}"
            password: { old: "{{ .effect.failure.code }}" }
            urgent: "{{ .inputs.urgent }}"`;
  const record = (urgent) =>
    JSON.stringify({
      inputs: { api_key: "k-42", urgent },
      effect: { failure: { cause: "at https://me:pw@host", code: "c-7" } },
    });
  const render = (address, args, stdin = `\ufeff${record(true)}`) =>
    slotwise(["render", "alert", `nodes.get_token.${address}`, ...args], { files: { "loop.yaml": loop }, stdin });
  const HIDDEN = "[REDACTED]";
  const sent = {
    key: HIDDEN,
    text: `at https://${HIDDEN}@host`,
    header: `Bearer ${HIDDEN}`,
    password: HIDDEN,
    urgent: true,
  };

  test.each([
    ["on_retry", [{ tool: "notify", with: sent }]],
    ["on_retry.0.with", sent],
    ["on_retry.0.with.key", HIDDEN],
    ["on_retry.0.with.text", sent.text],
    ["on_retry.0.with.password.old", HIDDEN],
    ["params.key", "k-42"],
  ])("%s shows what a host would send", async (address, result) => {
    for (const args of [["-"], ["--lines"]]) {
      expect(await render(address, args)).toEqual({ status: 0, stdout: `${JSON.stringify(result)}\n`, stderr: "" });
    }
  });

  test("blank and bad lines, and --filter, work as for any slot", async () => {
    const stdin = `${record(false)}\r\n\n{\n${record(1)}\n${record(true)}`;
    expect(await render("on_retry.0.with.urgent", ["--filter", "--keep-going"], stdin)).toEqual({
      status: 1,
      stdout: `${record(true)}\n`,
      stderr: expect.stringMatching(/line 3: .*invalid_json[\s\S]*line 4: .*type_mismatch[\s\S]*2 bad lines/),
    });
  });
});

test("materialize prints the definition as authored and the contract filled in once", async () => {
  expect(JSON.parse((await ask(["materialize", "review", "--inputs", "inputs.yaml"])).stdout)).toMatchObject({
    executed_definition: { contract: { goal: "Review {{ .inputs.topic }}" } },
    materialized_contract: { goal: "Review {{ .inputs.other }}" },
  });
});

test.each([
  [["schema", "type", "ordre"], /did you mean "order"\? .*faulty, order, review/],
  [["schema", "type", "order", "tasks.pya.output"], /did you mean "pay"/],
  [["schema", "type", "order", "tasks.pay.output", "-e", "self.result.reff"], /unresolvable_path/],
  [["render", "faulty", "tasks.a.output.good"], /^faulty.yaml:4:.*unknown_reference/],
  [["render", "review", "contract.gaol"], /unknown_address/],
  [["materialize", "review"], /input_validation.*topic/],
  [["materialize", "order"], /no Loop named "order": it is a process/],
])("%j is a fault in the input", async (args, stderr) => {
  expect(await ask(args)).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(stderr) });
});

test("when a name is missed, the files that could not be read are shown", async () => {
  const { stderr } = await slotwise(["schema", "type", "a"], { files: { "a.genroc.yaml": "name: a\n\0" } });
  expect(stderr).toMatch(/a.genroc.yaml:2.*invalid YAML[\s\S]*no definition named "a"/);
});

describe.each(["wasm", "ts"])("render on %s fills in what a run would", (engine) => {
  const process = `name: shop
config_schema:
  type: object
  properties: { host: { type: string, default: localhost }, port: { type: integer }, mode: { type: string } }
  required: [port]
tasks: [{ id: a, output: { url: "\${config.host}:\${config.port}", all: "$: config" }, switch: end }]`;
  const loop = `meta: { name: greet }
inputs: { who: { type: string, default: world }, rate: { type: number, default: 1.50 } }
graph:
  nodes:
    - id: a
      class: action
      kind: compozy__say
      params: { text: "{{ .inputs.who }} {{ .inputs.rate }}" }
      on_retry: [{ tool: notify, with: { text: "{{ .inputs.who }} {{ .inputs.rate }}" } }]`;
  const env = { GENROC_SHOP_HOST: "shop.test", GENROC_GLOBAL_HOST: "other.test", GENROC_GLOBAL_PORT: "80" };

  test.each([
    ["shop", "tasks.a.output.url", {}, "shop.test:80"],
    ["shop", "tasks.a.output.url", { config: { host: "given" } }, "given:80"],
    ["shop", "tasks.a.output.all", {}, '{"host":"shop.test","port":80}'],
    ["greet", "nodes.a.params.text", {}, "world 1.50"],
    ["greet", "nodes.a.params.text", { inputs: { who: "me" } }, "me 1.50"],
    ["greet", "nodes.a.on_retry.0.with.text", { inputs: { who: "me" } }, "me 1.50"],
  ])("%s %s on %j", async (name, address, context, result) => {
    const options = { files: { "shop.yaml": process, "loop.yaml": loop }, env, stdin: JSON.stringify(context) };
    const args = ["render", name, address, "-", "--raw", "--engine", engine];
    expect(await slotwise(args, options)).toEqual({ status: 0, stdout: `${result}\n`, stderr: "" });
  });
});

describe("a process's secret config", () => {
  const files = {
    "p.genroc.yaml": `name: p
config_schema: { type: object, properties: { key: { type: string, secret: true, default: by-default } } }
tasks: [{ id: a, output: { one: "k=\${config.key}", all: "$: config", n: 2.50 }, switch: end }]`,
  };

  test.each([
    ["its default", {}, "{}"],
    ["the environment", { GENROC_P_KEY: "from-env" }, "{}"],
    ["the context", { GENROC_P_KEY: "from-env" }, '{"config":{"key":"given"}}'],
  ])("is masked by render when it comes from %s", async (_source, env, stdin) => {
    const { stdout } = await slotwise(["render", "p", "tasks.a.output", "-"], { files, env, stdin });
    expect(stdout).toBe('{"one":"k=***","all":{"key":"***"},"n":2.50}\n');
  });

  test.each([["type"], ["context"]])("has no default in schema %s", async (question) => {
    const { stdout } = await slotwise(["schema", question, "p", "tasks.a.output"], { files });
    expect([stdout.includes('"key"'), stdout.includes("by-default")]).toEqual([true, false]);
  });
});

test.each([
  ["its default", "{}"],
  ["the context", '{"inputs":{"api_token":"hunter2"}}'],
])("render masks a Loop's sensitive input from %s", async (_source, stdin) => {
  const loop = `meta: { name: l }
inputs: { api_token: { type: string, default: by-default }, who: { type: string, default: Ada } }
graph: { nodes: [{ id: go, class: action, kind: ext__a__b, params: { a: "{{ .inputs.who }} has {{ .inputs.api_token }}" } }] }`;
  const { stdout } = await slotwise(["render", "l", "nodes.go.params", "-"], { files: { "loop.yaml": loop }, stdin });
  expect(stdout).toBe('{"a":"Ada has ***"}\n');
});
