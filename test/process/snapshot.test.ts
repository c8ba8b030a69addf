import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { load, stringifyJson } from "../../src/index.ts";
import { failureOf } from "../support/cases.ts";

const FIXTURES = new URL("snapshots/", import.meta.url);
const fixture = (name) => readFileSync(new URL(name, FIXTURES), "utf8");
const processIn = (text, options?) => load({ "p.genroc.yaml": text }, options).process("approve");

const SOURCE = fixture("approve.genroc.yaml");
const approve = processIn(SOURCE);
const env = { GENROC_APPROVE_TOKEN: "tok/en 1" };
const INPUT = { id: 9007199254740993n, amount: 2.5, tags: { b: "é😀", 2: "\ud800" } };

const seen = ({ status, pending, trace, output, fault }) => stringifyJson({ status, pending, trace, output, fault });

function waitingToAsk() {
  const run = approve.start(INPUT, { env });
  run.resolve({ result: { hold: "h-1" } });
  return run;
}

test("saved and resumed at every wait, a run does what one that never stopped does", () => {
  const reply = fc.constantFrom(
    { result: { hold: "h-1" } },
    { result: { approved: true } },
    { result: { approved: false } },
    { status: 503 },
    { status: 409, result: { reason: "taken by tok/en 1" } },
    { error: { code: "external.timeout" } },
    { error: { code: "external.lost" } },
    { error: { code: "pre.error", data: { n: 1 } } },
  );
  const endings = new Set();
  const property = fc.property(fc.array(reply, { minLength: 12, maxLength: 12 }), (replies) => {
    const unbroken = approve.start(INPUT, { env });
    let resumed = approve.start(INPUT, { env });
    for (const { error, ...answer } of [...replies, {}]) {
      const saved = resumed.snapshot();
      resumed = approve.resume(saved, { env });
      expect([seen(resumed), resumed.snapshot()]).toEqual([seen(unbroken), saved]);
      if (!unbroken.pending) break;
      for (const run of [unbroken, resumed]) error ? run.reject(error) : run.resolve(answer);
    }
    endings.add(unbroken.status);
  });
  fc.assert(property, { seed: 3, numRuns: 150 });
  expect([...endings].sort()).toEqual(["completed", "failed", "raised", "waiting"]);
});

test("a trace that has been trimmed stays as it was", () => {
  const run = waitingToAsk();
  for (let count = 0; count < 1300; count++) run.reject({ code: "external.timeout" });
  expect(seen(approve.resume(run.snapshot(), { env }))).toBe(seen(run));
});

test("what the host does to its copy of the output is not saved", () => {
  const run = waitingToAsk();
  run.resolve({ result: { approved: true } });
  run.output.hold = "changed";
  expect(approve.resume(run.snapshot()).output.hold).toBe("h-1");
});

describe("every format that was ever written", () => {
  const saved = readdirSync(FIXTURES).filter((name) => name.endsWith(".snapshot"));

  test("the current one has a fixture", () => {
    expect(saved).toContain(`format-${JSON.parse(waitingToAsk().snapshot()).format}-waiting.snapshot`);
  });

  test.each(saved)("%s resumes", (name) => {
    const run = approve.resume(fixture(name), { env });
    if (name.includes("raised"))
      return expect(run.fault).toMatchObject({ kind: "raise", code: "refused", task: "ask" });
    if (run.pending) run.resolve({ result: { approved: true } });
    expect(stringifyJson(run.output)).toBe('{"id":9007199254740993,"hold":"h-1","label":"2.5 for é😀"}');
  });
});

describe("config", () => {
  test("is not saved, nor is the action, and both come afresh", () => {
    const saved = approve.start(INPUT, { env: { ...env, GENROC_APPROVE_URL: "https://old.test" } }).snapshot();
    expect(saved).not.toMatch(/tok|old\.test|Bearer/);
    expect(approve.resume(saved, { env: { GENROC_APPROVE_TOKEN: "new" } }).pending.action).toMatchObject({
      url: "https://bank.test/holds/9007199254740993",
      headers: { authorization: "Bearer new" },
    });
    expect(failureOf(() => approve.resume(saved)).code).toBe("invalid_context");
  });

  test("a secret in an output stays masked after it is rotated, through any number of saves", () => {
    let run = approve.start(INPUT, { env });
    run.resolve({ result: { hold: "for tok%2Fen%201" } });
    for (const token of ["second", "third"])
      run = approve.resume(run.snapshot(), { env: { GENROC_APPROVE_TOKEN: token } });
    run.resolve({ result: { approved: false } });
    expect([run.fault.message, run.mask("tok/en 1 third")]).toEqual(["for *** was refused", "*** ***"]);
  });
});

