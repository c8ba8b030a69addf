// Ways in which the command could lose data, or fail and still exit with 0.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ORDER, REVIEW } from "../workspace/samples.ts";
import { folder, shell, slotwise } from "./support.ts";

const RECORDS = '{"n":1234567}\n'.repeat(5000);
const failure = (status, said) => ({ status, stdout: "", stderr: expect.stringMatching(said) });

describe("output that cannot be written", () => {
  test.each([
    ["results", "eval --lines '$: n' in.ndjson"],
    ["one long result", "eval '$: xs' long.json"],
    ["help", "eval --help"],
  ])("%s, cut short by a limit on file size", (_what, args) => {
    const cwd = folder({ "in.ndjson": RECORDS, "long.json": JSON.stringify({ xs: RECORDS }) });
    expect(shell(`ulimit -f 1; slotwise ${args} > out`, cwd)).toEqual(
      failure(1, /^error: cannot write.*size limit\n$/),
    );
  });

  test.runIf(existsSync("/dev/full")).each(["--help", "--version", "eval '$: 1'"])("%s to a full disk", (args) => {
    expect(shell(`slotwise ${args} > /dev/full`)).toEqual(failure(1, /^error: cannot write.*disk is full\n$/));
  });
});

describe("files that are in use", () => {
  test.each([
    ["--rejects names a file with content", "--rejects kept < /dev/null", /not empty[\s\S]*--overwrite/],
    ["--rejects names the output", "--rejects kept --overwrite < /dev/null >> kept", /prints to/],
    ["--rejects names standard output", "--rejects /dev/stdout --overwrite kept >> other", /prints to/],
    ["the input is the output", "kept >> kept", /both an input and the output/],
    ["standard input is the output", "< kept >> kept", /both an input and the output/],
  ])("%s", (_what, args, said) => {
    const cwd = folder({ kept: RECORDS });
    expect(shell(`slotwise eval --filter '$: n > 1' ${args}`, cwd)).toEqual(failure(2, said));
    expect(readFileSync(join(cwd, "kept"), "utf8")).toBe(RECORDS);
  });

  test("--rejects may name an empty file, or /dev/null beside an output that goes there too", () => {
    const line = "echo 1 | slotwise eval --lines '$: n' --rejects";
    const cwd = folder({ empty: "" });
    expect(shell(`${line} empty; cat empty; ${line} /dev/null > /dev/null`, cwd)).toMatchObject({
      status: 1,
      stdout: "1\n",
    });
  });
});

describe("a context that would go unread", () => {
  test.each(["echo '{}' | slotwise eval '$: a ?? 1'", "slotwise eval --schema s.json '$: a' < s.json"])(
    "%s",
    (line) => {
      const cwd = folder({ "s.json": '{"properties": {"a": {"default": 1}}}' });
      expect(shell(line, cwd)).toEqual(failure(2, /standard input is a pipe or a file\n.*add -/));
    },
  );

  test.each([
    "echo '{}' | slotwise eval '$: 1'",
    "slotwise eval --schema s.json '$: a' < /dev/null",
    "slotwise eval --schema - '$: a' < s.json",
  ])("%s has none", (line) => {
    const cwd = folder({ "s.json": '{"properties": {"a": {"default": 1}}}' });
    expect(shell(line, cwd)).toEqual({ status: 0, stdout: "1\n", stderr: "" });
  });

  test.each([
    [[".a", "-"], /write '\$: a'/],
    [["--filter", "n > 5"], /write '\$: n > 5'.*--syntax cel/],
    [["--where", "a > 0", "shape.yaml"], /shape.yaml is a file.*--syntax cel --filter/s],
    [["{{ .a }}", "-"], /add --syntax template/],
    [["--from-file", "shape.yaml", "-"], /add --syntax template/],
    [["--syntax", "template", "$: a", "--lines"], /leave out --syntax template/],
  ])("%j has no marker", async (args, said) => {
    const files = { "shape.yaml": 'a: "{{ .a }}"' };
    expect(await slotwise(["eval", ...args], { files, stdin: '{"a": 1}' })).toEqual(failure(1, said));
  });
});

test.each([
  ["a wrapper", { tools: { ext__count: { output_schema: {} } } }],
  ["another program's settings", { compilerOptions: { strict: true } }],
  ["a package.json", { name: "a", scripts: { test: "b" } }],
])("--tools refuses %s", async (_what, content) => {
  const files = { "loop.yaml": REVIEW, "order.yaml": ORDER, "t.json": JSON.stringify(content) };
  expect(await slotwise(["lint", "--tools", "t.json"], { files })).toEqual(
    failure(1, /^t.json:1.*catalog is not valid/),
  );
});
