// Compiles assembly/ and writes the two modules that `#wasm` resolves to.
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import asc from "assemblyscript/asc";
import { publish } from "./publish.js";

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

/** A string literal with a character for each byte. It gzips a fifth smaller than base64, which hides the repeats. */
function literalOf(bytes) {
  const escaped = (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return `"${bytes.toString("latin1").replace(/[^ -~]|["\\]/g, escaped)}"`;
}

publish("core/core.wasm", module);
publish("core/workerd.js", 'import core from "./core.wasm";\nexport const compileCore = () => core;\n');
publish(
  "core/inline.js",
  `const CORE = ${literalOf(module)};
export function compileCore() {
  const bytes = new Uint8Array(CORE.length);
  for (let at = 0; at < CORE.length; at++) bytes[at] = CORE.charCodeAt(at);
  return new WebAssembly.Module(bytes);
}
`,
);
