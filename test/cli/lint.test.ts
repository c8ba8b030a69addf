import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ORDER, REVIEW, tiny } from "../workspace/samples.ts";
import { folder, slotwise } from "./support.ts";

const faulty = (name) => tiny(name, '"$: inptu"');

describe("formats", () => {
  const files = { "a.genroc.yaml": faulty("a") };

  test("a clean set prints nothing on stdout", async () => {
    expect(await slotwise(["lint"], { files: { "o.yaml": ORDER, "r.yml": REVIEW } })).toEqual({
      status: 0,
      stdout: "",
      stderr: "2 files checked: no faults\n",
    });
  });

  test("pretty has the place, the line, an underline and help", async () => {
    const { status, stdout } = await slotwise(["lint"], { files });
    expect(status).toBe(1);
    expect(stdout.split("\n")).toEqual([
      expect.stringMatching(/^a.genroc.yaml:4:17: error\[unknown_reference\]: /),
      '  4 |     output: "$: inptu"',
      "    |                 ^^^^^",
      expect.stringContaining('help: did you mean "input"'),
      "",
      "",
    ]);
  });

  test("json is an array of diagnostics", async () => {
    const { stdout } = await slotwise(["lint", "--format", "json"], { files });
    expect(JSON.parse(stdout)).toMatchObject([
      {
        code: "unknown_reference",
        file: "a.genroc.yaml",
        address: "tasks.a.output",
        line: 4,
        column: 17,
        endColumn: 22,
      },
    ]);
  });

  test("github escapes names and messages", async () => {
    const files = { "a,b:%.genroc.yaml": `${tiny("a")}"x\\n::error::100%": 1\n` };
    const { stdout } = await slotwise(["lint", "--format", "github"], { files });
    expect(stdout).toMatch(
      /^::error file=a%2Cb%3A%25.genroc.yaml,line=6,col=1,endLine=6,endColumn=19,title=unknown_key::.*100%25.*\n$/,
    );
  });

  test.each(["pretty", "json", "github"])("%s passes on no escape code", async (format) => {
    const files = { "\x1b[1m.genroc.yaml": `${tiny("a")}\x1b[2J\u009b: 1\n` };
    const { status, stdout } = await slotwise(["lint", "--format", format], { files });
    expect(status).toBe(1);
    expect([...stdout].filter((unit) => unit === "\x1b" || unit === "\u009b")).toEqual([]);
  });
});

test.each([
  [[], 0],
  [["--strict"], 1],
])("a warning with %j exits %i", async (flags, status) => {
  expect(await slotwise(["lint", ...flags], { files: { "a.yaml": tiny("a", '"$: last_error"') } })).toMatchObject({
    status,
    stdout: expect.stringContaining("warning[always_null]"),
  });
});

test("--tools types a tool's output", async () => {
  const loop = REVIEW.replace("run-agent", "ext__count").replace(
    "graph:",
    '  stop_when: "nodes.read.output.n > 1"\ngraph:',
  );
  const files = { "loop.yaml": loop, "tools.json": '{"ext__count": {"output_schema": {"n": "integer"}}}' };
  expect((await slotwise(["lint", "--strict"], { files })).status).toBe(1);
  expect((await slotwise(["lint", "--strict", "--tools", "tools.json"], { files })).status).toBe(0);
});

describe("finding definitions", () => {
  const files = {
    "a.yaml": faulty("a"),
    "flows/b.genroc.yaml": "name: [",
    "flows/drafts/c é.yml": faulty("c"),
    "flows/d.json": '{"name": "d", "tasks": [{"id": "a"}]}',
    ".compozy/x/loop.yaml": "meta: {",
    ".compozy/e.yaml": `${REVIEW}broken: [`,
    "node_modules/p/f.genroc.yaml": faulty("f"),
    "compose.yaml": "name: shop\nservices:\n  db: {image: postgres}\n",
    ".github/workflows/ci.yml": "name: CI\non: push\njobs: {}\n",
    "deploy.yaml": "apiVersion: apps/v1\nkind: Deployment\ngraph: {}\n",
    "Taskfile.yml": "name: x\ntasks:\n  build: {cmds: [make]}\n",
    "playbook.yml": "- name: x\n  tasks:\n    - name: y\n",
    "chart.yaml": "tasks: {{ .Values.x }\n- broken",
  };
  const linted = async (args, cwd = folder(files)) => {
    const { stdout } = await slotwise(["lint", "--format", "json", ...args], { cwd });
    return [...new Set(JSON.parse(stdout).map(({ file }) => file))];
  };
  const flows = ["flows/b.genroc.yaml", "flows/d.json", "flows/drafts/c é.yml"];

  test.each([
    [
      "other YAML and node_modules are passed over",
      [],
      [".compozy/e.yaml", ".compozy/x/loop.yaml", "a.yaml", ...flows],
    ],
    ["a folder", ["flows"], flows],
    ["a glob", ["**/*.yml"], [flows[2]]],
    ["a file that is named is read whatever it holds", ["compose.yaml"], ["compose.yaml"]],
    [
      "-f adds to the paths, and a file counts once",
      ["a.yaml", "-f", "./a.yaml", "-f", "flows/"],
      ["a.yaml", ...flows],
    ],
    ["--exclude takes a folder's name", ["flows", "--exclude", "drafts"], flows.slice(0, 2)],
    ["or a path, or a glob", ["flows", "--exclude", "./flows/drafts/", "--exclude", "*.json"], [flows[0]]],
  ])("%s", async (_rule, args, found) => expect(await linted(args)).toEqual(found));

  test("names are relative to the current folder", async () => {
    const root = folder(files);
    expect(await linted([join(root, "a.yaml")], join(root, "flows"))).toEqual(["../a.yaml"]);
  });

  test("- is standard input", async () => {
    expect((await slotwise(["lint", "-"], { stdin: faulty("a") })).stdout).toMatch(/^<stdin>:4:17/);
  });

  test.each([
    [[".github"], "no definitions were found in .github"],
    [["*.nope"], "no definitions were found"],
    [["gone.yaml"], "cannot read gone.yaml"],
  ])("%j exits 1", async (args, said) => {
    expect(await slotwise(["lint", ...args], { files })).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining(said),
    });
  });

  test("a file far over the limit is refused for its length", async () => {
    const options = { files: { "loop.yaml": "é".repeat(100_000) } };
    expect((await slotwise(["lint", "--limit", "fileLength=100"], options)).stdout).toContain(
      "limits.fileLength is 100",
    );
  });
});

test.each(["pretty", "json"])("in %s, neither a name nor a line gives a CI runner a command", async (format) => {
  const files = { "::error::a.genroc.yaml": 'name: a\n"##[error]b": 1\n' };
  const { stdout } = await slotwise(["lint", "--format", format], { files });
  expect(stdout).toContain("[error]b");
  expect(stdout).not.toMatch(/^\s*::|##\[/m);
});
