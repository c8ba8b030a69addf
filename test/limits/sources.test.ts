import { describe, expect, test } from "vitest";
import { load } from "../../src/index.ts";
import { chainedDefs, joined, nested, repeated, schemaOfA, times } from "../stress/hostile/makers.js";
import { failureOf } from "../support/cases.ts";
import { compileOn, ENGINES, refusal } from "./support.ts";

const wrapped = (depth, first, next) => times(depth, String).reduce(next, first);
const both = (ref) => ({ type: "object", properties: { l: ref, r: ref } });

const task = (output) => `name: p\ntasks:\n- id: t\n  switch: end\n  output: ${output}\n`;
const node = (params) =>
  `meta: {name: l}\ngraph:\n  nodes:\n  - {id: n, class: action, kind: ext__a__b, params: ${params}}\n`;

/** The limit, its value, a name, a size under it, a size over it, and the source with its options for a size. */
const SLOTS = [
  ["sourceLength", 30, "an expression", 30, 31, (n) => ["$: 1".padEnd(n)]],
  ["sourceLength", 30, "a template", 30, 31, (n) => ["{{ 1 }}".padEnd(n), { syntax: "template" }]],
  ["sourceLength", 30, "a condition", 30, 31, (n) => ["true".padEnd(n), { syntax: "cel" }]],
  ["sourceDepth", 10, "parentheses", 9, 11, (n) => [`$: ${nested(n, "(", "1", ")")}`]],
  ["sourceDepth", 10, "lists", 9, 11, (n) => [`$: ${nested(n, "[", "1", "]")}`]],
  ["sourceDepth", 10, "signs", 9, 41, (n) => [`$: ${"!".repeat(n)}true`]],
  ["sourceDepth", 10, "a chain", 19, 42, (n) => [`$: ${repeated(n, "1", "+")}`]],
  ["sourceDepth", 10, "blocks", 9, 11, (n) => [nested(n, "{{ if 1 }}", "", "{{ end }}"), { syntax: "template" }]],
  ["sourceDepth", 10, "calls", 9, 11, (n) => [`{{ ${nested(n, "(default 1 ", "1", ")")} }}`, { syntax: "template" }]],
  ["sourceDepth", 10, "a pipeline", 15, 42, (n) => [`{{ 1${" | default 1".repeat(n)} }}`, { syntax: "template" }]],
  ["sourceDepth", 10, "CEL lists", 9, 11, (n) => [nested(n, "[", "1", "]"), { syntax: "cel" }]],
  ["sourceDepth", 10, "a CEL chain", 19, 42, (n) => [repeated(n, "1", "+"), { syntax: "cel" }]],
  ["sourceDepth", 10, "a shape", 10, 11, (n) => [wrapped(n, "$: 1", (inner) => [inner])]],
  [
    "sourceDepth",
    10,
    "a schema",
    3,
    11,
    (n) => ["$: 1", { schema: schemaOfA(wrapped(n, {}, (items) => ({ items }))) }],
  ],
  ["steps", 5000, "the slots of a shape", 10, 1000, (n) => [Array(n).fill("$: 1 + 1")]],
];

/** As above, with the text of a file for a size. */
const FILES = [
  ["fileLength", 200, "a process", 200, 201, (n) => task("1").padEnd(n, "#")],
  ["fileLength", 200, "a Loop", 200, 201, (n) => node("{}").padEnd(n, "#")],
  ["fileLength", 200, "aliases", 2, 10, (n) => task(`[&a ${"x".repeat(30)}${", *a".repeat(n)}]`)],
  ["sourceDepth", 10, "flow YAML", 7, 8, (n) => task(nested(n, "[", "1", "]"))],
  ["sourceDepth", 10, "block YAML", 7, 8, (n) => task(`\n   ${"- ".repeat(n)}1`)],
  ["sourceDepth", 10, "a slot of a process", 9, 11, (n) => task(`"$: ${nested(n, "(", "1", ")")}"`)],
  ["sourceDepth", 10, "a slot of a Loop", 9, 11, (n) => node(`{a: "{{ ${nested(n, "(", "1", ")")} }}"}`)],
  ["sourceLength", 30, "a slot of a process", 30, 31, (n) => task(`"${"$: 1".padEnd(n)}"`)],
  ["sourceLength", 30, "a slot of a Loop", 30, 31, (n) => node(`{a: "${"{{ 1 }}".padEnd(n)}"}`)],
];

