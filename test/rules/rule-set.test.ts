import examples from "@octokit/webhooks-examples" with { type: "json" };
import { describe, expect, test, vi } from "vitest";
import { ClosureMatcher } from "../../src/engines/ts/rules/matcher.ts";
import { Decimal, environment, SlotwiseError } from "../../src/index.ts";
import { engines, failureOf } from "../support/cases.ts";

const bytes = (text) => new TextEncoder().encode(text);
const text = (encoded) => new TextDecoder().decode(encoded);
const ids = (found) => found.map(({ id }) => id);
const verdicts = ({ matches, errors }) => [ids(matches), errors.map(({ id, error }) => `${id}: ${error.code}`)];
const numbered = (count, make) => Array.from({ length: count }, (_, n) => [`r${n}`, make(n)]);
const RUNAWAY = "xs.all(a, xs.all(b, xs.all(c, a + b + c >= 0)))";
const LONG = JSON.stringify({ xs: Array.from({ length: 300 }, (_, n) => n), n: 1 });

describe.each(engines)("on %s", (engine) => {
  const rulesOf = (rules, options = {}) => environment({ engine, ...options }).rules(rules);
  const router = () =>
    rulesOf(
      {
        "acme/bugs": "event.issue.labels.exists(l, l.name == 'bug')",
        "globex/prs": { when: "event.action == 'opened'", output: { title: "$: event.pull_request.title" } },
        "initech/chat": {
          when: "event.action == 'closed'",
          output: "Closed by {{ .event.sender.login }}",
          syntax: "template",
        },
        all: "true",
      },
      { root: "event" },
    );
  const OPENED = '{"action":"opened","pull_request":{"title":"Fix it"}}';

  test("matches and errors come in the order of the rules, with outputs in the form of the record", () => {
    const set = router();
    const { matches, errors } = set.matchJson(OPENED);
    expect(set.engine).toBe(engine);
    expect(matches).toStrictEqual([{ id: "globex/prs", output: '{"title":"Fix it"}' }, { id: "all" }]);
    expect(errors).toMatchObject([{ id: "acme/bugs", error: { code: "missing_key", phase: "evaluate" } }]);
    expect(errors[0].error).toBeInstanceOf(SlotwiseError);
    expect(errors[0].error.diagnostics).toMatchObject([{ address: "acme/bugs", column: 7, help: expect.any(String) }]);
    expect(set.matchJson(bytes(`\ufeff${OPENED}`)).matches[0].output).toEqual(bytes('{"title":"Fix it"}'));
    expect(set.match(JSON.parse(OPENED)).matches[0].output).toEqual({ title: "Fix it" });
    expect(verdicts(set.matchJson(OPENED, { first: true }))).toEqual([["globex/prs"], ["acme/bugs: missing_key"]]);
  });

  test("numbers are exact, in the index and in outputs", () => {
    const set = rulesOf({ one: "n == 1", above: "n > 1", tenth: { when: "n <= 0.1", output: "$: n / 3" } });
    expect(ids(set.matchJson('{"n":1.0}').matches)).toEqual(["one"]);
    expect(ids(set.matchJson('{"n":1.00000000000000000001}').matches)).toEqual(["above"]);
    expect(ids(set.matchJson('{"n":0.10000000000000000001}').matches)).toEqual([]);
    expect(set.match({ n: 0.1 }).matches[0].output).toBeInstanceOf(Decimal);
  });

  test("a lone surrogate in a string of JSON is kept", () => {
    const { matches } = rulesOf({ echo: { when: "a != ''", output: "$: a" } }).matchJson('{"a":"\ud800"}');
    expect(JSON.parse(matches[0].output)).toBe("\ud800");
  });

  test("an error never shows another rule's source, and does not depend on what the caller does next", () => {
    const set = rulesOf({ a: "repo.name == 'secret of a'", b: "true && repo.name == 'b'" });
    const [record, value] = [bytes('{"repo":{"nmae":1}}'), { repo: { nmae: 1 } }];
    const results = [set.matchJson(record), set.match(value)];
    record.fill(0x20);
    for (const { errors } of results)
      expect(errors[1].error.message).toMatch(/^b:1:14: .*\n.*true && repo.name == 'b'\n.*\n.*did you mean "nmae"/);
    const { errors } = set.match(value);
    value.repo.name = "b";
    expect(errors.map(({ error }) => error.diagnostics[0].message)).toEqual(Array(2).fill('repo has no key "name"'));
  });

  test("a record that is no JSON, or no object, fails the call once", () => {
    const set = rulesOf({ a: "a == 1", b: "b == 1" });
    expect(failureOf(() => set.matchJson('{"a":')).code).toBe("invalid_json");
    expect(failureOf(() => set.matchJson("")).code).toBe("invalid_json");
    expect(failureOf(() => set.matchJson('{"a":1}\n{"a":1}')).code).toBe("invalid_json");
    expect(failureOf(() => set.matchJson(bytes("[]"))).code).toBe("invalid_context");
    expect(failureOf(() => set.match([])).code).toBe("invalid_context");
    expect(ids(set.matchJson('{\n"a":1,"b":2}\n').matches)).toEqual(["a"]);
  });

  describe("NDJSON", () => {
    const INPUT = `${OPENED}\r\n\n{"action":"closed","issue":{"labels":[]},"sender":{"login":"é"}}`;
    const MATCHES = [
      '{"line":1,"rule":"globex/prs","output":{"title":"Fix it"}}',
      '{"line":1,"rule":"all"}',
      '{"line":3,"rule":"initech/chat","output":"Closed by é"}',
      '{"line":3,"rule":"all"}\n',
    ].join("\n");

    test("a failed rule is a line of its own", () => {
      const failed =
        '{"line":1,"rule":"acme/bugs","error":{"code":"missing_key","message":"event has no key \\"issue\\""}}';
      expect(text(router().matchLines(bytes(INPUT)))).toBe(`${failed}\n${MATCHES}`);
    });

    test("onError takes failed rules and bad records, and a bad record throws without it", () => {
      const seen = [];
      const onError = (error, record) => seen.push([error.code, error.line, { ...record, bytes: text(record.bytes) }]);
      expect(text(router().matchLines(bytes(`${INPUT}\nnot json`), { onError }))).toBe(MATCHES);
      expect(seen).toEqual([
        ["missing_key", 1, { line: 1, rule: "acme/bugs", bytes: OPENED }],
        ["invalid_json", 4, { line: 4, bytes: "not json" }],
      ]);
      expect(failureOf(() => router().matchLines(bytes(`${INPUT}\nnot json`))).line).toBe(4);
    });

    test("a stream may be cut anywhere, and follows changes", async () => {
      const set = router();
      const chunks = Array.from(bytes(INPUT), (byte) => Uint8Array.of(byte));
      const stream = set.stream({ first: true, onError: () => set.delete("initech/chat") });
      expect(await new Response(ReadableStream.from(chunks).pipeThrough(stream)).text()).toBe(
        '{"line":1,"rule":"globex/prs","output":{"title":"Fix it"}}\n{"line":3,"rule":"all"}\n',
      );
    });

    test("many matches and large outputs keep their lines", () => {
      const set = rulesOf(numbered(700, (n) => (n === 5 ? { when: "n >= 0", output: "$: pad" } : "n >= 0")));
      const pad = (n) => "x".repeat(n === 4 ? 600_000 : n);
      const input = Array.from({ length: 9 }, (_, n) => JSON.stringify({ n, pad: pad(n) })).join("\n");
      const lines = text(set.matchLines(bytes(input)))
        .trimEnd()
        .split("\n");
      expect(lines.length).toBe(9 * 700);
      for (let n = 0; n < 9; n++)
        expect(JSON.parse(lines[n * 700 + 5])).toEqual({ line: n + 1, rule: "r5", output: pad(n) });
    });
  });

  describe("changes", () => {
    test("a replaced rule keeps its place, and one that comes back goes last", () => {
      const set = rulesOf(new Map(numbered(3, () => "n == 1")));
      expect(ids(set.set("r0", "n > 0").matchJson('{"n":1}').matches)).toEqual(["r0", "r1", "r2"]);
      expect([set.delete("r1"), set.delete("r1"), set.has("r1"), set.size]).toEqual([true, false, false, 2]);
      expect(ids(set.set("r1", "n == 1").matchJson('{"n":1}').matches)).toEqual(["r0", "r2", "r1"]);
    });

    test("order and answers hold over enough changes to make several plans", () => {
      const set = rulesOf(numbered(3, () => ({ when: "n >= 0", output: "$: n" })));
      for (let n = 0; n < 1500; n++) {
        const { matches } = set.set("r1", `n == ${n}`).matchJson(`{"n":${n}}`);
        if (n % 50 === 0)
          expect(matches).toEqual([{ id: "r0", output: `${n}` }, { id: "r1" }, { id: "r2", output: `${n}` }]);
      }
    });

    test("a bad rule is refused with its id, and changes nothing", () => {
      const set = rulesOf({ a: "n == 1" });
      for (const bad of ["n ==", "1 + 1", { when: "true", output: "$: +" }, { wehn: "true" }, { when: 1 }, null]) {
        expect(failureOf(() => set.set("a", bad))).toMatchObject({ phase: "compile", diagnostics: [{ address: "a" }] });
      }
      expect(ids(set.matchJson('{"n":1}').matches)).toEqual(["a"]);
    });

    test("constants are read once", () => {
      const constants = { mine: { repo: "a" } };
      const set = rulesOf({ a: { when: "repo == mine.repo && size(gone) > 0", constants } });
      constants.mine.repo = "b";
      expect(verdicts(set.matchJson('{"repo":"a"}'))).toEqual([[], ["a: missing_key"]]);
    });
  });

  describe("one rule cannot harm another", () => {
    test("by a default that it fills", () => {
      const schema = { type: "object", properties: { o: { type: "object", properties: { a: { default: 1 } } } } };
      const set = rulesOf(
        { fills: { when: "o == {'a': 1}", output: "$: o" }, reads: "o.a == 1", sizes: "size(o) == 1" },
        { schema },
      );
      expect(set.matchJson('{"o":{}}').matches).toEqual([
        { id: "fills", output: '{"a":1}' },
        { id: "reads" },
        { id: "sizes" },
      ]);
    });

    test("by a runaway loop, in its condition or its output", () => {
      const output = "$: map(xs, a => map(xs, b => map(xs, c => 1)))";
      const set = rulesOf({
        loops: RUNAWAY,
        builds: { when: "true", output },
        good: { when: "xs.all(x, x >= 0)", output: "$: n" },
      });
      for (const { matches, errors } of [set.matchJson(LONG), set.match(JSON.parse(LONG))]) {
        expect(ids(matches)).toEqual(["good"]);
        expect(errors.map(({ error }) => error.message)).toEqual(
          Array(2).fill(expect.stringContaining("limits.ruleSteps is 1000000")),
        );
      }
    });

    test("by many terms that are each within its budget", () => {
      const when = Array.from({ length: 60 }, (_, n) => `xs.all(a, xs.all(b, a + b >= -${n}))`).join(" && ");
      expect(verdicts(rulesOf({ greedy: when, good: "n == 1" }, { limits: { steps: 4e6 } }).matchJson(LONG))).toEqual([
        ["good"],
        ["greedy: limit_exceeded"],
      ]);
    });

    test("when all together use up the steps, the matches so far are kept and the rest name the costliest", () => {
      const hogs = numbered(4, (n) => `${RUNAWAY} || n == ${n + 2}`.replace(">= 0", `>= -${n}`));
      const set = rulesOf([["before", "xs.all(x, x >= 0)"], ...hogs, ["after", "n == 1"], ["false", "n == 2"]], {
        limits: { steps: 25_000, ruleSteps: 10_000 },
      });
      const { matches, errors } = set.matchJson(LONG);
      expect([ids(matches), ids(errors)]).toEqual([["before"], ["r0", "r1", "r2", "r3", "after"]]);
      expect(errors[4].error.message).toMatch(/not reached.*limits.steps is 25000.*costliest are "r0", "r1", "r2"/);
      const lines = text(set.matchLines(bytes(`${LONG}\n{"xs":[],"n":1}`))).split("\n");
      expect(JSON.parse(lines[5]).error.message).toContain('costliest are "r0"');
      expect(lines.at(-2)).toBe('{"line":2,"rule":"after"}');
    });
  });

  test("a false top-level term wins over data that breaks the schema, in either order", () => {
    const schema = { type: "object", properties: { a: { type: "string" }, n: { type: "number" } } };
    const rules = {
      first: "a == 'x' && n == 2",
      last: "n + 0 == 2 && a == 'x'",
      fails: "a == 'x' && n == 1",
      negated: "!(a == 'x' || n == 1)",
    };
    expect(verdicts(rulesOf(rules, { schema }).matchJson('{"a":5,"n":1}'))).toEqual([
      [],
      ["fails: invalid_context", "negated: invalid_context"],
    ]);
  });

  test("many parts of one text are all found", () => {
    const parts = ["", "e", "ne", "needle", "hay needle", "é😀", ...Array.from({ length: 20 }, (_, n) => `word${n}`)];
    const set = rulesOf(parts.map((part) => [part, `body.contains(${JSON.stringify(part)})`]));
    for (let round = 0; round < 600; round++) {
      const body = round % 3 === 0 ? `hay needle\nword${round % 20}` : round % 3 === 1 ? "é😀 word" : "";
      expect(ids(set.matchJson(JSON.stringify({ body })).matches)).toEqual(parts.filter((part) => body.includes(part)));
    }
  });

  test("on GitHub's example webhooks, each rule gets the answer that it gets alone", () => {
    const github = environment({ engine, root: "event", syntax: "cel" });
    const conditions = [
      "event.action == 'opened'",
      "has(event.action) && event.action in ['created', 'deleted'] && event.sender.type != 'Bot'",
      "event.issue.labels.exists(l, l.name == 'bug')",
      "event.ref.startsWith('refs/tags/') || event.ref.endsWith('/master')",
      "event.repository.stargazers_count > 0 && !event.repository.private",
      "event.pull_request.body.contains('simple change')",
      "'push' in event.installation.events",
    ];
    const set = github.rules(conditions.map((when) => [when, when]));
    const programs = conditions.map((when) => github.compile(when));
    const matched = new Set();
    for (const json of examples.flatMap((event) => event.examples.map((body) => JSON.stringify(body)))) {
      const { matches, errors } = set.matchJson(json);
      for (const [at, when] of conditions.entries()) {
        const error = errors.find(({ id }) => id === when)?.error;
        if (error) expect(failureOf(() => programs[at].evaluateJson(json)).code).toBe(error.code);
        else expect(programs[at].evaluateJson(json)).toBe(String(ids(matches).includes(when)));
      }
      for (const { id } of matches) matched.add(id);
    }
    expect(matched.size).toBe(conditions.length);
  });
});

