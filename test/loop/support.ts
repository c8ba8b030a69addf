import { expect } from "vitest";
import { load } from "../../src/index.ts";

export const agent = (id, prompt = "Go.", more = "") =>
  `{ id: ${id}, class: action, kind: run-agent, params: { agent: a, prompt: ${JSON.stringify(prompt)} }, ${more} }`;

export const control = (id, kind, more = "") => `{ id: ${id}, class: control, kind: ${kind}, ${more} }`;

export const tool = (id, more = "") => `{ id: ${id}, class: action, kind: ext__acme__do, ${more} }`;

export const fanOut = (id, collection, more = "") =>
  control(id, "fan-out", `collection: "{{ ${collection} }}", max_fan_out: 9, ${more}`);

/** A Loop with one node a line. `edges` is such as "a>b>c a>d", and `top` is further YAML. */
export function document(nodes, edges = "", top = "") {
  const pairs = edges
    .split(" ")
    .map((chain) => chain.split(">"))
    .flatMap((chain) => chain.slice(1).map((to, at) => `{ from: ${chain[at]}, to: ${to} }`));
  const list = (items) => (items.length === 0 ? " []" : items.map((item) => `\n    - ${item}`).join(""));
  return `meta: { name: sample }\n${top}\ngraph:\n  nodes:${list(nodes)}\n  edges:${list(pairs)}\n`;
}

/** Each diagnostic as its code and the text that it marks. A warning starts with "?". */
export function marks(text, options = {}) {
  const lines = text.split("\n");
  return load({ "loop.yaml": text }, options).diagnostics.map(({ severity, code, line, column, endColumn }) => {
    const marked = lines[line - 1].slice(column - 1, endColumn - 1);
    return `${severity === "warning" ? "?" : ""}${code} ${marked.replace(/^(\{ \w+: \w+),.*/, "$1")}`;
  });
}

/** A Loop that can be evaluated, although CompozyOS may not publish it. */
export function validLoop(text, options = {}) {
  const loop = load({ "loop.yaml": text }, options).loop("sample");
  expect(loop.renderEffects("contract.on_noop", {})).toEqual([]);
  return loop;
}
