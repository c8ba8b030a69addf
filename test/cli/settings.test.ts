import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { load } from "../../src/index.ts";
import { REVIEW, tiny } from "../workspace/samples.ts";
import { folder, slotwise } from "./support.ts";

const SETTINGS = "slotwise.config.yaml";
const faulty = (name) => tiny(name, '"$: inptu"');
const parent = (child, comment = "") => `name: parent
tasks:
  - id: call
    action:
      type: child
      name: ${child}${comment}
      input: { n: 1 }
    switch: end
`;
const child = (type) =>
  `name: child\ninput_schema: { type: object, properties: { n: { type: ${type} } } }\ntasks: [{ id: a, switch: end }]\n`;

async function lint(files, args = [], { within = ".", ...options } = {}) {
  const cwd = join(folder(files), within);
  const { status, stdout, stderr } = await slotwise(["lint", "--format", "json", ...args], { cwd, ...options });
  expect(stderr).toBe("");
  return [status, ...JSON.parse(stdout).map(({ file, code }) => `${file} ${code}`)];
}

describe("the settings file", () => {
  const files = {
    [SETTINGS]: "include: ['flows/**/*.yaml']\nexclude: [/flows/drafts]\nstrict: true\n",
    "flows/parent.yaml": parent("gone"),
    "flows/drafts/a.yaml": faulty("a"),
    "other/b.yaml": faulty("b"),
  };
  const warned = "flows/parent.yaml unknown_process";

  test.each([
    ["holds for each call", [], {}, [1, warned]],
    ["is found from below, and its paths count from its folder", [], { within: "other" }, [1, `../${warned}`]],
    ["gives way to --no-strict", ["--no-strict"], {}, [0, warned]],
    ["gives way to a path", ["other"], {}, [1, "other/b.yaml unknown_reference"]],
    ["also to one that it excludes", ["flows/drafts"], {}, [1, "flows/drafts/a.yaml unknown_reference"]],
    ["still excludes within a path", ["flows"], {}, [1, warned]],
    ["is added to by --allow", ["--allow", "unknown_process"], {}, [0]],
  ])("%s", async (_rule, args, options, expected) => expect(await lint(files, args, options)).toEqual(expected));

  test.each([
    ["allow", "\ufeffstrict: true\r\nallow:\r\n  - unknown_process\r\ntools:\r\n"],
    ["nothing but a comment", "# later\n"],
  ])("with %s, a warning fails nothing", async (_what, text) => {
    expect((await lint({ [SETTINGS]: text, "p.yaml": parent("gone") }))[0]).toBe(0);
  });

  test("its tools type a Loop, unless --tools names others", async () => {
    const loop = REVIEW.replace("run-agent", "ext__count").replace(
      "graph:",
      '  stop_when: "nodes.read.output.n > 1"\ngraph:',
    );
    const catalog = (key) => JSON.stringify({ ext__count: { output_schema: { [key]: "integer" } } });
    const all = {
      [SETTINGS]: "tools: [t/none.json, t/n.json]",
      "t/none.json": "{}",
      "t/n.json": catalog("n"),
      "t/m.json": catalog("m"),
      "l/loop.yaml": loop,
    };
    expect(await lint(all, [], { within: "l" })).toEqual([0]);
    expect(await lint(all, ["--tools", "t/m.json"])).toEqual([1, "l/loop.yaml unresolvable_path"]);
  });

  test("its limits hold for every command, unless --limit changes them", async () => {
    const options = { files: { [SETTINGS]: "limits: { outputLength: 3, steps: 1e9 }" } };
    expect((await slotwise(["eval", "$: 12345"], options)).stderr).toContain("outputLength is 3");
    expect((await slotwise(["eval", "$: 12345", "--limit", "outputLength=9"], options)).stdout).toBe("12345\n");
  });

  test.each([
    ["exlude: [a]", /:1:1: error\[unknown_key\][\s\S]*did you mean "exclude"/],
    ["allow:\n  - unknown_proces", /:2:5: error\[invalid_option\][\s\S]*did you mean "unknown_process"/],
    ["allow: [unknown_reference]", /only warnings can be allowed/],
    ["limits: { step: 1 }", /:1:11: [\s\S]*did you mean "steps"/],
    ["strict: yes", /:1:9: error\[invalid_option\]/],
    ["include: flows", /:1:10: .*must be a list/],
    ["- a", /:1:1: .*must be a mapping/],
    ["include: [a", /:1:\d+: error/],
    ["strict: true\n---\nstrict: false", /:3:1: .*one YAML document/],
  ])("%j is refused, with its place", async (text, said) => {
    expect(await slotwise(["lint"], { files: { [SETTINGS]: text, "a.yaml": tiny("a") } })).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(said),
    });
  });
});

