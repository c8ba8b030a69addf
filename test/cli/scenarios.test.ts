import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { slotwise } from "./support.ts";

const PAY = `name: pay
input_schema: { type: object, properties: { id: { type: integer } }, required: [id] }
config_schema: { type: object, properties: { token: { type: string, secret: true, default: none-given } } }
tasks:
  - id: charge
    action:
      type: fetch
      url: "https://pay.test/\${input.id}"
      headers: { authorization: "Bearer \${config.token}" }
      responses: { 200: { type: object, properties: { ref: { type: string } }, required: [ref] } }
    on_error: [{ code: [http.402], raise: { code: declined, message: "no" } }]
    output: { id: "$: input.id", refs: ["$: self.result.ref"] }
    switch: end
output: "$: outputs.charge"`;

const PAID = "definition: pay\ninput: { id: 9007199254740993 }\nanswers: { charge: [{ result: { ref: r } }] }\n";

const run = (scenario, { files = {}, flags = [], env } = {}) =>
  slotwise(["test", ...flags], { files: { "pay.genroc.yaml": PAY, "a.scenario.yaml": scenario, ...files }, env });

test("the examples' scenarios pass", async () => {
  const { status, stdout } = await slotwise(["test", "examples"], {
    cwd: fileURLToPath(new URL("../..", import.meta.url)),
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringMatching(/[5-9] passed, 0 failed/) });
});

test("a mapping needs only the keys that it names, and the run ends with the routes not taken", async () => {
  expect(
    await run(`${PAID}expect: { output: { id: 9007199254740993.0 }, actions: { charge: [{ method: POST }] } }`),
  ).toEqual({
    status: 0,
    stderr: "",
    stdout: `ok   a.scenario.yaml

1 scenario: 1 passed, 0 failed
1 route that no scenario took:
- pay.genroc.yaml:11: tasks.charge.on_error.0: http.402 → raise declined
`,
  });
});

test.each([
  [
    "a status",
    `${PAID}expect:\n  status: raised`,
    ':5:11: error[scenario_failed]: status: expected "raised", got "completed"',
  ],
  [
    "a last digit",
    `${PAID}expect: { output: { id: 9007199254740992 } }`,
    "expected 9007199254740992, got 9007199254740993",
  ],
  ["a kind", `${PAID}expect: { output: { id: "9007199254740993" } }`, ":4:25: error[scenario_failed]: output.id"],
  ["a missing key", `${PAID}expect: { output: { di: null } }`, "output.di: expected null, got nothing"],
  ["a key of another level", `${PAID}expect: { actions: { charge: [{ amount: 1 }] } }`, "help: the keys there are "],
  ["a list's length", `${PAID}expect: { output: { refs: [] } }`, 'expected 0 elements [], got 1 element ["r"]'],
  ["a fault", `${PAID}expect: { fault: { code: declined } }`, 'fault: expected {"code":"declined"}, got nothing'],
  [
    "an action",
    `${PAID}expect: { actions: { charge: [{ method: GET }] } }`,
    'actions.charge[0].method: expected "GET"',
  ],
  ["an action too many", `${PAID}expect: { actions: { charge: [] } }`, "expected 0 elements"],
  [
    "a run that failed",
    `${PAID.replace("result: { ref: r }", "status: 500")}expect: { output: 1 }`,
    '"code":"http.500"',
  ],
  [
    "an unused answer",
    `${PAID.replace("}]", "}, {}]")}expect: { status: completed }`,
    ":3:45: error[scenario_failed]: answers.charge[1] was never",
  ],
  ["a missing answer", "definition: pay\ninput: { id: 1 }\nexpect: { actions: { charge: [{}] } }", "no answer for it"],
  ["a malformed answer", `${PAID.replace("result", "reslut")}expect: { output: 1 }`, ":3:31: error[invalid_context]"],
  [
    "a wrong input",
    "definition: pay\ninput: { id: x }\nexpect: { output: 1 }",
    ":2:14: error[invalid_context]: input.id",
  ],
  ["no expect", PAID, "expects nothing"],
  ["an empty expect", `${PAID}expect: { actions: {} }`, ":4:9: error[invalid_scenario]: this scenario expects nothing"],
  [
    "a misspelt key",
    `${PAID}expcet: { output: 1 }`,
    ':4:1: error[invalid_scenario]: there is no key "expcet"\n  help: did you mean "expect"',
  ],
  ["a misspelt status", `${PAID}expect: { status: complete }`, ":4:19: error[invalid_scenario]"],
  [
    "a misspelt task",
    `${PAID}expect: { actions: { chrage: [] } }`,
    ':4:22: error[invalid_scenario]: there is no task "chrage"',
  ],
  ["a misspelt definition", "definition: pya\nexpect: { output: 1 }", ":1:13: error[unknown_definition]"],
  ["broken YAML", "definition: pay\nexpect: { output: [", "a.scenario.yaml:2:"],
  ["an empty file", "", "must hold one document"],
])("a scenario fails for %s, and the others still run", async (_what, scenario, said) => {
  const { status, stdout } = await run(scenario, {
    files: { "b.scenario.yaml": `${PAID}expect: { status: completed }` },
  });
  expect(stdout).toContain(said);
  expect(stdout.match(/error\[/g)).toHaveLength(1);
  expect({ status, stdout }).toEqual({
    status: 1,
    stdout: expect.stringMatching(/^FAIL a.*ok {3}b.*1 passed, 1 failed/s),
  });
});

test("a scenario may expect a run to wait", async () => {
  expect((await run("definition: pay\ninput: { id: 1 }\nexpect: { status: waiting }")).status).toBe(0);
});

test("a definition with errors fails its scenarios", async () => {
  const { stdout } = await run(`${PAID}expect: { status: completed }`, {
    files: { "pay.genroc.yaml": PAY.replace("{input.id", "{input.di") },
  });
  expect(stdout).toMatch(/^FAIL a.*\npay.genroc.yaml:8:\d+: error\[unresolvable_path\]/);
});

test("only the scenario's env is read, and its secrets are masked", async () => {
  const expecting = (header) => `expect: { actions: { charge: [{ headers: { authorization: Bearer ${header} } }] } }`;
  const env = { GENROC_PAY_TOKEN: "from-outside" };
  expect((await run(PAID + expecting("none-given"), { env })).status).toBe(0);
  const { stdout } = await run(`${PAID}env: { GENROC_PAY_TOKEN: hunter2 }\n${expecting("hunter2x")}`);
  expect(stdout).toContain('expected "Bearer ***x", got "Bearer ***"');
  expect(stdout).not.toContain("hunter2");
});

test("--format github annotates the line", async () => {
  const { stdout } = await run(`${PAID}expect: { status: raised }`, { flags: ["--format", "github"] });
  expect(stdout).toMatch(/^::error file=a.scenario.yaml,line=4,col=19,.*::status: expected/m);
});

test("finding no scenario is a failure", async () => {
  expect(await slotwise(["test"], { files: { "pay.genroc.yaml": PAY } })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no scenarios"),
  });
});