describe("the definition", () => {
  const saved = () => waitingToAsk().snapshot();

  test.each([
    ["a comment", `# new\n${SOURCE}`],
    ["the order of keys", `${SOURCE.replace("name: approve\n", "")}name: "approve"\n`],
    ["a description", SOURCE.replace("id: { type: integer", "id: { description: Its id, type: integer")],
    ["an x- key", `x-owner: me\n${SOURCE.replace("  - id: ask\n", "  - id: ask\n    x-note: 1\n")}`],
    ["the spelling of a number", SOURCE.replace("factor: 1.5", "factor: 1.50")],
  ])("may differ in %s", (_what, text) => {
    expect(text).not.toBe(SOURCE);
    expect(processIn(text).resume(saved(), { env }).pending.task).toBe("ask");
  });

  test.each([
    ["a slot", SOURCE.replace("/holds/", "/hold/")],
    ["a header that starts with x-", SOURCE.replace("x-tenant: a", "x-tenant: b")],
    ["a description that is sent", SOURCE.replace("description: a hold", "description: b hold")],
    [
      "a property called description",
      SOURCE.replace("    amount: {", "    description: { type: string }\n    amount: {"),
    ],
  ])("may not differ in %s", (_what, text) => {
    const error = failureOf(() => processIn(text).resume(saved(), { env }));
    expect([error.code, error.message]).toEqual([
      "definition_changed",
      expect.stringContaining('version of "approve"'),
    ]);
  });

  test("is that one document, whatever a child that $process names says", () => {
    const parent = 'name: p\ntasks: [{ id: a, action: { type: child, <<: "$process: ./c.genroc.yaml" }, switch: end }]';
    const withChild = (output) =>
      load({
        "p.genroc.yaml": parent,
        "c.genroc.yaml": `name: c\ntasks: [{ id: a, switch: end }]\noutput: ${output}`,
      }).process("p");
    expect(withChild("{ a: 1, b: 2 }").resume(withChild("{ a: 1 }").start().snapshot()).status).toBe("waiting");
  });
});

describe("resume refuses", () => {
  const codeOf = (text, options?) => failureOf(() => processIn(SOURCE, options).resume(text, { env })).code;

  test("a snapshot that is cut anywhere, or has any character changed", () => {
    const saved = waitingToAsk().snapshot();
    const codes = new Set();
    for (let at = 0; at < saved.length; at++) {
      const changed = saved.slice(0, at) + (saved[at] === "0" ? "1" : "0") + saved.slice(at + 1);
      for (const text of [saved.slice(0, at), changed]) codes.add(failureOf(() => approve.resume(text, { env })).code);
    }
    expect([...codes]).toEqual(["invalid_snapshot"]);
  });

  test.each([[undefined], [{ format: 1 }], ["[]"], ["{}"]])("%j", (given) =>
    expect(codeOf(given)).toBe("invalid_snapshot"),
  );

  test("one that went through JSON.parse", () => {
    expect(codeOf(JSON.stringify(JSON.parse(waitingToAsk().snapshot())))).toBe("invalid_snapshot");
  });

  test("a later format", () => expect(codeOf('{"format":2,"other":[]}')).toBe("unsupported_snapshot"));

  test("one that is too large, and snapshot does not write one", () => {
    const limits = { contextLength: 300 };
    expect(codeOf(waitingToAsk().snapshot(), { limits })).toBe("limit_exceeded");
    expect(failureOf(() => processIn(SOURCE, { limits }).start(INPUT, { env }).snapshot()).code).toBe("limit_exceeded");
  });
});