describe("allowing a warning", () => {
  const faults = (text, options) =>
    load({ "a.yaml": text }, options).diagnostics.map(({ code, line }) => `${line} ${code}`);
  const above = (comments) => parent("gone").replace("      name:", `${comments}\n      name:`);

  test.each([
    ["on its line", parent("gone", " # slotwise-allow: unknown_process (it is deployed apart)"), []],
    ["standing alone", above("      # slotwise-allow: unknown_process\n\n      # It is deployed apart."), []],
    [
      "at the end of the line before",
      parent("gone").replace("child\n", "child # slotwise-allow: unknown_process\n"),
      ["5 unused_allowance", "6 unknown_process"],
    ],
    ["for one of two codes", parent("gone", " # slotwise-allow: always_null, unknown_process"), ["6 unused_allowance"]],
    ["with nothing to cover", `${tiny("a")}# slotwise-allow: unknown_process`, ["6 unused_allowance"]],
    ["with a slip", parent("gone", " # slotwise-allow: unknown-process"), ["6 unknown_process", "6 unused_allowance"]],
    [
      "for an error",
      tiny("a", '"$: inptu" # slotwise-allow: unknown_reference'),
      ["4 unknown_reference", "4 unused_allowance"],
    ],
    [
      "beside an error that may hide the warning",
      tiny("a", '"$: inptu" # slotwise-allow: always_null'),
      ["4 unknown_reference"],
    ],
    ["inside a string", tiny("a", '"a # slotwise-allow: always_null"'), []],
    ["on the header of a block", parent(">- # slotwise-allow: unknown_process\n        gone"), []],
  ])("by a comment %s", (_where, text, expected) => {
    expect(faults(text)).toEqual(expected);
    expect(faults(text.replaceAll("\n", "\r\n"))).toEqual(expected);
  });

  test("by an option of load", () => {
    expect(faults(parent("gone"), { allow: ["unknown_process"] })).toEqual([]);
    expect(() => load({}, { allow: ["unknown_reference"] })).toThrow("only warnings");
  });

  test("a code that is an error in one place and a warning in another loses only its warnings", async () => {
    const files = { "loop.yaml": `${REVIEW}colour: red\n`, "a.yaml": `${tiny("a")}colour: red\n` };
    expect(await lint(files, ["--allow", "unknown_key"])).toEqual([1, "a.yaml unknown_key"]);
  });

  test.each([
    ["unknown_proces", 'did you mean "unknown_process"'],
    ["type_mismatch", "only warnings"],
  ])("--allow %s is a wrong call", async (code, said) => {
    expect(await slotwise(["lint", "--allow", code])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(said),
    });
  });
});

describe("--stdin-filename", () => {
  const files = { "parent.yaml": parent("child"), "child.yaml": child("integer"), "old.yaml": faulty("old") };

  test.each([
    ["the text finds its child", ["parent.yaml"], parent("child"), [0]],
    ["a fault has the file's name", ["./old.yaml"], tiny("old", '"$: 1 +"'), [1, "old.yaml invalid_syntax"]],
    ["the file need not exist", ["new/a.yaml"], faulty("a"), [1, "new/a.yaml unknown_reference"]],
    ["a fault that it causes elsewhere is kept", ["child.yaml"], child("string"), [1, "parent.yaml child_mismatch"]],
    ["other paths are checked in full", ["child.yaml", "."], child("integer"), [1, "old.yaml unknown_reference"]],
  ])("%s", async (_rule, args, stdin, expected) => {
    expect(await lint(files, ["-", "--stdin-filename", ...args], { stdin })).toEqual(expected);
  });

  test("it needs -", async () =>
    expect((await slotwise(["lint", "--stdin-filename", "a.yaml"], { files })).status).toBe(2));
});

describe("a file that is named", () => {
  test.each([
    "name: CI\non: push\njobs: {}\nenv: {}\n",
    "apiVersion: apps/v1\nkind: Deployment\nspec: {}\n---\napiVersion: v1\nkind: Service\n",
    "name: x\nversion: 3\ntasks:\n  build: {cmds: [make]}\n",
    "- name: x\n  tasks: []\n",
  ])("and is no definition gets one line: %j", async (text) => {
    const { status, stdout } = await slotwise(["lint", "a.yaml", "./a.yaml"], { files: { "a.yaml": text } });
    expect([status, stdout]).toEqual([1, expect.stringMatching(/^a.yaml:1:1: .*is no definition.*\n\n$/)]);
  });

  test("and has a slip in its first keys is told the slip", async () => {
    const { stdout } = await slotwise(["lint", "a.yaml"], { files: { "a.yaml": tiny("a").replace("tasks", "taks") } });
    expect(stdout).toContain('did you mean "tasks"');
  });
});

test("the pre-commit hook checks the whole set", async () => {
  const [hook] = parse(readFileSync(new URL("../../.pre-commit-hooks.yaml", import.meta.url), "utf8"));
  expect(hook).toMatchObject({ pass_filenames: false, always_run: true });
  const files = { "parent.yaml": parent("child"), "child.yaml": child("string") };
  expect(await slotwise(hook.entry.split(" ").slice(1), { files })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^parent.yaml.*child_mismatch/),
  });
});
