import { expect, test } from "vitest";
import { ORDER } from "../workspace/samples.ts";
import { slotwise } from "./support.ts";

function dryRun(answers, flags = [], { env, input = '{"id": 9007199254740993, "price": 19.99}' } = {}) {
  const files = { "order.yaml": ORDER, "input.json": input, "answers.yaml": answers };
  return slotwise(["dry-run", "order", "--input", "input.json", "--answers", "answers.yaml", ...flags], { files, env });
}

test("it shows each request, answer and route", async () => {
  const request = [
    "  fetch    POST https://pay.test/9007199254740993",
    '  headers  {"authorization":"Bearer ***"}',
    '  body     {"id":9007199254740993,"total":59.97}',
  ];
  const { status, stdout } = await dryRun("pay: [{error: {code: http.timeout}}, {result: {ref: r1}}]");
  expect(status).toBe(0);
  expect(stdout.split("\n")).toEqual([
    "pay",
    ...request,
    '  answer   {"error":{"code":"http.timeout"}}',
    "  error    http.timeout",
    "  route    retry",
    "pay (attempt 2, after 1000 ms)",
    ...request,
    '  answer   {"result":{"ref":"r1"}}',
    "  route    $rest",
    "rest",
    "  delay",
    '  for      "5s"',
    "  route    end",
    "completed",
    '  output   "r1"',
    "",
  ]);
});

test.each([
  ["an ending", "pay: [{result: {ref: r1}, headers: {retry-after: 3}}]", 0, { status: "completed", output: "r1" }],
  ["a raise", "pay: [{status: 402}]", 0, { status: "raised", fault: { code: "declined", task: "pay" } }],
  ["an error that no rule routes", "pay: [{status: 500}]", 1, { status: "failed", fault: { code: "http.500" } }],
  [
    "too few answers",
    "{}",
    1,
    { status: "waiting", trace: [{ task: "pay", route: null, action: { method: "POST" } }] },
  ],
])("--json after %s", async (_what, answers, status, report) => {
  const run = await dryRun(answers, ["--json"]);
  expect({ status: run.status, report: JSON.parse(run.stdout) }).toMatchObject({ status, report });
});

test.each([[[]], [["--json"]]])("with %j a secret shows in no form", async (flags) => {
  const secret = 'hunter "2"/é';
  const echoes = [secret, encodeURIComponent(secret), JSON.stringify(secret)].join(" ");
  const answers = JSON.stringify({ pay: [{ result: { ref: echoes } }] });
  const { stdout, stderr } = await dryRun(answers, flags, { env: { GENROC_ORDER_TOKEN: secret } });
  expect(stdout).toContain("*** *** ");
  expect(stdout + stderr).not.toContain("hunter");
});

test.each([
  ["no list", "pay: {result: 1}", "pay: expected a list of answers"],
  ["a bare result", "pay: [{ref: r1}]", "pay[0].ref: this answer has a key other than"],
  ["an error with no code", "pay: [{error: timeout}]", "pay[0].error: a failure must be an object with a code"],
  ["a misspelt key of an error", "pay: [{error: {code: a, dat: 1}}]", "has a key other than code"],
  ["an error beside a status", "pay: [{error: {code: a}, status: 500}]", "must stand alone"],
  ["a status in words", "pay: [{status: ok}]", "pay[0].status: the status of an answer must be a whole number"],
  ["a list of answers alone", "- result: 1", "must hold an object"],
  ["a misspelt task", "pya: [{result: 1}]", "answers unused under pya"],
  ["one answer too few", "pay: [{error: {code: http.timeout}}]", "no further answer"],
])("answers with %s are explained", async (_what, answers, said) => {
  expect(await dryRun(answers)).toMatchObject({ status: 1, stderr: expect.stringContaining(said) });
});

test("input that breaks the schema starts nothing", async () => {
  expect(await dryRun("{}", [], { input: '{"id": 1}' })).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("price"),
  });
});

test("a process that only sleeps and loops is stopped, with every step shown", async () => {
  const tasks = "[{id: nap, action: {type: delay, for: 1s}, switch: next}, {id: again, switch: $nap}]";
  const { status, stdout, stderr } = await slotwise(["dry-run", "p", "--json"], {
    files: { "p.yaml": `name: p\ntasks: ${tasks}` },
  });
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("1000 delays in a row") });
  expect(JSON.parse(stdout).trace).toHaveLength(2001);
});

test("a long secret stays masked where a message cuts it short", async () => {
  const secret = "s".repeat(100);
  const definition = `
name: p
config_schema: { type: object, properties: { key: { type: string, secret: true } } }
tasks:
  - { id: a, action: { type: external, result_schema: { type: object, additionalProperties: { type: integer } } }, switch: end }`;
  const { stdout } = await slotwise(["dry-run", "p", "--answers", "-"], {
    files: { "p.genroc.yaml": definition },
    stdin: JSON.stringify({ a: [{ result: { [secret]: "text" } }] }),
    env: { GENROC_P_KEY: secret },
  });
  expect(stdout).toContain('result["***"] must be integer');
});

test("an answer that is left over draws a warning", async () => {
  expect(await dryRun("pay: [{status: 402}, {status: 402}]")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("answers unused under pay"),
  });
});

test("steps that the run no longer holds are counted", async () => {
  const definition = `name: p
tasks:
  - id: count
    output: { n: "$: (self.previous.n ?? 0) + 1" }
    switch: [{ case: "self.output.n < 2500", goto: $count }, { goto: end }]`;
  const ask = async (...flags) =>
    (await slotwise(["dry-run", "p", ...flags], { files: { "p.yaml": definition } })).stdout;
  expect(await ask()).toMatch(/^… 1500 steps not shown\ncount\n/);
  expect(JSON.parse(await ask("--json")).trace[0]).toMatchObject({ omittedBefore: 1500, task: "count" });
});
