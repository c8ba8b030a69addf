// Joins the modules that tsc wrote into a few files. Node takes twice as long to start on the hundreds of them.
// The parts that only `load` or the command needs stay in files of their own, so that a bundler can leave them out.
import { chmodSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";
import { publish } from "./publish.js";

const root = new URL("../", import.meta.url);
const modules = new URL("dist/modules/", root);
const read = (path) => readFileSync(new URL(path, root), "utf8");
const { dependencies } = JSON.parse(read("package.json"));

/** Repeats the one element of a list that is marked `// @copies n`. src/engines/ts/inline-caches.ts gives the reason. */
const copies = {
  name: "copies",
  transform: (code) => code.replace(/\/\/ @copies (\d+)\n(.*?\n)(?= *\];)/gs, (_all, count, one) => one.repeat(count)),
};

/**
 * Each is a file of these modules and all that they import, less what an earlier one has. Left to itself, rolldown
 * makes a file for every set of importers, and the package's entry would load twenty.
 */
const GROUPS = [
  {
    name: "program",
    test: /src.(source.*|document.saved-text|program.(compile|environment)|types.public-conform|value.json)\.js$/,
    priority: 2,
  },
  { name: "definitions", test: /src.workspace.load\.js$/, priority: 1 },
];

const { output } = await build({
  cwd: fileURLToPath(modules),
  input: {
    "src/index": "src/index.js",
    "src/editor/index": "src/editor/index.js",
    "src/cli/main": "src/cli/main.js",
    "src/cli/worker": "src/cli/records/worker.js",
  },
  external: ["#wasm", /^node:/, ...Object.keys(dependencies).map((name) => new RegExp(`^${name}(/|$)`))],
  optimization: { inlineConst: { mode: "all", pass: 2 } },
  plugins: [copies],
  write: false,
  output: {
    chunkFileNames: ({ moduleIds }) => `src/${moduleIds.some((id) => /src.cli./.test(id)) ? "cli/" : ""}[name].js`,
    minifyInternalExports: false,
    // The declarations keep them.
    comments: { jsdoc: false },
    codeSplitting: { groups: GROUPS },
  },
});
for (const { fileName, code } of output) publish(fileName, code);
// RE2 is built in, since loading its twenty files would add a fifth to the time of an import.
publish("LICENSE-re2", read("node_modules/@bufbuild/re2/LICENSE"));
rmSync(modules, { recursive: true });
chmodSync(new URL("dist/src/cli/main.js", root), 0o755);

// Names such as i32 are global only in this project, so each declaration that may use them gets a copy of its own.
const portableTypes = read("bindings/portable.d.ts");
for (const name of readdirSync(new URL("dist/assembly/shared/", root))) {
  const path = `assembly/shared/${name}`;
  publish(path, portableTypes + read(`dist/${path}`));
}
