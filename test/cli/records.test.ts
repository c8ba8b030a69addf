// Many records: their layouts, archives and threads.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { constants, gunzipSync, gzipSync } from "node:zlib";
import webhooks from "@octokit/webhooks-examples" with { type: "json" };
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { folder, slotwise } from "./support.ts";

const failure = (stdout, said) => ({ status: 1, stdout, stderr: expect.stringMatching(said) });

describe.each(["wasm", "ts"])("--each on %s", (engine) => {
  const each = (stdin, args = ["$: e"], options = {}) =>
    slotwise(["eval", "--engine", engine, "--each", "--as", "e", ...args], { stdin, ...options });

  test.each([
    [
      "an array",
      '\ufeff[\r\n {"a":\r\n 1.50},\r\n [2], "]\\",", -3e2,null]\r\n',
      '{"a":1.50}\n[2]\n"]\\","\n-3e2\nnull\n',
    ],
    ["values", '{"a":\n1}{"a":2}[3]\n\n4 true"\\\\"5', '{"a":1}\n{"a":2}\n[3]\n4\ntrue\n"\\\\"\n5\n'],
    ["files with marks that were joined", '\ufeff{"a":1}\n\ufeff{"a":2}', '{"a":1}\n{"a":2}\n'],
    ["an empty array", " [ ] ", ""],
    ["nothing", "\n", ""],
  ])("%s, cut anywhere", async (_what, stdin, stdout) => {
    for (const piece of [1, 2, 1000])
      expect(await each(stdin, undefined, { piece })).toEqual({ status: 0, stdout, stderr: "" });
  });

  test.each([
    ["[1,\n23", /line 2: the array of records is never closed/],
    ['[1, {"a": "b}]', /never closed/],
    ["[1\n 2]", /line 2: expected "," or "]"/],
    ["[1,]", /expected a record/],
    ["[1]\n[2]", /line 2: expected nothing after the array.*\n.*--lines/],
    ['1\n{"a":\n 1,\n}', /^<stdin>, line 2, record 2: .*at line 3, column 1 of the record.*\n.*no comma/],
    ['1 "a\nb"', /record 2: .*invalid_json/],
    ["1 [1 2]", /record 2: .*invalid_json/],
    ['1 {"a":', /record 2: .*the text ends/],
    ['[1, "0123456789012345678901234567890123456789"]', /record 2: .*contextLength is 30/],
  ])("%j fails after the first result", async (stdin, said) => {
    expect(await each(stdin, ["$: e", "--limit", "contextLength=30"])).toEqual(failure("1\n", said));
  });

  test("--filter puts each record on one line, and --rejects keeps one as it was", async () => {
    const cwd = folder();
    const stdin = '[{\n  "n": 2.0, "s": "a b"\n}, {\n  "m": 1\n}, {"n": 0}]';
    expect(await each(stdin, ["--syntax", "cel", "e.n > 1", "--filter", "--rejects", "bad"], { cwd })).toEqual(
      failure('{"n":2.0,"s":"a b"}\n', /line 3, record 2: [\s\S]*1 bad record left out/),
    );
    expect(readFileSync(join(cwd, "bad"), "utf8")).toBe('{\n  "m": 1\n}\n');
  });
});

describe.each(["wasm", "ts"])("--where on %s", (engine) => {
  const where = (condition, args, options) => slotwise([...args, "--engine", engine, "--where", condition], options);

  test("it picks from GitHub's example webhooks", async () => {
    const bodies = webhooks.flatMap(({ examples }) => examples);
    const files = { "day.ndjson.gz": gzipSync(bodies.map((body) => JSON.stringify(body)).join("\n")) };
    const args = [
      "eval",
      "--as",
      "e",
      "--arg",
      "kind=opened",
      "$: {repo: e.repository.full_name, by: e.sender.login}",
      "day.ndjson.gz",
    ];
    const opened = bodies.filter(({ action }) => action === "opened");
    const stdout = opened
      .map(({ repository, sender }) => `${JSON.stringify({ repo: repository.full_name, by: sender.login })}\n`)
      .join("");
    expect(opened).toHaveLength(8);
    expect(await where("has(e.action) && e.action == kind", args, { files })).toEqual({
      status: 0,
      stdout,
      stderr: "",
    });
  });

  test("the source never sees a record that is left out, and errors give the input's line", async () => {
    const stdin = '{"ok":false,"n":0}\n{"ok":true,"n":2}\n\n{"ok":true,"n":0}\n{"ok":1}\n{}\n{"ok":true,"n":4}';
    expect(await where("ok", ["eval", "$: 8 / n", "--keep-going"], { stdin })).toEqual(
      failure(
        "4\n2\n",
        /^<stdin>, line 4: <source>[\s\S]*line 5: .*boolean[\s\S]*line 6: <where>:1:1.*missing_key[\s\S]*3 bad lines/,
      ),
    );
  });

  test("it goes with --each and --filter", async () => {
    const { stdout } = await where("n > 1", ["eval", "--each", "--filter", "$: n < 3"], {
      stdin: '[{"n": 1}, {"n": 2}, {"n": 3}]',
    });
    expect(stdout).toBe('{"n":2}\n');
  });

  test.each([
    ["nmae == 'a'", /^<where>:1:1: .*unknown_reference/],
    ["name", /^<where>:1:1: .*where boolean is needed/],
  ])("%s is refused under a schema", async (condition, said) => {
    const files = { "s.json": '{"properties": {"name": {"type": "string"}}}' };
    expect(await where(condition, ["eval", "$: name", "--schema", "s.json"], { files })).toEqual(failure("", said));
  });

  test.each(["params.text", "on_retry.0.with.text"])("render takes it, at %s", async (address) => {
    const text = '{ text: "{{ .inputs.n }}" }';
    const node = `{ id: a, class: action, kind: compozy__say, params: ${text}, on_retry: [{ tool: notify, with: ${text} }] }`;
    const files = {
      "loop.yaml": `meta: { name: l }\ninputs: { n: { type: number, required: true } }\ngraph: { nodes: [${node}] }`,
    };
    const stdin = '{"inputs":{"n":1}}\n{"inputs":{"n":2.5}}';
    expect(await where("inputs.n > 1", ["render", "l", `nodes.a.${address}`], { files, stdin })).toEqual({
      status: 0,
      stdout: "2.5\n",
      stderr: "",
    });
  });
});

