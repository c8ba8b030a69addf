// Writes the module that `#cel-parser` resolves to: the parser of @marcbachmann/cel-js without its evaluator.
// The library exports the two only together, and no bundler can part them, which would cost each user 19 KB gzipped.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { publish } from "./publish.js";

const ENTRY = 'export { Parser } from "./parser.js"; export { ParseError } from "./errors.js";';

const library = new URL(".", import.meta.resolve("@marcbachmann/cel-js"));
const read = (path) => readFileSync(new URL(path, library), "utf8");

const { OPERATORS } = await import(new URL("operators.js", library));
const names = Object.fromEntries(Object.entries(OPERATORS).map(([key, { name }]) => [key, { name }]));

/** The parser's two imports that lead to the evaluator, and what it needs of each. */
const withoutEvaluator = {
  name: "without-evaluator",
  setup({ onLoad }) {
    // It labels each node with an operator's name, and never calls the code that comes with it.
    onLoad({ filter: /operators\.js$/ }, () => ({ contents: `export const OPERATORS = ${JSON.stringify(names)};` }));
    // It is never shown a uint: src/languages/cel/mask.ts writes over every number.
    onLoad({ filter: /functions\.js$/ }, () => ({ contents: "export class UnsignedInt {}" }));
  },
};

const { name, version } = JSON.parse(read("../package.json"));
const { outputFiles } = await build({
  stdin: { contents: ENTRY, resolveDir: fileURLToPath(library) },
  absWorkingDir: fileURLToPath(library),
  plugins: [withoutEvaluator],
  banner: { js: `/*! The parser of ${name} ${version}\n\n${read("../LICENSE")}*/` },
  bundle: true,
  format: "esm",
  write: false,
});
publish("vendor/cel-parser.js", outputFiles[0].contents);
