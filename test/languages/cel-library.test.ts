import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CEL_CASES } from "../../fuzz/samples/cel.js";
import { docOf } from "../../src/ir/functions/docs.ts";
import { celFormOf } from "../../src/ir/functions/words.ts";
import { document, marks, tool } from "../loop/support.ts";
import { byValue, engines, failureOf, outcome, readCases } from "../support/cases.ts";
import { cel, staysInCore, underlined } from "../support/cel.ts";
import { celRows } from "../support/cel-calls.ts";

describe.each(engines)("%s engine", (engine) => {
  function run(source, context, schema) {
    const program = cel(source, { engine, schema });
    expect(program.engine).toBe(staysInCore(source) ? engine : "ts");
    return program.evaluateJson(context);
  }

  test.each(readCases("cel-functions"))("$name", ({ source, context, result, error, code }) => {
    const got = outcome(() => byValue(run(source, context)));
    if (error) expect(got).toEqual({ phase: error === "any" ? expect.any(String) : error, code });
    else expect(got).toEqual({ value: byValue(result) });
  });

  test.each([
    ["a pattern may come from data", "a.map(p, matches('ab', p))", '{"a":["^a","^b"]}', "[true,false]"],
    ["a bad one is an error that || absorbs", "'a'.matches(a) || true", '{"a":"("}', "true"],
    ["a key may be computed", "{a: 1, 'b': 2}", '{"a":"\\n"}', '{"\\n":1,"b":2}'],
    [
      "or be a number or a bool",
      "[{1: 'a', true: 'b'}[a], 2 in {a: 0}, {true: 1}[true]]",
      '{"a":1.0}',
      '["a",false,1]',
    ],
    ["keys go in order", "{2: 0, -1: 0, true: 0, 'a': 0, false: 0}.map(k, k)", "{}", '["a",false,true,-1,2]'],
    ["a key occurs once", "{a: 1, 1: 2}", '{"a":1}', "type_mismatch"],
    ["JSON has only strings as keys", "{a: 1}", '{"a":1}', "type_mismatch"],
    ["bool() reads Go's words", "xs.map(x, bool(x))", '{"xs":["1","F","True","FALSE"]}', "[true,false,true,false]"],
    ["and no others", "bool(a)", '{"a":"tRUE"}', "type_mismatch"],
    [
      "times print as strings",
      "[timestamp(a), duration(b)]",
      '{"a":"1969-12-31T23:00:00.50-00:30","b":"-1h0.5s"}',
      '["1969-12-31T23:30:00.5Z","-3600.5s"]',
    ],
    ["seconds round down before 1970", "int(timestamp(a))", '{"a":"1969-12-31T23:59:59.5Z"}', "-1"],
    [
      "a nanosecond counts",
      "timestamp(a) + duration('1ns') > timestamp(a)",
      '{"a":"9999-01-01T00:00:00.999999999Z"}',
      "true",
    ],
    ["a date must exist", "timestamp(a)", '{"a":"2023-02-29T00:00:00Z"}', "type_mismatch"],
    ["a duration needs its unit", "duration(a)", '{"a":"1h30"}', "type_mismatch"],
    ["every unit is read", "duration(a) == duration('1003001ns')", '{"a":"1ms1us1µs1μs1ns"}', "true"],
    ["a difference has a range", "timestamp(a) - timestamp(0)", '{"a":"2263-01-01T00:00:00Z"}', "limit_exceeded"],
    ["durations add up", "xs.map(x, duration(x)).sum()", '{"xs":["1h","30m"]}', '"5400s"'],
    ["the latest of some moments", "xs.map(x, timestamp(x)).max()", '{"xs":[5,9,1]}', '"1970-01-01T00:00:09Z"'],
    ["an empty total keeps later fractions", "(xs.sum() + 7) / 2", '{"xs":[]}', "3.5"],
    ["so does a constant that wins over data", "math.greatest(a, 1) / 2", '{"a":0}', "0.5"],
    ["an optional step guards has()", "has(a.?b.c)", '{"a":{}}', "false"],
    ["orValue skips its argument", "a.?b.orValue(1 / 0)", '{"a":{"b":2}}', "2"],
  ])("%s", (_rule, source, context, expected) => {
    const got = outcome(() => run(source, context));
    expect(got.code ?? got.value).toBe(expected);
  });

  const integers = { type: "array", items: { type: "integer" } };
  const user = {
    type: "object",
    properties: { plan: { default: "free" }, age: { type: "integer" }, bio: { type: "string" } },
  };
  const schema = {
    type: "object",
    properties: {
      ns: integers,
      n: { type: "integer" },
      user,
      who: {
        anyOf: [
          { ...user, required: ["age"] },
          { type: "object", properties: { id: {} }, required: ["id"] },
        ],
      },
    },
  };

  test.each([
    ["a total of integers is an int", "int(7) / (ns.sum() + 2)", '{"ns":[]}', "3"],
    ["an integer is whole already", "math.round(n)", '{"n":3}', "3"],
    ["an optional step finds a default", "user.?plan.orValue('none')", '{"user":{}}', '"free"'],
    ["also in a branch of a union", "who.?plan.orValue('none')", '{"who":{"age":1}}', '"free"'],
    ["and checks only what it reads", "user.?age.orValue(0) + 1", '{"user":{"age":1,"bio":5}}', "2"],
  ])("with a schema, %s", (_rule, source, context, result) => expect(run(source, context, schema)).toBe(result));

  test("an optional step does not excuse a value that breaks the schema", () => {
    expect(failureOf(() => run("user.?age.hasValue()", '{"user":{"age":"1"}}', schema)).code).toBe("invalid_context");
  });
});

