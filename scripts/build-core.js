// Compiles assembly/ and writes the two modules that `#wasm` resolves to.
import { readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import asc from "assemblyscript/asc";
import { dispatchSource } from "./build-dispatch.js";
import { publish } from "./publish.js";

/**
 * Two concessions to the other tools. Imports name their ".ts", as tsc needs for assembly/shared and asc does not take.
 * A decorator on a function is a parse error in Biome, so `@inline` is written as a comment.
 */
async function readSource(path) {
  const text = await readFile(path, "utf8");
  return text.replace(/\.ts";$/gm, '";').replace(/^\/\/ @inline/gm, "@inline");
}

await writeFile("assembly/vm/dispatch.generated.ts", await dispatchSource());

let module;
const { error } = await asc.main(["--config", "asconfig.json", "--outFile", "core.wasm", ...process.argv.slice(2)], {
  stderr: process.stderr,
  readFile: (name, base) => readSource(resolve(base, name)).catch(() => null),
  writeFile: (_name, contents) => {
    module = Buffer.from(contents);
  },
});
if (error) process.exit(1);

const [FIRST_MARK, FIRST_DIGIT, BASE] = [32, 40, 86];

/**
 * Each byte as one printable character, after a mark if it is large. This gzips nearly as well as the bytes do: base64
 * hides their repeats, and bundlers write other characters as long escapes.
 */
function textOf(bytes) {
  const mark = (byte) => (byte < BASE ? "" : String.fromCharCode(FIRST_MARK + Math.floor(byte / BASE) - 1));
  return Array.from(bytes, (byte) => mark(byte) + String.fromCharCode(FIRST_DIGIT + (byte % BASE))).join("");
}

publish("core/core.wasm", module);
publish("core/workerd.js", 'import core from "./core.wasm";\nexport const compileCore = () => core;\n');
publish(
  "core/inline.js",
  `const CORE = ${JSON.stringify(textOf(module))};
export function compileCore() {
  const bytes = new Uint8Array(${module.length});
  for (let from = 0, to = 0; from < CORE.length; from++) {
    const code = CORE.charCodeAt(from);
    if (code < ${FIRST_DIGIT}) bytes[to] = (code - ${FIRST_MARK - 1}) * ${BASE};
    else bytes[to++] += code - ${FIRST_DIGIT};
  }
  return new WebAssembly.Module(bytes);
}
`,
);
