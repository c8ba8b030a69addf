import { compile, load } from "slotwise";
import { loopText, processText } from "./definitions.js";

/**
 * @typedef {object} GrowthCase
 * @property {number} size The smaller of its two sizes.
 * @property {string[]} engines
 * @property {(size: number) => string} write Its input.
 * @property {boolean} [isWide] Its object outgrows the processor's cache, so `JSON.parse` is its yardstick, not a bound.
 * @property {(input: Buffer, engine: string) => () => unknown} prepare The call that is measured.
 */

const ENGINES = ["wasm", "ts"];

/** @param {number} count @param {(at: number) => string} write */
const joined = (count, write, separator = ",") => Array.from({ length: count }, (_, at) => write(at)).join(separator);

/** Distinct, and in no order. @param {number} at */
const key = (at) => `"k${(Math.imul(at, 2_654_435_761) >>> 0).toString(36)}"`;
const table = (size) => `"table":{${joined(size, (at) => `${key(at)}:${at}`)}}`;
const tableAndKeys = (size) => `${table(size)},"keys":[${joined(size, key)}]`;
const item = (at) => `{"name":"item ${at}","price":${at % 900}.25,"qty":${at % 9}}`;
const items = (size) => `"items":[${joined(size, item)}],"id":7`;
const words = (size) => `"text":"${joined(size, (at) => `word ${at}`)}"`;
const shape = (size) => `{${joined(size, (at) => `"s${at}":"$: a.b * ${at}"`)}}`;
const line = (at) => `Line ${at} says {{ .a.c }}{{ if .a.b }} and more{{ end }}.`;

/** The record grows. @returns {GrowthCase} */
function evaluating(size, syntax, source, members) {
  const prepare = (record, engine) => {
    const program = compile(source, { syntax, engine });
    return () => program.evaluateJson(record);
  };
  return { size, engines: ENGINES, write: (count) => `{${members(count)}}`, prepare };
}

/** One object grows. @returns {GrowthCase} */
function widening(syntax, source, members) {
  return { ...evaluating(10_000, syntax, source, members), isWide: true };
}

/** The source grows, and is compiled and evaluated once. @returns {GrowthCase} */
function compiling(syntax, sourceJson) {
  const prepare = (input, engine) => {
    const source = JSON.parse(input.toString());
    return () => compile(source, { syntax, engine }).evaluateJson('{"a":{"b":1.5,"c":"text"}}');
  };
  return { size: 1000, engines: ENGINES, write: sourceJson, prepare };
}

/** Fails if the definition draws any diagnostic, since a refused one costs less to check. @param {string} text */
export function linting(text) {
  return () => {
    const [first] = load({ "generated.yaml": text }).diagnostics;
    if (first) throw new Error(`line ${first.line} of a generated definition: ${first.message}`);
  };
}

/** The definition grows. @returns {GrowthCase} */
function checking(write) {
  return { size: 100, engines: ["auto"], write, prepare: (input) => linting(input.toString()) };
}

/** @type {Record<string, GrowthCase>} */
export const GROWTH_CASES = {
  "record size": evaluating(20_000, "expr", "$: id", items),
  "array length": evaluating(20_000, "expr", "$: map(items, x => x.price * x.qty)", items),
  "elements, filtered and totalled": evaluating(
    20_000,
    "expr",
    "$: sum(filter(items, x => x.qty > 1), x => x.price)",
    items,
  ),
  "elements, sorted by a number": evaluating(20_000, "expr", "$: sortBy(items, x => x.price)[0]", items),
  "elements, sorted by a string": evaluating(20_000, "expr", "$: sortBy(items, x => x.name)[0]", items),
  "elements, grouped": evaluating(20_000, "expr", "$: len(groupBy(items, x => x.name))", items),
  "text, split and replaced": evaluating(20_000, "expr", "$: len(split(replace(upper(text), ' ', '_'), ','))", words),
  "keys, read by computed key": widening("expr", "$: map(keys, k => table[k])", tableAndKeys),
  "keys, ranged over": widening("template", "{{ range $k, $v := .table }}{{ $k }}={{ $v }};{{ end }}", table),
  "keys, sorted": widening("template", "{{ json .table }}", table),
  "elements, totalled in CEL": evaluating(20_000, "cel", "items.map(i, i.price * i.?qty.orValue(1)).sum()", items),
  "text, split and joined in CEL": evaluating(
    20_000,
    "cel",
    "text.upperAscii().split(',').join(' ').lastIndexOf('WORD')",
    words,
  ),
  "slots in a shape": compiling("expr", shape),
  "template length": compiling("template", (size) => JSON.stringify(joined(size, line, "\n"))),
  "tasks in a process": checking(processText),
  "nodes in a Loop": checking(loopText),
};