const isStandard = (row) => row.allowed.includes("loop");

test("the page on CEL lists the rows of the table", () => {
  const page = readFileSync(new URL("../../docs/cel.md", import.meta.url), "utf8");
  const tables = Array.from(page.matchAll(/^\| Call \| Gives \|\n.*\n((?:\|.*\n)+)/gm), ([, table]) => table);
  const lines = (rows) => rows.map((row) => `| \`${celFormOf(row)}\` | ${docOf("cel", row)} |\n`).join("");
  expect(tables).toEqual([lines(celRows.filter(isStandard)), lines(celRows.filter((row) => !isStandard(row)))]);
});

test("the cases from which the fuzzer starts call every function", () => {
  const isCalled = ({ name }) => CEL_CASES.some(({ source }) => source.includes(`${name}(`));
  expect(celRows.filter((row) => !isCalled(row)).map(celFormOf)).toEqual([]);
});

describe("a Loop is held to standard CEL", () => {
  const marksOf = (condition) =>
    marks(document([tool("t")], "", `contract: { stop_when: ${JSON.stringify(condition)} }`));

  test.each(celRows.filter((row) => !isStandard(row)))("it has no $name", ({ name, isMethod }) => {
    expect(
      marksOf(`${isMethod ? "generation." : ""}${name}(x, 1) == 1`).filter((mark) => !mark.startsWith("?")),
    ).toEqual([`invalid_syntax ${name}`]);
  });

  test.each([
    ["best.?score == 1", "?"],
    ["[?generation] == []", "?"],
    ["has(generation)", "generation"],
  ])("it has no %s", (condition, marked) => expect(marksOf(condition)).toContain(`invalid_syntax ${marked}`));
});

test("references go through optional steps and bindings", () => {
  const source = "cel.bind(pr, event.?pr, pr.head.ref.orValue('') + pr[?'title'].value())";
  expect(cel(source).references).toEqual(["event.pr.head.ref", "event.pr.title"]);
});