test("--each and --pretty agree with JSON.stringify", async () => {
  const cwd = folder();
  const property = fc.asyncProperty(fc.array(fc.jsonValue()), fc.constantFrom(0, 2, "\t"), async (values, indent) => {
    const { stdout } = await slotwise(["eval", "--each", "--pretty", "--as", "e", "$: e"], {
      cwd,
      stdin: JSON.stringify(values, null, indent),
    });
    expect(stdout).toBe(values.map((value) => `${JSON.stringify(value, null, 2)}\n`).join(""));
  });
  await fc.assert(property, { seed: 14, numRuns: 50 });
});

const numbered = (from, to) => Array.from({ length: to - from }, (_, n) => `{"n":${from + n}}\n`).join("");
const numbers = (from, to) => numbered(from, to).replace(/[^\d\n]/g, "");

describe("files", () => {
  const lines = (files, ...flags) => slotwise(["eval", "--lines", "$: n", ...Object.keys(files), ...flags], { files });

  test("they are read in order, and each counts its own lines", async () => {
    const files = {
      b: '{"n":0}',
      "a.GZ": Buffer.concat([gzipSync('{"n":1}\n{"n"'), gzipSync(":2}\nx\n")]),
      c: '{"n":3}',
    };
    expect(await lines(files, "--keep-going")).toEqual(failure(numbers(0, 4), /^a.GZ, line 3: /));
    expect(await lines(files)).toEqual(failure(numbers(0, 3), /^a.GZ, line 3: /));
  });

  test("one that is missing is an error after the results before it", async () => {
    expect(await lines({ a: numbered(0, 2) }, "gone")).toEqual(failure(numbers(0, 2), /cannot read gone/));
  });

  test.each(["b", "new"])("--rejects refuses a later input, %s", async (name) => {
    const { status, stderr } = await lines({ a: "x", b: "x" }, "new", "--overwrite", "--rejects", name);
    expect([status, stderr]).toEqual([2, expect.stringContaining("which this command reads")]);
  });

  const archive = gzipSync(numbered(0, 100_000));
  const unfinished = gzipSync(numbered(0, 30_000), { finishFlush: constants.Z_SYNC_FLUSH });
  const altered = (at) =>
    Buffer.concat([archive.subarray(0, at), Buffer.of(~archive.at(at)), archive.subarray(at + 1)]);
  test.each([
    ["cut in its trailer", archive.subarray(0, -3), 100_000, /cut short/],
    ["of the wrong checksum", altered(archive.length - 6), 100_000, /corrupt/],
    ["followed by zeros and text", Buffer.concat([archive, Buffer.from('\0\0{"n":1}\n')]), 100_000, /corrupt/],
    ["followed by text", Buffer.concat([archive, Buffer.from(numbered(0, 9))]), 100_000, /corrupt/],
    ["corrupt in the middle", Buffer.concat([unfinished, Buffer.alloc(99, 0xff)]), 30_000, /corrupt/],
    ["empty", "", 0, /cut short/],
    ["plain text", numbered(0, 9), 0, /not in gzip format/],
  ])("an archive that is %s", async (_what, content, results, said) => {
    expect(await lines({ "a.gz": content }, "--keep-going")).toEqual(failure(numbers(0, results), said));
  });

  test("a cut archive gives every whole line before the cut, and no part of one", async () => {
    const cut = archive.subarray(0, archive.length >> 1);
    const whole = gunzipSync(cut, { finishFlush: constants.Z_SYNC_FLUSH }).toString().split("\n").length - 1;
    expect(await lines({ "a.gz": cut })).toEqual(failure(numbers(0, whole), /^error: cannot read a.gz: .*cut short/));
  });
});
