import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import webhooks from "@octokit/webhooks-examples" with { type: "json" };
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { environment } from "../../src/index.ts";
import { folder, slotwise } from "./support.ts";

const RULES = `big: n > 1
twice:
  when: n >= least
  constants: { least: 2 }
  output: { n: "$: n * 2", rate: 1.50 }
10: { when: true, output: "n is {{ .n }}", syntax: template }
`;
const lines = (...objects) => objects.map((object) => `${JSON.stringify(object)}\n`).join("");

describe.each(["wasm", "ts"])("on %s", (engine) => {
  const route = (rules, stdin, args = [], options = {}) =>
    slotwise(["route", "rules.yaml", "--engine", engine, ...args], {
      files: { "rules.yaml": rules },
      stdin,
      ...options,
    });

  test("each match is a line, in the order of the file", async () => {
    expect(await route(RULES, '{"n":1}\n\n{"n":2}')).toEqual({
      status: 0,
      stdout: `{"line":1,"rule":"10","output":"n is 1"}
{"line":3,"rule":"big"}
{"line":3,"rule":"twice","output":{"n":4,"rate":1.50}}
{"line":3,"rule":"10","output":"n is 2"}
`,
      stderr: "",
    });
  });

  test.each([
    [["--first"], '{"n":2}', lines({ line: 1, rule: "big" })],
    [["--first", "--each"], '[\n{"n":\n2},\n{"n":3}]', lines({ line: 1, rule: "big" }, { line: 2, rule: "big" })],
    [["--first", "--where", "has(n) && n > 2"], '{}\n{"n":2}\n\n{"n":3}', lines({ line: 4, rule: "big" })],
    [["--first", "--argjson", "n=5"], "{}", lines({ line: 1, rule: "big" })],
    [["--first", "--pretty"], '{"n":2}', '{\n  "line": 1,\n  "rule": "big"\n}\n'],
  ])("%j", async (args, stdin, stdout) =>
    expect(await route(RULES, stdin, args)).toEqual({ status: 0, stdout, stderr: "" }),
  );

  test("a rule that fails stops nothing, and is reported once, with a count", async () => {
    const { status, stdout, stderr } = await route("bad: nope\nall: true", "{}\n{}\n{}");
    const printed = stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(status).toBe(1);
    expect(printed.map(({ line, rule, error }) => [line, rule, error?.code])).toEqual(
      [1, 2, 3].flatMap((line) => [
        [line, "bad", "missing_key"],
        [line, "all", undefined],
      ]),
    );
    expect(stderr).toMatch(/^<stdin>, line 1, rule "bad": rules.yaml:1:6: error\[missing_key\]/);
    expect(stderr.match(/missing_key/g)).toHaveLength(1);
    expect(stderr).toMatch(/\nrule "bad" failed on 3 records\n$/);
  });

  test("a bad record stops the run, unless it is saved", async () => {
    const cwd = folder({ "rules.yaml": "bad: nope\nall: true" });
    const matched = async (...args) => (await route("", '{}\n{"a"\n{}', args, { cwd })).stdout.match(/"all"/g).length;
    expect([await matched(), await matched("--rejects", "bad")]).toEqual([1, 2]);
    expect(readFileSync(join(cwd, "bad"), "utf8")).toBe('{"a"\n');
  });

  test("on GitHub's example webhooks it prints what matchLines gives", async () => {
    const rules = `bugs: event.issue.labels.exists(l, l.name == 'bug')
prs: { when: "has(event.pull_request) && event.action == 'opened'", output: "$: event.pull_request.title" }`;
    const records = Buffer.from(lines(...webhooks.flatMap(({ examples }) => examples)));
    const files = { "rules.yaml": rules, "day.gz": gzipSync(records) };
    const { stdout } = await route("", "", ["--as", "event", "day.gz"], { files });
    expect(stdout).toContain('"rule":"prs","output":"Update the README');
    expect(stdout).toBe(
      Buffer.from(environment({ root: "event", engine }).rules(parse(rules)).matchLines(records)).toString(),
    );
  });
});

test.each([
  [
    "every bad rule",
    "a: n >\nb: n > 1\nc:\n  when: n > 1\n  output: { x: '$: n +' }",
    /^rules.yaml:1:\d: .*invalid_syntax[\s\S]*\nrules.yaml:5:\d+: /,
  ],
  ["a typo under the schema", "a: >-\n  n > 1 &&\n  nn > 1", /^rules.yaml:3:3: .*unknown_reference/],
  ["a condition that is no boolean", "a: n + 1", /^rules.yaml:1:4: .*bool/],
  ["a misspelt key", "a: { when: n > 1, ouput: 1 }", /^rules.yaml:1:19: [\s\S]*did you mean "output"/],
  ["no condition", "a: { output: 1 }", /^rules.yaml:1:4: .*needs the key "when"/],
  ["nothing under an id", "a:\nb: n > 1", /^rules.yaml:1:1: .*must be a CEL condition/],
  ["an id twice", "a: n > 1\na: n > 2", /^rules.yaml:2:1: /],
  ["a list", "- n > 1", /^rules.yaml:1:1: .*must be a mapping/],
  ["a condition that YAML cuts", "a: s == 'PR #4'", /^rules.yaml:1:\d+: .*unquoted_slot/],
  ["a condition that YAML takes for a tag", "a: !has(n) && n > 1", /^rules.yaml:1:4: .*unquoted_slot/],
  ["an output without its quotes", "a:\n  when: n > 1\n  output: $: n", /^rules.yaml:3:\d+: .*unquoted_slot/],
  ["CEL as a shape", "x: true\na: { when: true, syntax: cel, output: [n] }", /^rules.yaml:2:1: .*one string/],
  ["no rules", "# later", /rules.yaml must hold one document/],
])("%s is refused, with its place", async (_what, rules, said) => {
  const files = { "rules.yaml": rules, "s.json": '{"properties": {"n": {"type": "number"}, "s": {"type": "string"}}}' };
  expect(await slotwise(["route", "rules.yaml", "--schema", "s.json"], { files })).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(said),
  });
});