const nullable = (schema) => ({ anyOf: [schema, { type: "null" }] });
const object = (properties) => ({ type: "object", properties });
const text = nullable({ type: "string" });
const schema = object({
  n: nullable({ type: "number" }),
  s: text,
  pr: nullable(object({ title: text, id: { type: "integer" } })),
  rows: { type: "array", items: object({ s: text }) },
  ns: { type: "array", items: nullable({ type: "number" }) },
});

test.each([
  ["n > 1 && n < 5", ["n"]],
  ["n > 1 && n != null", ["n"]],
  ["n != null || n > 1", ["n"]],
  ["pr.title.startsWith('a')", ["pr", "pr.title"]],
  ["has(pr.title) && size(pr.title) > 0", ["pr.title"]],
  ["rows.exists(r, r.s.contains('a'))", ["r.s"]],
  ["ns.sum()", ["ns"]],
  ["pr.?title.orValue('').size()", ["pr.?title.orValue('')"]],
  ["n != null && n > 1", []],
  ["n == null || !(n > 1)", []],
  ["!(null == n || s == null) ? size(s) + n : 0", []],
  ["has(pr.id) && pr.id > 1", []],
  ["pr.?id.hasValue() && pr.id > 1", []],
  ["pr.?title.orValue(null) != null && pr.title.contains('a')", []],
  ["(s == 'a' || s in ['b', 'c']) && size(s) == 1", []],
  ["type(s) == string && size(s) == 1", []],
  ["rows.filter(r, r.s != null).map(q, q.s.trim())", []],
  ["rows.map(r, r.s != null, r.s.trim())", []],
  ["ns.filter(x, x != null).sum()", []],
  ["[s == 'a', s in ['a'], pr.?id, {'k': n}]", []],
])("null_unguarded in %s: %j", (source, marked) => {
  const { warnings } = cel(source, { schema });
  expect(warnings.map((found) => [found.code, underlined(source, found)])).toEqual(
    marked.map((at) => ["null_unguarded", at]),
  );
});

test.each([
  ["pr.?id", { type: ["integer", "null"] }],
  ["pr.?id.orValue(0)", { type: "integer" }],
  ["n != null ? n : 0.5", { type: "number" }],
  ["[?pr.?id]", { type: "array", items: { type: "integer" } }],
  ["'a b'.split(' ')", { type: "array", items: { type: "string" } }],
  ["rows.map(r, 1).sum()", { type: "integer" }],
])("the type of %s", (source, type) => expect(cel(source, { schema }).type).toEqual(type));

test.each([
  ["pr.?titel.hasValue()", "unresolvable_path", "titel", /did you mean "title"/],
  ["cel.bind(p, pr, p.?di)", "unresolvable_path", "di", /"id"/],
  ["pr.?id == 1", "type_mismatch", "==", /orValue/],
  ["pr.?id != null", "type_mismatch", "!=", /orValue/],
  ["[?rows]", "type_mismatch", "rows", /takes an optional/],
  ["rows.sum()", "type_mismatch", "sum", /numbers or durations, but got map/],
  ["math.greatest(1, 'a')", "type_mismatch", "math.greatest", /but got string/],
  ["'abc'.substring(-1)", "missing_key", "-1", /outside the string/],
  ["max(1, 2)", "invalid_syntax", "max", /write xs\.max\(\) or math\.greatest\(a, b\)/],
  ["'a'.toLowerCase()", "invalid_syntax", "toLowerCase", /did you mean "lowerAscii"/],
  ["round(1.5)", "invalid_syntax", "round", /did you mean "math.round"/],
  ["has(pr.first-name)", "invalid_syntax", "pr.first-name", /"first-name" in pr/],
  ["now()", "invalid_syntax", "now", /put the time in the context/],
  ["math.sqrt(2.0)", "invalid_syntax", "sqrt", /no function "sqrt"/],
])("%s is refused, once", (source, code, token, words) => {
  const error = failureOf(() => cel(source, { schema }));
  expect(error.diagnostics.map((found) => [found.code, underlined(source, found)])).toEqual([[code, token]]);
  expect(error.message).toMatch(words);
});