describe.each(ENGINES)("on %s", (engine) => {
  test.each(SLOTS)("limits.%s of %i: %s", (name, value, _what, under, over, make) => {
    const run = (size, limits) => {
      const [source, options] = make(size);
      return compileOn(engine, source, { ...options, limits }).evaluateJson("{}");
    };
    expect(failureOf(() => run(over, { [name]: value })).diagnostics).toMatchObject([refusal(name, value)]);
    expect(run(under, { [name]: value })).toBe(run(under, {}));
  });

  test.each(FILES)("limits.%s of %i in a file: %s", (name, value, _what, under, over, make) => {
    const faults = (size) => load({ "f.yaml": make(size) }, { engine, limits: { [name]: value } }).diagnostics;
    expect(faults(over)).toMatchObject([refusal(name, value)]);
    expect(faults(under)).toEqual([]);
  });

  test.each([
    ["a shape", (n, limits) => failureOf(() => compileOn(engine, Array(n).fill("$: +"), { limits }))],
    ["a process", (n, limits) => load({ f: task(`[${repeated(n, '"$: +"')}]`) }, { engine, limits })],
    ["a Loop", (n, limits) => load({ f: node(`{a: [${repeated(n, '"{{ .x }}"')}]}`) }, { engine, limits })],
  ])("a flood of faults in %s ends with one that says so", (_what, check) => {
    const limits = { diagnostics: 3 };
    const shown = check(3, limits).diagnostics.map(({ code }) => ({ code }));
    expect(shown).toEqual(Array(3).fill({ code: expect.not.stringContaining("limit") }));
    expect(check(50, limits).diagnostics).toMatchObject([...shown, refusal("diagnostics", 3)]);
  });

  test("a message lists 20 names, and cuts long names and lines", () => {
    const properties = Object.fromEntries(times(500, (n) => [`key${n}`, {}]));
    const source = `$: ${" ".repeat(9000)}${"z".repeat(9000)}`;
    const { message } = failureOf(() => compileOn(engine, source, { schema: { type: "object", properties } }));
    expect(message.match(/key\d+/g)).toHaveLength(20);
    expect(message.length).toBeLessThan(1000);
  });

  test("forty definitions that each use the one before twice are shared", () => {
    const program = compileOn(engine, "$: a", { schema: chainedDefs(40, { type: "string" }, both) });
    expect(JSON.stringify(program.type).length).toBeLessThan(20_000);
    expect(program.evaluateJson('{"a":{"l":{"r":{}}}}')).toBe('{"l":{"r":{}}}');
  });

  test.each([
    ["expr", `$: ${nested(5000, "[", "1", "]")}`],
    ["template", nested(5000, "{{ if 1 }}", "", "{{ end }}")],
    ["cel", nested(5000, "[", "1", "]")],
  ])("with no limit on depth, a full stack in %s is still limit_exceeded", (syntax, source) => {
    const options = { syntax, limits: { sourceDepth: Infinity } };
    expect(failureOf(() => compileOn(engine, source, options).evaluateJson("{}")).code).toBe("limit_exceeded");
  });

  test("a literal with a huge exponent is refused before it is expanded", () => {
    const { code } = failureOf(() => compileOn(engine, "$: 1e999999999 + 1").evaluateJson("{}"));
    expect(code).toMatch(/invalid_syntax|limit_exceeded/);
  });
});

test("the tasks of one call share its steps, and the next run starts afresh", () => {
  const text = `name: p
input_schema: { type: integer }
tasks:
  - id: t
    output: "$: (self.previous ?? 0) + 1"
    switch: [{ case: self.output == input, goto: end }, { goto: $t }]
output: "$: outputs.t"`;
  const counter = load({ f: text }, { limits: { steps: 20_000 } }).process("p");
  expect(failureOf(() => counter.start(-1)).diagnostics).toMatchObject([refusal("steps", 20_000)]);
  expect(counter.start(10).output).toBe(10);
});

test("the slots of one call on a Loop share its steps", () => {
  const busy = (count) => `{${joined(count, (n) => `k${n}: "{{ range 1000 }}{{ end }}"`)}}`;
  const run = (count) =>
    load({ f: node(busy(count)) }, { limits: { steps: 20_000 } })
      .loop("l")
      .materializeNode("n", {});
  expect(failureOf(() => run(10)).diagnostics).toMatchObject([refusal("steps", 20_000)]);
  expect(run(1).params).toEqual({ k0: "" });
});
