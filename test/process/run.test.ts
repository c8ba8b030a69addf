import { describe, expect, test } from "vitest";
import { Decimal } from "../../src/value/decimal.ts";
import { failureOf } from "../support/cases.ts";
import { object, processOf, workspaceOf } from "./support.ts";

const N = object({ n: "integer" });
const oneTask = (keys, root = "") => processOf(`tasks: [{ id: a, switch: end, ${keys} }]\n${root}`);
const routes = (run) => run.trace.map(({ task, route }) => `${task} ${route}`);

describe("starting", () => {
  test("input gets its defaults, loses undeclared keys and stays exact", () => {
    const schema = object({ id: "integer", "who?": { type: "string", default: "world" } });
    const run = oneTask("", `input_schema: ${schema}\noutput: "$: input"`).start({ id: 9007199254740993n, other: 1 });
    expect(run.status).toBe("completed");
    expect(run.output).toEqual({ id: Decimal.from("9007199254740993"), who: "world" });
  });

  test("input that breaks its schema is thrown, with its path", () => {
    const error = failureOf(() => oneTask("", `input_schema: ${N}`).start({ n: "one" }));
    expect([error.code, error.diagnostics[0].message]).toEqual([
      "invalid_context",
      "input.n must be integer, but is string",
    ]);
  });

  test("a definition with errors does not start", () => {
    const process = workspaceOf("tasks: [{ id: a, switch: $b }]").process("p");
    expect(failureOf(() => process.start({})).code).toBe("invalid_route");
  });

  test("with no output the result is null, and an ended run takes no answer", () => {
    const run = oneTask("").start();
    expect([run.output, run.pending, run.fault]).toEqual([null, undefined, undefined]);
    expect(failureOf(() => run.resolve({})).code).toBe("invalid_state");
    expect(failureOf(() => run.reject({ code: "x" })).code).toBe("invalid_state");
  });

  test("the host may change what it gave and what it got", () => {
    const input = { list: [1] };
    const run = oneTask("action: { type: external, input: '$: input' }", "output: '$: input'").start(input);
    input.list.push(2);
    run.pending.action.input.list.push(3);
    run.resolve({});
    expect(run.output).toEqual({ list: [1] });
  });
});

test.each([
  [
    "a fetch posts unless told otherwise",
    "action: { type: fetch, url: '$: 5' }",
    { type: "fetch", url: "5", method: "POST" },
  ],
  [
    "a fetch has its task's timeout, and no null in its query",
    "timeout: 5s, action: { type: fetch, url: u, method: get, query: { a: null, b: [1, null], c: x }, body: null }",
    { type: "fetch", url: "u", method: "GET", query: { b: [1], c: "x" }, body: null, timeout: "5s" },
  ],
  [
    "a declared body leaves out an optional null",
    `action: { type: fetch, url: u, body: { a: null, b: null }, body_schema: ${object({ "a?": "string", b: "null" })} }`,
    { type: "fetch", url: "u", method: "POST", body: { b: null } },
  ],
  [
    "a timeout mapping",
    "action: { type: external, timeout: { until: '08:00', tz: UTC } }",
    { type: "external", timeout: { until: "08:00", tz: "UTC" } },
  ],
  ["a delay", "action: { type: delay, for: '$: 2 * 500' }", { type: "delay", for: 1000 }],
  ["a child with no input is sent {}", "action: { type: child, name: p }", { type: "child", name: "p", input: {} }],
  [
    "a child_list",
    "action: { type: child_list, name: p, over: '$: [1]' }",
    { type: "child_list", name: "p", over: [1] },
  ],
  [
    "a child_map",
    "action: { type: child_map, children: { x: { name: p, input: 1 } } }",
    { type: "child_map", children: { x: { name: "p", input: 1 } } },
  ],
])("pending: %s", (_rule, keys, action) => {
  expect(oneTask(keys).start().pending).toStrictEqual({
    task: "a",
    attempt: 1,
    retryDelayMs: 0,
    onlyOnce: false,
    action,
  });
});

