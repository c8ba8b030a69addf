import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { atMost, figure } from "../report.js";

const ROOT = new URL("../../", import.meta.url);

/** @returns {Promise<import("../report.js").Findings>} */
export async function measure() {
  const module = statSync(new URL("dist/core/core.wasm", ROOT)).size / 1000;
  const compileOnly = await bundle("{ compile }");
  const everything = await bundle("*");
  const rows = [
    ["The WASM module", figure(module), ""],
    ["A bundle of compile alone", figure(compileOnly.minified), figure(compileOnly.gzipped)],
    ["A bundle of everything", figure(everything.minified), figure(everything.gzipped)],
  ];
  const { hasYaml } = compileOnly;
  return {
    data: { module, compileOnly, everything },
    tables: [{ title: "Size, with the module inside each bundle: KB", head: ["What", "Minified", "Gzipped"], rows }],
    targets: [
      atMost("a bundle of compile, gzipped", compileOnly.gzipped, 175, " KB"),
      { name: "a YAML parser in that bundle", found: hasYaml ? "yes" : "no", wanted: "no", isMet: !hasYaml },
    ],
  };
}

/** @param {string} names */
async function bundle(names) {
  const { outputFiles, metafile } = await build({
    stdin: { contents: `export ${names} from "slotwise";`, resolveDir: fileURLToPath(ROOT) },
    bundle: true,
    minify: true,
    format: "esm",
    metafile: true,
    write: false,
  });
  const [{ contents }] = outputFiles;
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  return {
    minified: contents.length / 1000,
    gzipped: gzipSync(contents).length / 1000,
    hasYaml: inputs.some(([path, { bytesInOutput }]) => path.includes("node_modules/yaml/") && bytesInOutput > 0),
  };
}