test("only a rule that needs the TS engine goes there, and only when the index lets it through", () => {
  const decider = vi.spyOn(ClosureMatcher.prototype, "decider");
  const set = environment().rules({
    before: "n >= 0",
    needsTs: { when: "kind == 'u' && uint(n) == 1u", output: "$: n" },
    after: "n >= 0",
  });
  expect(ids(set.matchJson('{"kind":"other","n":1}').matches)).toEqual(["before", "after"]);
  expect([set.engine, decider.mock.calls.length]).toEqual(["wasm", 0]);
  expect(set.matchJson(bytes('{"kind":"u","n":1}')).matches).toEqual([
    { id: "before" },
    { id: "needsTs", output: bytes("1") },
    { id: "after" },
  ]);
  expect(decider).toHaveBeenCalledOnce();
  decider.mockRestore();
});

describe("building", () => {
  const schema = { type: "object", properties: { action: { enum: ["opened"] } } };

  test("it throws with the faults of every bad rule", () => {
    const rules = [
      ["a", "acton == 'opened'"],
      ["good", "true"],
      ["b", { when: "action", output: { x: "$: nope" } }],
      ["good", "false"],
    ];
    expect(
      failureOf(() => environment({ schema }).rules(rules)).diagnostics.map(
        ({ address, code }) => `${address}: ${code}`,
      ),
    ).toEqual(["a: unknown_reference", "b: condition_not_bool", "b: unknown_reference", "good: duplicate_id"]);
  });

  test("warnings are kept, with their rule", () => {
    const set = environment({ schema }).rules({ typo: "action == 'opend'" });
    expect(set.warnings).toMatchObject([{ code: "enum_mismatch", address: "typo" }]);
    expect(set.set("typo", "action == 'opened'").warnings).toEqual([]);
  });

  test("a set holds at most limits.rules", () => {
    const small = environment({ limits: { rules: 2 } });
    expect(failureOf(() => small.rules(numbered(3, () => "true"))).message).toContain("limits.rules is 2");
    const set = small.rules(numbered(2, () => "true")).set("r1", "false");
    expect(failureOf(() => set.set("r2", "true")).code).toBe("limit_exceeded");
  });

  test.each([["a == 1"], [["a == 1"]], [[[1, "true"]]], [null], [Promise.resolve({})]])("%j is no rules", (rules) => {
    expect(failureOf(() => environment().rules(rules)).code).toBe("invalid_option");
  });

  test("options are checked", () => {
    const set = environment().rules();
    expect(failureOf(() => set.matchJson("{}", { frist: true })).code).toBe("invalid_option");
    expect(failureOf(() => set.matchLines(bytes("{}"), { filter: true })).code).toBe("invalid_option");
    expect(set.matchJson("{}")).toEqual({ matches: [], errors: [] });
  });
});
