import fs, { symlinkSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { tiny } from "../workspace/samples.ts";
import { folder, slotwise } from "./support.ts";

const faulty = (name) => tiny(name, '"$: inptu"');
const good = { "good.genroc.yaml": tiny("good") };

async function reported(args, cwd) {
  const { status, stdout } = await slotwise(["lint", "--format", "json", ...args], { cwd });
  const faults = JSON.parse(stdout).map(({ file, code }) => `${file} ${code}`);
  expect(status).toBe(faults.length > 0 ? 1 : 0);
  return faults;
}

describe("where a definition may have been missed", () => {
  test.each([
    ["readdirSync", "locked", []],
    ["readdirSync", "locked", ["**/*.yaml"]],
    ["openSync", "locked/a.yaml", []],
  ])("%s is denied for %s, in %j", async (call, name, args) => {
    const cwd = folder({ ...good, "locked/a.yaml": "" });
    // Permissions do not bind root, as whom tests may run.
    const real = fs[call];
    const denied = vi.spyOn(fs, call).mockImplementation((path, ...rest) => {
      if (path === join(cwd, name)) throw Object.assign(new Error(), { code: "EACCES", syscall: call });
      return real(path, ...rest);
    });
    syncBuiltinESMExports();
    onTestFinished(() => syncBuiltinESMExports(denied.mockRestore()));
    expect(await reported(args, cwd)).toEqual([`${name} unreadable_file`]);
    expect(await reported([...args, "--exclude", "locked"], cwd)).toEqual([]);
  });

  test("a link that leads nowhere is reported, and one that leads back is not followed", async () => {
    const cwd = folder(good);
    for (const [name, target] of Object.entries({ "x.genroc.yaml": "gone", tool: "gone", back: "." })) {
      symlinkSync(target, join(cwd, name));
    }
    expect(await reported([], cwd)).toEqual(["x.genroc.yaml unreadable_file"]);
  });

  test("a glob matches nothing", async () => {
    expect(await reported(["*.yaml", "flwos/*.yaml"], folder(good))).toEqual(["flwos/*.yaml unreadable_file"]);
  });

  const padding = (length) => `# ${"x".repeat(length)}\n`;
  test.each([
    ["broken at the top", `x-about: "oops\n${tiny("a")}`, ["a.yaml invalid_definition"]],
    ["a broken Loop", "meta:\n\tname: a\ngraph:\n  nodes:\n    - class: action", ["a.yaml invalid_definition"]],
    ["too long", padding(1500) + tiny("a"), ["a.yaml limit_exceeded"]],
    ["too long to hold", padding(2e6) + tiny("a"), ["a.yaml limit_exceeded"]],
    ["long data", `${padding(2e6)}tasks: 5`, []],
    ["a Helm template", "kind: Pipeline\nspec:\n  tasks:\n{{- range .Values.x }}\n    - id: {{ . }}\n{{- end }}", []],
  ])("a file with a plain name that is %s", async (_what, text, faults) => {
    expect(await reported(["--limit", "fileLength=1000"], folder({ ...good, "a.yaml": text }))).toEqual(faults);
  });
});

describe("leaving files out", () => {
  const names = ["flows/main.yaml", "flows/old.yaml", "lib/flows/a.yaml"];
  const files = { ...good, ...Object.fromEntries(names.map((name, index) => [name, faulty(`p${index}`)])) };
  const checked = async (args, cwd) => (await reported(args, cwd)).map((fault) => names.indexOf(fault.split(" ")[0]));

  test.each([
    [["flows"], []],
    [["/flows"], [2]],
    [["./flows/"], [2]],
    [["$PWD/flows"], [2]],
    [["!flows/m*"], [0, 1, 2]],
    [
      ["flows/*", "!flows/m*"],
      [0, 2],
    ],
  ])("--exclude %j", async (patterns, left) => {
    const cwd = folder(files);
    expect(
      await checked(
        patterns.flatMap((pattern) => ["--exclude", pattern.replace("$PWD", cwd)]),
        cwd,
      ),
    ).toEqual(left);
  });

  test.each([
    ["at the top", { ".gitignore": "\ufeff# built\r\n/lib\r\nold.*\r\n" }, [], [0]],
    ["a nearer one wins", { ".gitignore": "flows/", "lib/.gitignore": "!flows" }, [], [2]],
    ["above the folder", { ".gitignore": "old.*", ".git/HEAD": "" }, ["flows"], [0]],
    ["in a glob", { ".gitignore": "old.*" }, ["**/*.yaml"], [0, 2]],
    ["not for what is named", { ".gitignore": "lib\nold.*", ".git/HEAD": "" }, ["flows/old.yaml", "lib"], [1, 2]],
  ])(".gitignore holds: %s", async (_how, more, args, left) => {
    expect(await checked(args, folder({ ...files, ...more }))).toEqual(left);
  });
});

test("--format github names files from the top of the checkout", async () => {
  const top = folder({ "app/flows/a.yaml": faulty("a") });
  const { stdout } = await slotwise(["lint", "--format", "github"], {
    cwd: join(top, "app"),
    env: { GITHUB_WORKSPACE: top },
  });
  expect(stdout).toMatch(/^::error file=app\/flows\/a.yaml,/);
});
