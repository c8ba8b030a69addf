// Compiles assembly/ and writes the two modules that `#wasm` resolves to.
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import asc from "assemblyscript/asc";

const folder = new URL("../dist/core/", import.meta.url);

/** Whole or not at all, so that a test run beside the build never loads half a module. */
function publish(name, contents) {
  const draft = new URL(`${name}.${process.pid}`, folder);
  writeFileSync(draft, contents);
  renameSync(draft, new URL(name, folder));
}

/**
 * Two concessions to the other tools. Imports name their ".ts", as tsc needs for assembly/shared and asc does not take.
 * A decorator on a function is a parse error in Biome, so `@inline` is written as a comment.
 */
async function readSource(path) {
  const text = await readFile(path, "utf8");
  return text.replace(/\.ts";$/gm, '";').replace(/^\/\/ @inline/gm, "@inline");
}

let module;
const { error } = await asc.main(["--config", "asconfig.json", "--outFile", "core.wasm", ...process.argv.slice(2)], {
  stderr: process.stderr,
  readFile: (name, base) => readSource(resolve(base, name)).catch(() => null),
  writeFile: (_name, contents) => {
    module = Buffer.from(contents);
  },
});
if (error) process.exit(1);

mkdirSync(folder, { recursive: true });
publish("core.wasm", module);
publish("workerd.js", 'import core from "./core.wasm";\nexport const compileCore = () => core;\n');
publish(
  "inline.js",
  `const BASE64 = "${module.toString("base64")}";
export function compileCore() {
  const text = atob(BASE64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new WebAssembly.Module(bytes);
}
`,
);