describe("answers", () => {
  const outcome = (action, answer) => {
    const run = oneTask(`action: { ${action} }, output: "$: self"`, "output: '$: outputs.a'").start();
    if (answer.code) run.reject(answer);
    else run.resolve(answer);
    return run.fault ?? run.output;
  };
  const fetch = `type: fetch, url: u, responses: { 200: ${N}, 204: null, 404: ${N} }`;
  const children = `type: child_map, children: { x: { name: q, result_schema: ${N}, raises: { no: ${N} } }, y: { name: q } }`;

  test.each([
    [
      "a result is conformed",
      fetch,
      { result: { n: 1, x: 2 }, headers: { ETag: "e" } },
      { result: { n: 1 }, status: 200, headers: { etag: "e" } },
    ],
    [
      "a status with no body gives null",
      fetch,
      { status: 204, result: "x" },
      { result: null, status: 204, headers: {} },
    ],
    ["an untyped result is not kept", "type: external", { result: 1 }, {}],
    [
      "a child_list's is an array",
      `type: child_list, name: q, over: "$: [1]", result_schema: ${N}`,
      { result: [{ n: 1, x: 2 }] },
      { result: [{ n: 1 }] },
    ],
    ["a child_map's has the declared keys", children, { result: { x: { n: 1 }, y: 2 } }, { result: { x: { n: 1 } } }],
  ])("%s", (_rule, action, answer, self) => expect(outcome(action, answer)).toEqual({ previous: null, ...self }));

  test.each([
    ["a result that does not conform", fetch, { result: { n: "x" } }, "result.invalid"],
    ["a success that is not declared", fetch, { status: 201 }, "http.201"],
    ["a status that is not accepted", fetch, { status: 404, result: { n: 1, x: 2 } }, "http.404", { n: 1 }],
    ["a bad payload replaces the code", fetch, { status: 404, result: {} }, "result.invalid"],
    ["a rejection is conformed too", fetch, { code: "http.404", data: { n: 1, x: 2 } }, "http.404", { n: 1 }],
    [
      "a computed accepted_status",
      `${fetch}, accepted_status: "$: ['4xx']"`,
      { status: 200, result: { n: 1 } },
      "http.200",
      { n: 1 },
    ],
    ["the other spelling of a code", fetch, { code: "output.parse" }, "result.parse"],
    ["a worker's bad payload", `type: external, raises: { no: ${N} }`, { code: "no" }, "result.invalid"],
    ["the payload of the child that failed", children, { code: "no", child_key: "y" }, "no"],
  ])("%s fails the run", (_rule, action, answer, code, data?) => {
    expect(outcome(action, answer)).toEqual({ kind: "error", code, message: expect.any(String), task: "a", data });
  });

  test.each([
    ["an answer that is no object", (run) => run.resolve(5)],
    ["a status that is none", (run) => run.resolve({ status: 20 })],
    ["headers that are no strings", (run) => run.resolve({ headers: { a: {} } })],
    ["a result that is not JSON", (run) => run.resolve({ result: Number.NaN })],
    ["a failure with no code", (run) => run.reject({})],
    ["a misspelt key of a failure", (run) => run.reject({ code: "a", dat: 1 })],
    ["a misspelt kind of failure", (run) => run.reject({ code: "a", kind: "panik" })],
    ["no failure at all", (run) => run.reject()],
  ])("%s is thrown, and the run still waits", (_rule, answer) => {
    const run = oneTask("action: { type: fetch, url: u }").start();
    expect(failureOf(() => answer(run)).code).toBe("invalid_context");
    run.resolve({});
    expect(run.status).toBe("completed");
  });

  const oneChild = 'type: child_list, name: q, over: "$: [1]"';
  test.each([
    [oneChild, { result: [1, 2, 3] }],
    [oneChild, { result: [] }],
    [oneChild, { code: "no", child_index: 1 }],
    [oneChild, { code: "no", child_index: "0" }],
    [children, { code: "no", child_key: "z" }],
  ])("for %s, %j is about other children", (action, answer) => {
    expect(failureOf(() => outcome(action, answer)).code).toBe("invalid_context");
  });
});

