import { Environment } from "@marcbachmann/cel-js";
import * as celJs from "cel-js";
import Decimal from "decimal.js";
import Handlebars from "handlebars";
import jsonata from "jsonata";
import { Context, Liquid, toValueSync, Value } from "liquidjs";
import * as lossless from "lossless-json";
import { compile } from "slotwise";

/**
 * One evaluation in each mode.
 * @typedef {object} Runner
 * @property {(bytes: Uint8Array) => Uint8Array | Promise<Uint8Array>} lines
 * @property {(bytes: Uint8Array) => Uint8Array | Promise<Uint8Array>} bytes
 * @property {(json: string) => string | Promise<string>} string
 * @property {(context: unknown) => unknown} values
 */

/**
 * Ratios are taken against the `peer` engines only. Code written by hand and the yardstick are shown beside them.
 * @typedef {object} Contender
 * @property {string} name
 * @property {"slotwise" | "peer" | "hand" | "yardstick"} role
 * @property {boolean} [isAsync]
 * @property {(workload: import("./workloads.js").Workload) => Runner | undefined} prepare
 */

const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** @param {Uint8Array} bytes */
export const splitLines = (bytes) => decoder.decode(bytes).split("\n").slice(0, -1);

/** @param {readonly string[]} lines */
export const joinLines = (lines) => encoder.encode(`${lines.join("\n")}\n`);

/** @param {(context: any) => unknown} values @returns {Runner} */
export function overValues(values, parse = JSON.parse, stringify = JSON.stringify) {
  const string = (json) => stringify(values(parse(json)));
  return {
    values,
    string,
    bytes: (bytes) => encoder.encode(string(decoder.decode(bytes))),
    lines: (bytes) => joinLines(splitLines(bytes).map(string)),
  };
}

/** @param {(context: any) => Promise<unknown>} values @returns {Runner} */
function overPromises(values) {
  const string = async (json) => JSON.stringify(await values(JSON.parse(json)));
  return {
    values,
    string,
    bytes: async (bytes) => encoder.encode(await string(decoder.decode(bytes))),
    lines: async (bytes) => {
      const results = [];
      for (const line of splitLines(bytes)) results.push(await string(line));
      return joinLines(results);
    },
  };
}

/** @param {"wasm" | "ts"} engine @param {boolean} hasSchema @returns {Contender} */
function slotwise(engine, hasSchema) {
  return {
    name: `slotwise ${engine}${hasSchema ? " + schema" : ""}`,
    role: "slotwise",
    prepare({ source, syntax, schema }) {
      const program = compile(source, { syntax, ...(engine === "ts" && { engine }), ...(hasSchema && { schema }) });
      if (program.engine !== engine) throw new Error(`${this.name} runs on the ${program.engine} engine`);
      return {
        lines: (bytes) => program.evaluateLines(bytes),
        bytes: (bytes) => program.evaluateJson(bytes),
        string: (json) => program.evaluateJson(json),
        values: (context) => program.evaluate(context),
      };
    },
  };
}

/** @param {string} name @param {string} language @param {(source: string, syntax: string) => Runner} prepare */
function peer(name, language, prepare) {
  return {
    name,
    role: "peer",
    prepare: (workload) => workload[language] && prepare(workload[language], workload.syntax),
  };
}

const celEnvironment = new Environment({ homogeneousAggregateLiterals: false });
for (const root of ["event", "inputs", "config", "input"]) celEnvironment.registerVariable(root, "map");

const liquid = new Liquid();

const DECIMAL_WRITERS = [{ test: Decimal.isDecimal, stringify: (number) => number.toFixed() }];

/** JSON text of a result that may hold the numbers of lossless-json or decimal.js. @param {unknown} value */
export const writeExactly = (value) => lossless.stringify(value, undefined, undefined, DECIMAL_WRITERS);

/** @type {Contender} */
export const BY_HAND = {
  name: "decimal.js + lossless-json",
  role: "hand",
  prepare: ({ byHand }) => overValues(byHand, lossless.parse, writeExactly),
};

/** @type {Contender[]} */
export const CONTENDERS = [
  slotwise("wasm", false),
  slotwise("wasm", true),
  slotwise("ts", false),
  slotwise("ts", true),
  peer("@marcbachmann/cel-js", "cel", (source) => overValues(celEnvironment.parse(source))),
  peer("handlebars", "handlebars", (source) => overValues(Handlebars.compile(source, { noEscape: true }))),
  peer("cel-js", "cel", (source) => {
    // It divides only whole numbers.
    if (source.includes("/ ")) return undefined;
    const { cst } = celJs.parse(source);
    const functions = { string: String };
    return overValues((context) => celJs.evaluate(cst, context, functions));
  }),
  peer("liquidjs", "liquid", (source, syntax) => {
    if (syntax === "cel") {
      const condition = new Value(source, liquid);
      return overValues((context) => toValueSync(condition.value(new Context(context, liquid.options))));
    }
    const template = liquid.parse(source);
    return overValues((context) => liquid.renderSync(template, context));
  }),
  {
    ...peer("jsonata", "jsonata", (source) => {
      const expression = jsonata(source);
      return overPromises((context) => expression.evaluate(context));
    }),
    isAsync: true,
  },
  BY_HAND,
  {
    name: "JSON.parse alone",
    role: "yardstick",
    prepare: () => ({
      lines: (bytes) => splitLines(bytes).map((line) => JSON.parse(line)),
      bytes: (bytes) => JSON.parse(decoder.decode(bytes)),
      string: (json) => JSON.parse(json),
    }),
  },
];

/** slotwise, and the two peers of which one is the fastest on every workload. */
export const RIVALS = CONTENDERS.filter(
  ({ name, role }) => role === "slotwise" || name === "@marcbachmann/cel-js" || name === "handlebars",
);
