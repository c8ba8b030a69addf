import { stringifyJson } from "slotwise";
import { joinLines, splitLines, writeExactly } from "./contenders.js";

const decoder = new TextDecoder();
const encoder = new TextEncoder();

/**
 * @typedef {object} Mode
 * @property {string} title
 * @property {(records: string[]) => unknown[]} inputs The arguments of the calls that evaluate these records.
 * @property {(output: any, role: string) => string[]} texts The JSON of each result that one call gave.
 */

/** @type {Record<string, Mode>} */
export const MODES = {
  lines: { title: "evaluateLines", inputs: (records) => [joinLines(records)], texts: splitLines },
  bytes: {
    title: "evaluateJson, bytes",
    inputs: (records) => records.map((record) => encoder.encode(record)),
    texts: (bytes) => [decoder.decode(bytes)],
  },
  string: {
    title: "evaluateJson, string",
    // Decoded afresh, as from a socket: a string that was built by joining pieces is slower to read.
    inputs: (records) => records.map((record) => decoder.decode(encoder.encode(record))),
    texts: (json) => [json],
  },
  values: {
    title: "evaluate, JS values",
    inputs: (records) => records.map((record) => JSON.parse(record)),
    texts: (value, role) => [role === "slotwise" ? stringifyJson(value) : writeExactly(value)],
  },
};