describe("rules", () => {
  const delaysOf = (retry) => {
    const run = oneTask(`action: { type: external }, on_error: [{ retry: ${retry} }]`).start();
    const delays = [];
    for (; run.pending; run.reject({ code: "external.lost" })) delays.push(run.pending.retryDelayMs);
    expect([run.status, run.fault.code, run.trace.at(-1).attempt]).toEqual(["failed", "external.lost", delays.length]);
    return delays;
  };

  test.each([
    ["0", [0]],
    ["3", [0, 1000, 2000, 4000]],
    ["{ attempts: 3, delay: 2m, factor: 2 }", [0, 120_000, 240_000, 300_000]],
    ["{ retries: 2, delay: 10m }", [0, 600_000, 600_000]],
    ["{ retries: '$: 1 + 1', delay: '$: 10', factor: 1.5, max_delay: 12 }", [0, 10, 12]],
  ])("retry: %s", (retry, delays) => expect(delaysOf(retry)).toEqual(delays));

  const handled = () =>
    processOf(`
      tasks:
        - id: a
          action: { type: child_list, name: q, over: "$: [1]", raises: { no: ${N} } }
          on_error:
            - { code: [no], case: "error.data.n > 5", panic: { code: big, message: "\${error.data.n}", data: "$: error.data" } }
            - { code: ["n%"], goto: $b }
            - goto: end
          output: 1
          switch: end
        - { id: b, output: "$: last_error", switch: next }
        - { id: c, switch: end }
      output: ["$: outputs.a", "$: outputs.b", "$: last_error.code"]`).start();

  test("a goto hands the error to the next task only, and publishes nothing", () => {
    const run = handled();
    run.reject({ code: "no", message: "m", data: { n: 1 }, child_index: 0 });
    const error = { code: "no", message: "m", task: "a", child_key: null, child_index: 0, data: { n: 1 } };
    expect(run.output).toEqual([null, error, null]);
    expect(routes(run)).toEqual(["a $b", "b $c", "c end"]);
  });

  test("the first rule whose code and case match wins", () => {
    const run = handled();
    run.reject({ code: "no", data: { n: 6 } });
    expect([run.status, run.fault]).toEqual([
      "failed",
      { kind: "panic", code: "big", message: "6", task: "a", data: { n: 6 } },
    ]);
  });

  test("at a rule's ending last_error is the error just caught", () => {
    const run = handled();
    run.resolve({ result: [1] });
    expect(run.output).toEqual([1, null, null]);
    const failing = handled();
    failing.reject({ code: "other" });
    expect(failing.output).toEqual([null, null, "other"]);
  });

  test("no rule catches a child's panic", () => {
    const run = handled();
    run.reject({ kind: "panic", code: "now", message: "m", task: "t" });
    expect([run.status, run.fault.code]).toEqual(["failed", "now"]);
  });

  test("no rule catches an evaluate error", () => {
    const run = oneTask("action: { type: external, input: '$: 1 / 0' }, on_error: [{ goto: end }]").start();
    expect(run.fault).toMatchObject({ kind: "error", code: "engine.expression", task: "a" });
    expect(run.fault.message).toContain("tasks.a.action.input");
  });
});

describe("loops", () => {
  test("in its own switch a task's output is still the previous one", () => {
    const run = processOf(`
      tasks:
        - id: __proto__
          output: { n: "$: (self.previous.n ?? 0) + 1", all: "$: outputs" }
          switch:
            - { case: "self.output.n < 2", goto: $__proto__ }
            - raise: { code: done, message: "\${outputs.__proto__.n ?? 0}", data: "$: self.output" }`).start();
    expect([run.status, run.fault.message]).toEqual(["raised", "1"]);
    expect(JSON.stringify(run.fault.data)).toBe('{"n":2,"all":{"__proto__":{"n":1,"all":{}}}}');
  });

  const counter = (test, options?) =>
    processOf(
      `tasks: [{ id: a, output: "$: (self.previous ?? 0) + 1", switch: [{ case: "${test}", goto: $a }, { goto: end }] }]`,
      options,
    );

  test("the trace keeps the last 1,000 tasks", () => {
    const { trace } = counter("self.output < 2500").start();
    expect([trace.length, trace[0].route, trace.at(-1).route]).toEqual([1000, "$a", "end"]);
  });

  test("a process that loops for ever runs out of steps", () => {
    expect(failureOf(() => counter("true", { limits: { steps: 100_000 } }).start()).code).toBe("limit_exceeded");
  });

  test("each call has steps of its own, and a run that spends them has failed", () => {
    const run = processOf(
      `
      tasks:
        - { id: a, action: { type: external, result_schema: { type: boolean } }, switch: [{ case: self.result, goto: $a }, { goto: next }] }
        - { id: spin, switch: $spin }`,
      { limits: { steps: 5000 } },
    ).start();
    for (let turn = 0; turn < 200; turn++) run.resolve({ result: true });
    expect(failureOf(() => run.resolve({ result: false })).code).toBe("limit_exceeded");
    expect([run.status, run.fault.code, run.pending]).toEqual(["failed", "limit_exceeded", undefined]);
  });
});

