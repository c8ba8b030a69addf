import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { load } from "../../src/index.ts";
import { ORDER, REVIEW } from "../workspace/samples.ts";
import { read } from "./support.ts";

test.each([
  ["a key between others", "a: 1\nbe\nc: 3", "be", '{"a":1,"c":3}'],
  ["the last key", "a: 1\nbe", "be", '{"a":1}'],
  ["the first key of an item", "- i\n  b: 2", "i", '[{"b":2}]'],
  ["a key above its members", "a: 1\nbe\n  c: 2\nd: 3", "be", '{"a":1,"d":3}'],
  ["a key above a comment", "a:\n  be\n  # why\n  c: 2", "be", '{"a":{"c":2}}'],
  ["a key above prose", 'a: 1\nbe |\n  Say this: "hi"\nd: 3', "be |", '{"a":1,"d":3}'],
  ["a key before a value with a colon", "a: 1\nbe { c: 2 }\nd: 3", "be", '{"a":1,"d":3}'],
  ["a double quote", 'a: "$: b.\nc: "d"', '"$: b.', '{"a":"$: b.","c":"d"}'],
  ["a single quote", "a: 'it''s\nc: 3", "'it''s", '{"a":"it\'s","c":3}'],
  ["a quote alone", 'a: "\nc: 3', '"', '{"a":"","c":3}'],
  ["a quote that ends in a backslash", 'a: "b\\\nc: 3', '"b\\', '{"a":"b\\\\","c":3}'],
  ["a quote inside brackets", 'a: { b: "c }\nd: 3', '"c', '{"a":{"b":"c"},"d":3}'],
  ["a quote and its brackets", 'a: { b: ["c\nd: 3', '"c', '{"a":{"b":["c"]},"d":3}'],
  ["a quote in JSON", '{\n  "a": "b,\n  "c": 3\n}', '"b', '{"a":"b","c":3}'],
  ["a bracket", "a: [1, 2 # why\nc: 3", "[", '{"a":[1,"2"],"c":3}'],
  ["a bracket inside another", "a: { b: [1 }\nc: 3", "[", '{"a":{"b":["1"]},"c":3}'],
  ["a bracket at the end", "a: 1\nb: {", "{", '{"a":1,"b":{}}'],
  ["a value that does not parse", "a: @b\nc: 3", "@", '{"a":"@b","c":3}'],
])("%s is one fault, and the rest is read", (_what, yaml, marks, json) => {
  expect(read(yaml)).toMatchObject({ json: [json], faults: [{ code: "invalid_definition", marks }] });
});

test("several slips are each reported, and what follows them keeps its place", () => {
  const text = 'name: "a\ntasks:\n  - id: a\n    swi\n    output: [1\noutput: "$: nope"';
  expect(load({ text }).diagnostics.map(({ line, column }) => `${line}:${column}`)).toEqual(["1:7", "4:5", "5:13"]);
  const typo = load({ text: text.replace("swi", "switch: end\n    on_") }).diagnostics.at(-1);
  expect(typo).toMatchObject({ code: "unknown_reference", line: 7, column: 13, endColumn: 17 });
});

describe.each([
  {
    dialect: "a process",
    text: `${ORDER}owner: ada\n`,
    address: "tasks.pay.output.ref",
    slips: [
      ["    on_error:", "    on_e"],
      ["      responses:", "      respo"],
      ["      type: fetch", "      ty"],
      ["    price: {type: number}", "    price {type: number}"],
      ["    switch: next", "    switch next"],
      ['self.result.ref"', "self.result."],
      ["${input.id}", "${input.id/x"],
      ["[http.402]", "[http.4"],
      ["required: [ref]}", "required: ["],
    ],
  },
  {
    dialect: "a Loop",
    text: `${REVIEW}start: 5\n`,
    address: "nodes.read.params.agent",
    slips: [
      ["inputs:", "inp"],
      ["  topic: {type: string, required: true}", "  top\n  other: {type: string}"],
      ["        prompt: |", "        pro"],
      ["required: true}", "requ"],
      ['topic }}"', "topic }}"],
      ['topic }}"', 'topic"'],
    ],
  },
])("in $dialect that has one other fault", ({ text, address, slips }) => {
  const [other] = load({ text }).diagnostics;

  test.each(slips)("%s typed as %s adds one, and questions are still answered", (whole, half) => {
    const { diagnostics, definitions } = load({ text: text.replace(whole, () => half) });
    expect(diagnostics).toMatchObject([{ severity: "error" }, { message: other.message }]);
    expect(definitions[0].contextAt(address).properties).toHaveProperty(
      address.startsWith("tasks") ? "input" : "inputs",
    );
  });
});

test.each(["params", "output_schema", "bind_as", "edges"])("nothing follows from half of the Loop key %s", (key) => {
  const text = readFileSync(new URL("../../examples/loop/loop.yaml", import.meta.url), "utf8");
  const half = text.replace(new RegExp(`^( +)${key}:.*`, "m"), `$1${key.slice(0, 3)}`);
  expect(load({ half }).diagnostics).toMatchObject([{ message: 'invalid YAML: this key has no ":" after it' }]);
});

test("YAML that no repair mends is one fault, and still a definition", () => {
  const { diagnostics, definitions } = load({ text: ORDER.replace("    switch: end", "\tswitch: end") });
  expect(diagnostics).toMatchObject([{ help: "indent with spaces" }]);
  expect(definitions[0].typeAt("input.id")).toEqual({ type: "integer" });
  expect(() => definitions[0].start({})).toThrow(/invalid YAML/);
});

test.each(["process/welcome-user.genroc.yaml", "loop/loop.yaml"])("every seventh prefix of %s loads", (path) => {
  const text = readFileSync(new URL(`../../examples/${path}`, import.meta.url), "utf8");
  for (let length = text.search(/^(tasks|graph):/m); length < text.length; length += 7) {
    const [definition] = load({ text: text.slice(0, length) }).definitions;
    expect(definition.summaries("context")).toBeInstanceOf(Array);
  }
});
