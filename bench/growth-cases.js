import { compile, load } from "slotwise";
import { loopText, processText } from "./definitions.js";

const encoder = new TextEncoder();

/** @param {number} count @param {(at: number) => string} write */
const joined = (count, write, separator = ",") => Array.from({ length: count }, (_, at) => write(at)).join(separator);

/** Distinct, and in no order. @param {number} at */
const key = (at) => `"k${(Math.imul(at, 2_654_435_761) >>> 0).toString(36)}"`;
const table = (size) => `"table":{${joined(size, (at) => `${key(at)}:${at}`)}}`;
const items = (size) =>
  `"items":[${joined(size, (at) => `{"name":"item ${at}","price":${at % 900}.25,"qty":${at % 9}}`)}]`;

function evaluating(source, syntax, members) {
  return (size, engine) => {
    const program = compile(source, { syntax, engine });
    const record = encoder.encode(`{${members(size)}}`);
    return () => program.evaluateJson(record);
  };
}

function compiling(makeSource, syntax) {
  return (size, engine) => {
    const source = makeSource(size);
    return () => compile(source, { syntax, engine }).evaluateJson('{"a":{"b":1.5,"c":"text"}}');
  };
}

/** Fails if the definition draws any diagnostic, since a refused one costs less to check. @param {string} text */
export function linting(text) {
  return () => {
    const [first] = load({ "generated.yaml": text }).diagnostics;
    if (first) throw new Error(`line ${first.line} of a generated definition: ${first.message}`);
  };
}

const BOTH = ["wasm", "ts"];

/** @type {Record<string, { size: number, engines: string[], prepare: (size: number, engine: string) => () => unknown }>} */
export const GROWTH_CASES = {
  "record size": {
    size: 20_000,
    engines: BOTH,
    prepare: evaluating("$: id", "expr", (size) => `${items(size)},"id":7`),
  },
  "array length": {
    size: 20_000,
    engines: BOTH,
    prepare: evaluating("$: map(items, x => x.price * x.qty)", "expr", items),
  },
  "keys, read by computed key": {
    size: 10_000,
    engines: BOTH,
    prepare: evaluating(
      "$: map(keys, k => table[k])",
      "expr",
      (size) => `${table(size)},"keys":[${joined(size, key)}]`,
    ),
  },
  "keys, ranged over": {
    size: 10_000,
    engines: BOTH,
    prepare: evaluating("{{ range $k, $v := .table }}{{ $k }}={{ $v }};{{ end }}", "template", table),
  },
  "keys, sorted": { size: 10_000, engines: BOTH, prepare: evaluating("{{ json .table }}", "template", table) },
  "slots in a shape": {
    size: 1000,
    engines: BOTH,
    prepare: compiling(
      (size) => Object.fromEntries(Array.from({ length: size }, (_, at) => [`s${at}`, `$: a.b * ${at}`])),
      "expr",
    ),
  },
  "template length": {
    size: 1000,
    engines: BOTH,
    prepare: compiling(
      (size) => joined(size, (at) => `Line ${at} says {{ .a.c }}{{ if .a.b }} and more{{ end }}.`, "\n"),
      "template",
    ),
  },
  "tasks in a process": { size: 100, engines: ["auto"], prepare: (size) => linting(processText(size)) },
  "nodes in a Loop": { size: 100, engines: ["auto"], prepare: (size) => linting(loopText(size)) },
};
