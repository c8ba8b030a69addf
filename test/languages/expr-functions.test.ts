import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compile, load } from "../../src/index.ts";
import { docOf } from "../../src/ir/functions/docs.ts";
import { usageOf } from "../../src/languages/expr/calls.ts";
import { summary } from "../../src/types/summary.ts";
import { exprRows } from "../support/calls.ts";
import { engines, failureOf, readCases } from "../support/cases.ts";
import { boolean, integer, listOf, mapOf, nullable, number, record, string, typeOf } from "../types/support.ts";

test("the page on expressions lists the rows of the table", () => {
  const page = readFileSync(new URL("../../docs/expressions.md", import.meta.url), "utf8");
  const [, table] = page.match(/^\| Call \| Gives \|\n.*\n((?:\|.*\n)+)/m);
  expect(table).toBe(exprRows.map((row) => `| \`${usageOf(row)}\` | ${docOf("expr", row)} |\n`).join(""));
});

test("the cases, from which the fuzzer starts, call every function", () => {
  const sources = readCases("expr-functions").map(({ source }) => source);
  const isCalled = ({ name }) => sources.some((source) => new RegExp(`\\b${name}\\(`).test(source));
  expect(exprRows.filter((row) => !isCalled(row)).map(usageOf)).toEqual([]);
});

describe("a process is held to genroc's expressions", () => {
  const faultsOf = (expression) =>
    load({
      "p.genroc.yaml": `name: p\ntasks:\n  - id: t\n    output: ${JSON.stringify(`$: ${expression}`)}\n    switch: end\n`,
    }).diagnostics;

  test.each([...new Set(exprRows.map(({ name }) => name))].filter((name) => name !== "map"))("it has no %s", (name) => {
    expect(faultsOf(`${name}([1], x => x)`)).toMatchObject([
      { code: "invalid_syntax", line: 4, message: `genroc has no ${name}(), so a process file cannot use it` },
    ]);
  });

  test.each([
    ["'a' < 'b'", "type_mismatch"],
    ["'a' * 2", "type_mismatch"],
    ["mxa(1, 2)", "invalid_syntax"],
    ["avg([1])", "invalid_syntax"],
    ["'a'.trim()", "invalid_syntax"],
    ["map({a: 1}, x => x)", "type_mismatch"],
  ])("it refuses %s, and advises no function that it lacks", (expression, code) => {
    const faults = faultsOf(expression);
    expect(faults).toMatchObject([{ code }]);
    expect(faults[0].help).not.toMatch(/\w\(|did you mean/);
  });

  test.each(["map([1], x => x)", "[1][-1]", "'a' == false"])("it takes %s", (expression) => {
    expect(faultsOf(expression).filter(({ severity }) => severity === "error")).toEqual([]);
  });
});

describe("the type of a call", () => {
  const schema = record({
    ids: listOf(nullable(integer)),
    rates: mapOf(number),
    closed: record({ a: integer }, { additionalProperties: false }),
    open: record({ a: integer }),
    either: { anyOf: [string, listOf(integer)] },
  });

  test.each([
    ["filter(ids, x => x != null)", "array<integer>"],
    ["find(ids, x => x != null && x > 1)", "integer|null"],
    ["groupBy(keys(rates), k => k)", "map<array<string>>"],
    ["values(closed)", "array<integer>"],
    ["values(open)", "array"],
    ["slice(either, 1)", "string|array<integer>"],
    ["[sum([]), abs(len(ids)), max(1, 2)]", "array<integer>"],
  ])("%s is %s", (source, words) => expect(summary(typeOf(compile(`$: ${source}`, { schema }).type))).toBe(words));
});

describe.each(engines)("on the %s engine", (engine) => {
  test("elements that a function hands on have their defaults", () => {
    const schema = record({ xs: listOf(record({ "n?": { ...integer, default: 1 } })) });
    const source = "$: [filter(xs, x => true), find(xs, x => true), sortBy(xs, x => -x.n), groupBy(xs, x => 'k').k]";
    const both = '[{"n":1},{"n":2}]';
    expect(compile(source, { schema, engine }).evaluateJson('{"xs":[{},{"n":2}]}')).toBe(
      `[${both},{"n":1},[{"n":2},{"n":1}],${both}]`,
    );
  });

  test.each([
    ["sum(filter(xs, x => x.ok), x => x.n)", "3", ["xs[*].n", "xs[*].ok"]],
    ["map(sortBy(filter(xs, x => x.ok), x => -x.n), x => x.n)", "[2,1]", ["xs[*].n", "xs[*].ok"]],
    ["len(filter(xs, x => x.ok))", "2", ["xs[*].ok"]],
    ["[find(xs, x => x.ok).n, find(xs, x => !x.ok).n]", "[1,null]", ["xs[*].n", "xs[*].ok"]],
  ])("%s checks only the fields that its lambdas read", (source, result, references) => {
    const element = record({ ok: boolean, "n?": { ...integer, default: 1 } }, { additionalProperties: false });
    const program = compile(`$: ${source}`, { schema: record({ xs: listOf(element) }), engine });
    expect(program.evaluateJson('{"xs":[{"ok":true,"new":0},{"ok":true,"n":2}]}')).toBe(result);
    expect(program.references).toEqual(references);
    expect(failureOf(() => program.evaluateJson('{"xs":[{"ok":"yes"}]}')).code).toBe("invalid_context");
  });

  test("loops inside loops keep what they build", () => {
    const source =
      "$: map(grid, row => [sum(row, x => x / 4 * 4), sortBy(filter(row, x => x > 1), x => -x), groupBy(row, x => string(x % 2))])";
    const program = compile(source, { engine });
    const context = { grid: [[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], [], [6, 3]] };
    expect(program.evaluateJson(JSON.stringify(context))).toBe(
      '[[66,[11,10,9,8,7,6,5,4,3,2],{"1":[1,3,5,7,9,11],"0":[2,4,6,8,10]}],[0,[],{}],[9,[6,3],{"0":[6],"1":[3]}]]',
    );
  });

  test.each([
    ["split(s, '')", 100],
    ["flatten([xs, xs, xs])", 100],
    ["replace(s, 'a', s)", 1000],
    ["join(xs, s)", 1000],
    ["upper(replace(s, 'a', 'ΐ'))", 200],
  ])("what %s builds on the way is held to outputLength", (call, outputLength) => {
    const program = compile(`$: len(${call})`, { engine, limits: { outputLength } });
    const error = failureOf(() => program.evaluateJson(JSON.stringify({ s: "a".repeat(60), xs: Array(30).fill(1) })));
    expect(error.diagnostics).toMatchObject([
      { code: "limit_exceeded", message: expect.stringContaining("outputLength") },
    ]);
  });
});

test.each([
  "sum(xs)",
  "max(xs)",
  "join(xs, '')",
  "contains(xs, 2)",
  "flatten(xs)",
  "reverse(xs)",
  "sortBy(xs, x => 1)",
])("%s refuses an element that JSON cannot hold", (call) =>
  expect(failureOf(() => compile(`$: ${call}`).evaluate({ xs: [Number.NaN] })).code).toBe("invalid_context"),
);