describe("config", () => {
  const configOf = (type, env) =>
    oneTask("", `config_schema: { type: object, properties: { apiURL: ${type} } }\noutput: "$: config.apiURL"`).start(
      {},
      { env },
    ).output;
  const own = (text) => ({ GENROC_P_API_URL: text });

  test.each([
    ["the process's own variable comes first", "{ type: string }", { ...own("a"), GENROC_GLOBAL_API_URL: "b" }, "a"],
    ["an empty value is unset", "{ type: string, default: c }", { ...own(""), GENROC_GLOBAL_API_URL: "b" }, "b"],
    ["the default comes last", "{ type: string, default: c }", {}, "c"],
    ["an optional variable may be missing", "{ type: string }", {}, null],
    ["numbers are exact", "{ type: integer }", own("9007199254740993"), Decimal.from("9007199254740993")],
    ["a number may have a sign and leading zeros", "{ type: number }", own("+007.5"), 7.5],
    ["t is true", "{ type: boolean }", own("t"), true],
    ["0 is false", "{ type: boolean }", own("0"), false],
  ])("%s", (_rule, type, env, value) => expect(configOf(type, env)).toEqual(value));

  test.each([
    ["{ type: integer }", "41.5"],
    ["{ type: number }", "many"],
    ["{ type: boolean }", "yes"],
    ["{ type: string, enum: [a] }", "hunter2"],
  ])("%s refuses %s by the variable's name, never its value", (type, text) => {
    const { message } = failureOf(() => configOf(type, own(text)));
    expect(message).toContain("GENROC_P_API_URL");
    expect(message).not.toContain(text);
  });

  const secretive = () =>
    processOf(`
      config_schema: { type: object, properties: { token: { type: string, secret: true } }, required: [token] }
      tasks:
        - id: a
          action: { type: fetch, url: "u?t=\${config.token}" }
          switch: [{ raise: { code: leak, message: "with \${config.token}" } }]`);

  test("an unset required variable is an error that names where to set it", () => {
    expect(failureOf(() => secretive().start()).message).toMatch(/GENROC_P_TOKEN.*GENROC_GLOBAL_TOKEN/);
  });

  test("it is read again after the answer, and every value that a secret had is masked", () => {
    const env = { GENROC_P_TOKEN: "old key" };
    const run = secretive().start({}, { env });
    expect(run.pending.action.url).toBe("u?t=old key");
    expect(run.maskJson(run.pending.action).url).toBe("u?t=***");
    env.GENROC_P_TOKEN = "key two";
    run.resolve({});
    expect(run.fault.message).toBe("with ***");
    expect(run.mask("old key two, old%20key, old+key.")).toBe("***, ***, ***.");
  });

  test("a secret in the host's message is masked", () => {
    const run = secretive().start({}, { env: { GENROC_P_TOKEN: "s3cret" } });
    run.reject({ code: "pre.error", message: "cannot reach u?t=s3cret" });
    expect(run.fault.message).toBe("cannot reach u?t=***");
  });

  test("a secret is masked where the run has changed its case", () => {
    const run = processOf(`
      config_schema: { type: object, properties: { token: { type: string, secret: true } }, required: [token] }
      tasks:
        - id: a
          action: { type: fetch, url: u, method: "\${config.token}" }
          output: "$: self.headers"
          switch: end
      output: "$: outputs.a"`).start({}, { env: { GENROC_P_TOKEN: "s3Cret" } });
    expect(run.pending.action.method).toBe("S3CRET");
    expect(run.maskJson(run.pending.action).method).toBe("***");
    run.resolve({ headers: { s3Cret: "echoed" } });
    expect(run.output).toEqual({ s3cret: "echoed" });
    expect(run.maskJson(run.output)).toEqual({ "***": "echoed" });
  });
});

