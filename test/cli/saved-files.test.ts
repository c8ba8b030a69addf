// Files as people save them, through every option that reads one.

import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { ORDER, REVIEW } from "../workspace/samples.ts";
import { slotwise } from "./support.ts";

const PING = `name: ping
input_schema: { type: object, properties: { who: { type: string } }, required: [who] }
tasks:
  - id: ask
    action:
      type: external
      input: { who: "$: input.who" }
      result_schema: { type: string }
    output: "$: self.result"
    switch: end
`;
const FILES = {
  "answers.json": '{"ask": [{"result": "é"}]}',
  "run.json": '{"input": {"who": "Zoë"}}',
  "ping.yaml": PING,
  "order.yaml": ORDER,
  "review.yaml": REVIEW,
  "who.json": '{"who": "Zoë"}',
};

/** What is read, its clean text, and a call in which `@` is its file. */
const READERS = [
  ["a definition", PING, ["render", "ping", "tasks.ask.action.input", "run.json", "-f", "@"]],
  ["a shape", 'hello: "${who}"\nn: 1.5\n', ["eval", "--from-file", "@", "who.json"]],
  ["a context", "who: Zoë\nn: 1.5\n", ["eval", "$: [who, n]", "@"]],
  ["a schema", "type: object\nproperties:\n  n: { type: string, default: é }\n", ["eval", "$: n", "--schema", "@"]],
  ["an input", "who: Zoë\n", ["dry-run", "ping", "-f", "ping.yaml", "--input", "@", "--answers", "answers.json"]],
  ["answers", "ask:\n  - result: é\n", ["dry-run", "ping", "-f", "ping.yaml", "--input", "who.json", "--answers", "@"]],
  ["inputs", "topic: Zoë\n", ["materialize", parse(REVIEW).meta.name, "-f", "review.yaml", "--inputs", "@"]],
  ["a tool catalog", "é:\n  output_schema: { type: string }\n", ["lint", "review.yaml", "--tools", "@"]],
];

const windows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
const asJson = (text) => `${JSON.stringify(parse(text), null, "\t")}\n`;

describe.each(READERS)("%s", (_what, clean, args) => {
  const run = (name, content) =>
    slotwise(
      args.map((arg) => (arg === "@" ? name : arg)),
      { files: { ...FILES, [name]: content } },
    );

  test.each([
    ["with a byte-order mark and CRLF", "a.yaml", windows(clean)],
    ["with no final newline", "a.yaml", clean.trimEnd()],
    ["between --- lines, with comments", "a.yml", `# top\n---\n${clean}# end\n---\n`],
    ["as JSON from Windows", "a.json", windows(asJson(clean))],
    ["under a name with spaces and accents", "mes données/été (1).YAML", clean],
  ])("%s gives the same", async (_how, name, content) => {
    const twin = await run("clean.yaml", clean);
    expect(twin.status).toBe(0);
    expect(await run(name, content)).toEqual(twin);
  });

  test.each([
    ["UTF-16", "a.yaml", Buffer.from(`\ufeff${clean}`, "utf16le")],
    ["UTF-16 without a mark", "a.yaml", Buffer.from(clean.replace(/[^\0-~]/g, "e"), "utf16le")],
    ["UTF-16 JSON without a mark", "a.json", Buffer.from(asJson(clean).replace(/[^\0-~]/g, "e"), "utf16le")],
    ["Latin-1", "a.yaml", Buffer.from(`# é\n${clean}`, "latin1")],
  ])("in %s is refused as such", async (_encoding, name, content) => {
    const { status, stderr } = await run(name, content);
    expect([status, stderr]).toEqual([1, expect.stringContaining("as UTF-8")]);
  });
});

test("a UTF-16 definition in a folder is refused, not passed over", async () => {
  const files = { "ping.yaml": PING, "order.yaml": Buffer.from(`\ufeff${ORDER}`, "utf16le") };
  expect(await slotwise(["lint"], { files })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^order.yaml.*not UTF-8/),
  });
});

test.each(["a: *hunter2", "a: !hunter2 1", "a: |hunter2\n  b", 'a: "\\Uhunter2!"', "a: {{hunter2}}", "a: 1\n]hunter2"])(
  "a fault in YAML data shows none of it: %j",
  async (yaml) => {
    const { status, stderr } = await slotwise(["eval", "$: a", "c.yaml"], { files: { "c.yaml": yaml } });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^c.yaml:\d:\d: error/)]);
    expect(stderr).not.toContain("hunter2");
  },
);

test("a leading zero in YAML data is an error that does not show it", async () => {
  const { status, stdout, stderr } = await slotwise(["eval", "$: zip", "-"], { stdin: "zip: 02134" });
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/^<stdin>:1:6: error\[ambiguous_scalar\]/);
  expect(stderr).not.toContain("2134");
});

test("a context that is left out is asked after", async () => {
  const { stderr } = await slotwise(["eval", "$: a"]);
  expect(stderr).toMatch(/no context was given[\s\S]*missing_key/);
});

describe.each(["wasm", "ts"])("on %s", (engine) => {
  const evaluate = (source, stdin, ...flags) =>
    slotwise(["eval", source, "-", "--engine", engine, ...flags], { stdin });

  test.each([
    ["the last of two equal keys wins", "$: v", '{"v": {"a": 1, "a": 2}}', '{"a":2}'],
    ["an escaped key equals its plain spelling", "$: a", '{"a": 1, "\\u0061": 2}', "2"],
    ["__proto__ is an ordinary key", "$: {__proto__: v.__proto__}", '{"v": {"__proto__": 1}}', '{"__proto__":1}'],
    ["a lone surrogate escape survives", "<${a}>", '{"a": "\\ud83d"}', '"<\\ud83d>"'],
    ["rendered text is never typed again", "${a}", '{"a": "02134"}', '"02134"'],
    ["NO, yes and dates stay strings", "$: v", "v: [NO, yes, 2024-01-02]", '["NO","yes","2024-01-02"]'],
  ])("%s", async (_rule, source, context, result) => {
    expect(await evaluate(source, context)).toEqual({ status: 0, stdout: `${result}\n`, stderr: "" });
  });

  test("NDJSON in UTF-16 is refused as such", async () => {
    const { status, stderr } = await evaluate("$: a", Buffer.from('\ufeff{"a":1}\n', "utf16le"), "--lines");
    expect([status, stderr]).toEqual([1, expect.stringContaining("not UTF-8")]);
  });

  test("NDJSON may have a byte-order mark, CRLF, blank lines and no final newline", async () => {
    const { stdout } = await evaluate("$: a", windows('{"a":1}\n\n  \n{"a":2}'), "--lines");
    expect(stdout).toBe("1\n2\n");
  });

  test.each([
    ['{"a": [1,\n]}', [], "no comma after the last"],
    ['{"a": 1 // why\n}', [], "no comments"],
    ['{"a": -Infinity}', [], "write null"],
    ["{'a': 1}", [], "take double quotes"],
    ['{"a": 1}\n{"a": 2}', [], "--lines"],
    ['[{"a": 1}, {"a": 2}]', ["--lines"], "--each"],
  ])("the slip in %j is named", async (json, flags, help) => {
    expect(await evaluate("$: a", json, ...flags)).toMatchObject({ status: 1, stderr: expect.stringContaining(help) });
  });
});
