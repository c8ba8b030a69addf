// Runs the examples in the README and docs/. Each form is described in docs/architecture.md.
import { exec, execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { compile, load } from "../src/index.ts";
import { ERRORS, WARNINGS } from "../src/source/codes.ts";
import { engines, outcome, tagged } from "./support/cases.ts";

const root = new URL("../", import.meta.url);
const cwd = fileURLToPath(root);
const docs = readdirSync(new URL("docs", root), { recursive: true, encoding: "utf8" });
const names = ["README.md", "CHANGELOG.md", ...docs.map((name) => `docs/${name}`)];
const pages = names
  .filter((name) => name.endsWith(".md"))
  .map((name) => [name, readFileSync(new URL(name, root), "utf8")]);

// A guide's examples share files, so test/guides.test.ts runs them, in order and in a folder of their own.
const reference = pages.filter(([name]) => !name.startsWith("docs/guides/"));

function blocks(language) {
  return reference.flatMap(([name, text]) =>
    Array.from(text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, "gms")), (match) => [
      `${name}:${text.slice(0, match.index).split("\n").length}`,
      match[1],
    ]),
  );
}

test.concurrent.each(blocks("js"))("the program at %s prints what it says", async (_place, code) => {
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", code], { cwd });
  expect(stdout).toBe(Array.from(code.matchAll(/\/\/ => ?(.*)/g), ([, line]) => `${line}\n`).join(""));
});

const SHELL = `exec 2>&1; slotwise() { "${process.execPath}" dist/src/cli/main.js "$@"; }; npx() { "$@"; }`;
const commands = blocks("console").flatMap(([place, text]) =>
  Array.from(text.matchAll(/^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)/gm), ([, command, output]) => [
    place,
    command,
    output,
  ]),
);

test.concurrent.each(commands)("the command at %s, %s, prints what it says", async (_place, command, output) => {
  const { stdout } = await promisify(exec)(`${SHELL}\n${command}\nexit 0`, { cwd });
  expect(stdout.trimEnd()).toBe(output.trimEnd());
});

const definitions = blocks("yaml").filter(([, text]) => /^# (valid|reports: )/.test(text));

test.each(definitions)("the definition at %s gets the verdict that it names", (place, text) => {
  // The page of Loop diagnostics leaves the name out of its examples.
  const name = place.startsWith("docs/diagnostics-loop.md") ? "meta: { name: example }\n" : "";
  const codes = load({ "example.yaml": name + text }).diagnostics.map(({ code }) => code);
  expect([...new Set(codes)]).toEqual(text.match(/^# reports: (.*)/)?.[1].split(/, */) ?? []);
});

const SYNTAXES = { "docs/expressions.md": "expr", "docs/templates.md": "template", "docs/cel.md": "cel" };
const cellsOf = (row) =>
  row
    .split(/(?<!\\)\|/)
    .slice(1, -1)
    .map((cell) =>
      cell
        .trim()
        .replace(/^(`+) ?(.*?) ?\1$/, "$2")
        .replaceAll("\\|", "|"),
    );
const rows = pages.flatMap(([name, text]) =>
  Array.from(text.matchAll(/^\| Slot +\| Context +\| Result +\|\n.*\n((?:\|.*\n)+)/gm)).flatMap(([, table]) =>
    table
      .trimEnd()
      .split("\n")
      .map((row) => [name, ...cellsOf(row)]),
  ),
);

describe.each(engines)("engine setting %s", (engine) => {
  test.each(rows)("in %s, %s on %s gives %s", (name, source, context, result) => {
    const got = outcome(() => compile(source, { syntax: SYNTAXES[name], engine }).evaluateJson(context || "{}"));
    if (/^[a-z]+_[a-z_]+$/.test(result)) expect(got.code).toBe(result);
    else expect(got.code ?? tagged(got.value)).toEqual(tagged(result));
  });
});

const withoutBlocks = (text) => text.replace(/^```.*?^```$/gms, "");

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(file) {
  return Array.from(withoutBlocks(readFileSync(file, "utf8")).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

test.each(pages)("the links in %s lead to a file, and to a heading if they name one", (name, text) => {
  const targets = Array.from(withoutBlocks(text).matchAll(/\]\((?!https?:)([^)\s]+)\)/g), ([, target]) => target);
  const broken = targets.filter((target) => {
    const url = new URL(target, new URL(name, root));
    return !existsSync(url) || (url.hash !== "" && !anchorsOf(url).includes(url.hash.slice(1)));
  });
  expect(broken).toEqual([]);
});

test("every diagnostic code is explained", () => {
  const codes = Object.keys({ ...ERRORS, ...WARNINGS });
  const explained = pages.flatMap(([name, text]) => (name.includes("diagnostics") ? [text] : [])).join("");
  expect(codes.length).toBeGreaterThan(60);
  expect(codes.filter((code) => !explained.includes(`\`${code}\``))).toEqual([]);
});