test("scenarios in a folder of their own find the definitions beside it", async () => {
  const files = { "flows/pay.genroc.yaml": PAY, "tests/a.scenario.yaml": `${PAID}expect: { status: completed }` };
  for (const path of ["tests", "tests/a.scenario.yaml"])
    expect((await slotwise(["test", path], { files })).status).toBe(0);
});

describe("children", () => {
  const RESULT = "result_schema: { type: object, properties: { id: { type: integer } }, required: [id] }";
  const parent = (action, id = "call") => `name: parent
tasks:
  - id: ${id}
    action: { ${action} }
    on_error: [{ code: [declined], raise: { code: unpaid, message: no, data: ["$: error.child_index", "$: error.child_key"] } }]
    output: "$: self.result"
    switch: end
output: "$: outputs.${id}"`;
  const ONE = `type: child, name: pay, input: { id: 1 }, ${RESULT}`;
  const LIST = `type: child_list, name: pay, over: "$: [{id: 1}, {id: 2}]", ${RESULT}`;
  const MAP = `type: child_map, children: { x: { name: pay, input: { id: 1 }, ${RESULT} }, y: { name: pay, input: { id: 2 }, ${RESULT} } }`;
  const OK = "{ result: { ref: r } }";

  test.each([
    [ONE, `charge: [${OK}]`, "output: { id: 1 }, actions: { charge: [{ url: 'https://pay.test/1' }] }"],
    [ONE, `pay.charge: [${OK}]`, "actions: { pay.charge: [{}], call: [{ name: pay }] }"],
    [ONE, "call: [{ result: { id: 7 } }]", "output: { id: 7 }, actions: { charge: [] }"],
    [LIST, `charge: [${OK}, ${OK}]`, "output: [{ id: 1 }, { id: 2 }]"],
    [LIST, `charge: [${OK}, { status: 402 }]`, "fault: { code: unpaid, data: [1, null] }"],
    [MAP, `charge: [${OK}, ${OK}]`, "output: { x: { id: 1 }, y: { id: 2 } }"],
    [MAP, `charge: [{ status: 402 }, ${OK}]`, "fault: { data: [null, x] }"],
    [MAP, "charge: [{ status: 402 }, { status: 500 }]", "status: failed, fault: { code: http.500 }"],
  ])("of { %s } on { %s }", async (action, answers, expected) => {
    const scenario = `definition: parent\nanswers: { ${answers} }\nexpect: { ${expected} }`;
    expect((await run(scenario, { files: { "parent.genroc.yaml": parent(action) } })).stdout).toMatch(/^ok/);
  });

  test("a child's task that its parent also has goes by its full name", async () => {
    const { stdout } = await run("definition: parent\nexpect: { status: completed }", {
      files: { "parent.genroc.yaml": parent(ONE, "charge") },
    });
    expect(stdout).toContain('task "pay.charge" is waiting');
  });

  test.each([
    ["without end", "type: child, name: r, input: 1", "more than 100 deep"],
    [
      "in a wide tree",
      'type: child_list, name: r, over: "$: input < 30 ? [input + 1, input + 1] : []"',
      "limits.steps",
    ],
  ])("that recurse %s are stopped", async (_how, action, said) => {
    const files = {
      "r.genroc.yaml": `name: r\ninput_schema: { type: integer }\ntasks: [{ id: a, action: { ${action} }, switch: end }]`,
    };
    const { status, stdout } = await run("definition: r\ninput: 0\nexpect: { status: completed }", {
      files,
      flags: ["--limit", "steps=1e6"],
    });
    expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringContaining(said) });
  });
});
