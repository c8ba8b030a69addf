import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tiny } from "../workspace/samples.ts";
import { folder, slotwise } from "./support.ts";

const calls = (path) =>
  `name: shop\ntasks:\n  - { id: a, switch: end, action: { type: child, <<: "$process: ${path}" } }\n`;
const FAULTY = tiny("faulty", '"$: nope"');
const IMPORTS = "resolvers: [{ name: import, phase: typed, ext: [.ts], command: [touch, ran] }]";

async function lint(cwd, ...args) {
  const { stdout } = await slotwise(["lint", "--format", "json", ...args], { cwd });
  return JSON.parse(stdout).map(({ file, line, code }) => `${file}:${line} ${code}`);
}

test("a file that $process names is checked once, even if it is excluded or has two names", async () => {
  const cwd = folder({ "flows/shop.genroc.yaml": calls("../link/kid.genroc.yaml"), "lib/kid.genroc.yaml": FAULTY });
  symlinkSync("lib", join(cwd, "link"));
  expect(await lint(cwd, "flows", "--exclude", "kid*")).toEqual(["link/kid.genroc.yaml:4 unknown_reference"]);
  expect(await lint(cwd, "flows", "lib")).toEqual(["lib/kid.genroc.yaml:4 unknown_reference"]);
});

test("the project file is found above the current folder, and an imported file need only exist", async () => {
  const files = {
    ".genroc": IMPORTS,
    "p/a.genroc.yaml": tiny("a", '["$import: ./a.ts", "$import: ./b.ts"]'),
    "p/a.ts": "\0",
  };
  expect(await lint(join(folder(files), "p"))).toEqual(["a.genroc.yaml:4 missing_file"]);
});

test("with no path, the processes are those of the project file, and Loops are found anywhere", async () => {
  const cwd = folder({
    ".genroc": 'definitions:\n  - "./flows/**/*.genroc.yaml"\n  - more\n  - one.yml\n  - absent\n  - "none/*"',
    "flows/deep/a.genroc.yaml": FAULTY.replace("faulty", "a"),
    "more/b.yaml": FAULTY.replace("faulty", "b"),
    "one.yml": FAULTY.replace("faulty", "c"),
    "drafts/d.genroc.yaml": FAULTY,
    "drafts/e.yaml": FAULTY,
    "drafts/loop.yaml": "a:\n\tb",
  });
  expect(await lint(cwd)).toEqual([
    ".genroc:5 unreadable_file",
    ".genroc:6 unreadable_file",
    "flows/deep/a.genroc.yaml:4 unknown_reference",
    "more/b.yaml:4 unknown_reference",
    "one.yml:4 unknown_reference",
    "drafts/loop.yaml:2 invalid_definition",
  ]);
  expect(await lint(cwd, "drafts/d.genroc.yaml")).toEqual(["drafts/d.genroc.yaml:4 unknown_reference"]);
});

test("a faulty project file is reported, and the other files are still checked", async () => {
  const cwd = folder({ ".genroc": "definitions: 5", "a.genroc.yaml": FAULTY });
  expect(await lint(cwd)).toEqual([".genroc:1 invalid_definition", "a.genroc.yaml:4 unknown_reference"]);
});

test("a folder in place of a child is an error at the directive", async () => {
  const cwd = folder({ "shop.genroc.yaml": calls("./kid.genroc.yaml") });
  mkdirSync(join(cwd, "kid.genroc.yaml"));
  expect(await lint(cwd, "shop.genroc.yaml")).toEqual(["shop.genroc.yaml:3 missing_file"]);
});

test("a named file that is no definition is never quoted", async () => {
  const files = { "shop.genroc.yaml": calls("./kid.genroc.yaml"), "kid.genroc.yaml": "password: hunter2: [" };
  const { status, stdout, stderr } = await slotwise(["lint", "shop.genroc.yaml"], { files });
  expect([status, stdout]).toEqual([1, expect.stringContaining("does not hold exactly one process")]);
  expect(stdout + stderr).not.toContain("hunter2");
});