describe("what a host has at hand", () => {
  const start = () =>
    processOf(`
      tasks:
        - id: a
          action: { type: fetch, url: u }
          on_error: [{ code: [pre.error], goto: end }]
          output: "$: self.headers['x-id']"
          switch: end
      output: "$: outputs.a ?? last_error.message"`).start();

  test("a response's Headers are headers", () => {
    const run = start();
    run.resolve({ headers: new Headers({ "X-Id": "7" }) });
    expect(run.output).toBe("7");
  });

  test.each([
    [
      "Headers",
      new Headers([
        ["Set-Cookie", "a=1"],
        ["Set-Cookie", "b=2"],
      ]),
    ],
    ["a list", { "set-cookie": ["a=1", "b=2"] }],
    ["names that differ in case", { "Set-Cookie": "a=1", "set-cookie": "b=2" }],
  ])("a header that is repeated in %s keeps every value", (_form, headers) => {
    const run = oneTask(
      'action: { type: fetch, url: "https://a.example" }, output: "$: self.headers"',
      'output: "$: outputs.a"',
    ).start();
    run.resolve({ headers });
    expect(run.output).toEqual({ "set-cookie": "a=1, b=2" });
  });

  test("an Error that has a code is a failure", () => {
    const run = start();
    run.reject(Object.assign(new Error("refused"), { code: "pre.error" }));
    expect(run.output).toBe("refused");
  });

  test.each([{ id: 1 }, { status: 200, body: {} }, { error: { code: "x" } }])("%j is no answer", (answer) => {
    const run = start();
    expect([failureOf(() => run.resolve(answer)).code, run.status]).toEqual(["invalid_context", "waiting"]);
  });
});

describe("an answer that would hide a failure", () => {
  const waiting = () => oneTask('action: { type: fetch, url: u }, output: "$: self.status"').start({});

  test.each([
    ["a promise", Promise.resolve({ status: 500 })],
    ["an Error", Object.assign(new Error("down"), { status: 200 })],
    ["a Map", new Map([["status", 500]])],
    ["a status under another name", { statusCode: 500, result: {} }],
    ["an error beside a result", { result: {}, error: { code: "down" } }],
  ])("%s is refused, and the run still waits", (_name, answer) => {
    const run = waiting();
    expect([failureOf(() => run.resolve(answer)).code, run.status]).toEqual(["invalid_context", "waiting"]);
  });

  test("a Response is read by name, and a key that holds undefined is absent", () => {
    const [failed, completed] = [waiting(), waiting()];
    failed.resolve(new Response(null, { status: 500 }));
    completed.resolve({ result: {}, error: undefined });
    expect([failed.fault.code, completed.status]).toEqual(["http.500", "completed"]);
  });
});

describe("stepping as genroc does", () => {
  const listOver = (over, more = "") =>
    oneTask(
      `action: { type: child_list, name: q, over: "$: input" ${more} }`,
      "input_schema: { type: array, items: { type: integer } }",
    ).start(over);

  test("a child_list over nothing does not wait", () => {
    const action = `action: { type: child_list, name: q, over: "$: input", result_schema: ${N} }, output: "$: self.result"`;
    const run = oneTask(
      action,
      'input_schema: { type: array, items: { type: integer } }\noutput: "$: outputs.a"',
    ).start([]);
    expect([run.status, run.output, routes(run)]).toEqual(["completed", [], ["a end"]]);
  });

  test.each([[{ result: [{ n: 1 }] }], [{ result: { n: 1 } }], [{}]])("%j is no answer for two children", (answer) => {
    const run = listOver([1, 2], `, result_schema: ${N}`);
    const error = failureOf(() => run.resolve(answer));
    expect([error.code, error.message, run.status]).toEqual([
      "invalid_context",
      expect.stringContaining("is 2"),
      "waiting",
    ]);
  });

  test("with no result_schema, the result may be left out", () => {
    const run = listOver([1, 2]);
    run.resolve({});
    expect(run.status).toBe("completed");
  });

  test.each([
    ["responses: { 201: null }", 201],
    ['accepted_status: ["404", "3xx"]', 300],
    ['accepted_status: ["101", "2xx"]', 200],
  ])("with %s, an answer without a status is %i", (keys, status) => {
    const run = oneTask(
      `action: { type: fetch, url: u, ${keys} }, output: "$: self.status"`,
      'output: "$: outputs.a"',
    ).start();
    run.resolve({});
    expect(run.output).toBe(status);
  });
});
