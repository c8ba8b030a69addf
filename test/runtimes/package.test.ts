import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { describe, expect, inject, test } from "vitest";
import { CHECKOUT } from "./commands.ts";

const { scratch, repository, consumer } = inject("folders");
const installed = join(consumer, "node_modules/slotwise");
const files = readdirSync(installed, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => relative(installed, join(entry.parentPath, entry.name)));
const read = (file) => readFileSync(join(installed, file), "latin1");

describe("the tarball", () => {
  test("holds the core, the schemas, a few scripts, the declarations of today's sources, the manual and four files about itself", () => {
    const sourceOf = (file) => join(repository, file.replace(/^dist\/(.*?)\.d\.ts$/, "$1.ts"));
    const isCompiled = (file) => file.endsWith(".d.ts") && existsSync(sourceOf(file));
    const scripts = files.filter((file) => /^dist\/src\/.*\.js$/.test(file));
    expect(scripts.length).toBeLessThan(50);
    const manual = files.filter((file) => /^(?:docs\/.*\.md$|examples\/)/.test(file));
    expect(manual).toContain("docs/guides/logs.md");
    expect(files.filter((file) => !isCompiled(file) && ![...scripts, ...manual].includes(file)).sort()).toEqual([
      "CHANGELOG.md",
      "LICENSE",
      "README.md",
      "dist/LICENSE-re2",
      "dist/core/core.wasm",
      "dist/core/inline.js",
      "dist/core/workerd.js",
      "dist/schemas/loop.json",
      "dist/schemas/process.json",
      "package.json",
    ]);
  });

  test("holds no path of the machine that packed it", () => {
    expect(files.filter((file) => [scratch, CHECKOUT].some((path) => read(file).includes(path)))).toEqual([]);
  });

  test("only the command imports from Node", () => {
    const importers = files.filter((file) => file.startsWith("dist/") && /(from|import)[ (]"node:/.test(read(file)));
    expect(importers).not.toEqual([]);
    expect(importers.filter((file) => !file.startsWith("dist/src/cli/"))).toEqual([]);
  });

  test("importing it loads two scripts of its own besides the entry", () => {
    const importsOf = (file) =>
      Array.from(read(`dist/src/${file}`).matchAll(/"\.\/(\S+\.js)";$/gm), ([, name]) => name);
    const direct = importsOf("index.js");
    expect(new Set([...direct, ...direct.flatMap(importsOf)])).toEqual(new Set(["program.js", "definitions.js"]));
  });

  test("the command is executable as built", () => {
    const { bin } = JSON.parse(read("package.json"));
    expect(statSync(join(repository, bin.slotwise)).mode & 0o111).toBe(0o111);
  });

  test("the WASM module is under 100 KB", () => {
    expect(read("dist/core/core.wasm").length).toBeLessThan(100_000);
  });
});

describe("a browser bundle", () => {
  async function bundleOf(name) {
    const stdin = { contents: `export { ${name} } from "slotwise";`, resolveDir: consumer };
    const options = { bundle: true, minify: true, format: "esm", write: false, metafile: true };
    const { outputFiles, metafile } = await build({ stdin, ...options });
    const inputs = Object.keys(Object.values(metafile.outputs)[0].inputs);
    return {
      text: outputFiles[0].text,
      gzipped: gzipSync(outputFiles[0].contents).length,
      hasYaml: inputs.some((path) => path.includes("node_modules/yaml/")),
    };
  }

  test.each([
    ["compile", false],
    ["load", true],
  ])("of %s holds a YAML parser: %s", async (name, hasYaml) => {
    expect((await bundleOf(name)).hasYaml).toBe(hasYaml);
  });

  // docs/runtimes.md says where the weight is. This keeps it from growing unnoticed.
  test("of compile stays under 188 KB gzipped", async () => {
    expect((await bundleOf("compile")).gzipped).toBeLessThan(188_000);
  });

  test("keeps every copy of a site, which busy programs need for their speed", async () => {
    const reader = /in \S{1,3}&&\S{1,3}\(\S{1,3}\)===\S{1,3}&&!\(\S{1,3} in /g;
    expect((await bundleOf("compile")).text.match(reader)).toHaveLength(512);
  });
});
