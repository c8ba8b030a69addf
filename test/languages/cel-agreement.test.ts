import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson, stringifyJson } from "../../src/index.ts";
import { byValue, outcome, tagged } from "../support/cases.ts";
import { cel } from "../support/cel.ts";

const RUNS = Number(process.env.CEL_RUNS ?? 1500);
const SEED = Number(process.env.CEL_SEED ?? 3);

const pick = (words) => fc.constantFrom(...words.split(" "));
const write = (parts, format) => fc.tuple(...parts).map((texts) => format(...texts));
const several = (item) => fc.array(item, { maxLength: 3 }).map((items) => items.join(","));
const jsonObject = (members) =>
  fc.record(members).map((object) => `{${Object.entries(object).map(([key, json]) => `"${key}":${json}`)}}`);

const jsonInt = pick("0 1 2 -1 7 -0 9007199254740993 9223372036854775807 -9223372036854775808 18446744073709551617");
const jsonDouble = pick("0.5 -2.50 1.0 2e0 -0.0 0.1 1e30 1e400 1e-400 9007199254740993.0 0.10000000000000000001");
const jsonString = pick('"" "a" "ab" "12" "1.5" "true" "\\u0061" "é😀" "\\uffff" "\\ud83d" "0123456789é😀abcdefghijk"');
const { json } = fc.letrec((tie) => ({
  json: fc.oneof({ maxDepth: 2 }, fc.oneof(jsonInt, jsonDouble, jsonString, pick("null true false")), tie("nested")),
  nested: fc.oneof(
    several(tie("json")).map((items) => `[${items}]`),
    several(write([pick("a b ab"), tie("json")], (key, value) => `"${key}":${value}`)).map((items) => `{${items}}`),
  ),
}));
const listOf = (item) => several(item).map((items) => `[${items}]`);
const contextOf = (int, double) =>
  jsonObject({
    i: int,
    d: double,
    s: jsonString,
    ok: pick("true false"),
    xs: listOf(int),
    m: jsonObject({ a: json, b: json }),
    x: json,
  });

/** Mostly well typed, so that runs get far; `any` slips other values and errors in everywhere. */
const { any: condition } = fc.letrec((tie) => {
  const [bool, int, double, string, list, any] = ["bool", "int", "double", "string", "list", "any"].map(tie);
  const unknown = pick("x x m m.a m.b m.gone x.a");
  const choice = (leaves, ...forms) =>
    fc.oneof({ maxDepth: 4, depthIdentifier: "cel" }, fc.oneof(pick(leaves), pick(leaves), unknown), ...forms);
  const infix = (left, operators, right = left) =>
    write([left, pick(operators), right], (a, op, b) => `(${a} ${op} ${b})`);
  const call = (names, argument) => write([pick(names), argument], (name, value) => `${name}(${value})`);
  const macro = (names, body) =>
    write([list, pick(names), body], (source, name, text) => `${source}.${name}(x, ${text})`);
  const number = fc.oneof(int, double, tie("exact"));
  return {
    bool: choice(
      "ok true false has(m.a) has(x.b)",
      infix(bool, "&& ||"),
      call("!", bool),
      infix(number, "< <= > >= == !="),
      infix(string, "< >= == !="),
      infix(call("dyn", any), "== != <", any),
      infix(call("dyn", any), "in", list),
      write([string, pick("contains startsWith endsWith"), string], (text, name, part) => `${text}.${name}(${part})`),
      macro("all exists exists_one", bool),
    ),
    int: choice(
      "int(i) int(i) 0 1 2 -1 9223372036854775807",
      infix(int, "+ - * %"),
      infix(call("int", int), "/", int),
      call("-", int),
      call("size", fc.oneof(string, list)),
      call("int", fc.oneof(number, string)),
    ),
    double: choice(
      "double(d) double(i) 0.0 0.1 0.10000000000000000001 -2.5 1.0 1e30 9007199254740992.0",
      infix(double, "+ - * /"),
      call("-", double),
      call("double", fc.oneof(number, string)),
    ),
    exact: choice(
      "i d",
      infix(tie("exact"), "+ - * / %", number),
      infix(number, "+ - * / %", tie("exact")),
      infix(call("dyn", int), "+ - * / %", double),
      call("-", tie("exact")),
    ),
    string: choice("s s '' 'a' 'b' '😀' '0123456789é😀'", infix(string, "+"), call("string", fc.oneof(number, bool))),
    list: choice("xs xs []", listOf(call("dyn", any)), infix(list, "+"), macro("map", any), macro("filter", bool)),
    any: choice(
      "null",
      bool,
      bool,
      number,
      string,
      list,
      write([bool, any, any], (test, yes, no) => `(${test} ? ${yes} : ${no})`),
      write([call("dyn", any), any], (object, key) => `${object}[${key}]`),
      write([string, any, any], (key, first, second) => `{${key}: ${first}, 'b': ${second}}`),
    ),
  };
});

const OPEN = { type: "object", additionalProperties: true };
const declared = { i: { type: "integer" }, d: { type: "number" }, xs: { type: "array", items: { type: "integer" } } };
const anyNumber = fc.oneof(jsonInt, jsonDouble);

test.each([
  ["without a schema", undefined, contextOf(jsonInt, jsonDouble)],
  [
    "with declared numbers",
    { ...OPEN, properties: declared },
    contextOf(fc.oneof(jsonInt, jsonInt, anyNumber), anyNumber),
  ],
])("the engines agree on results, spelling, errors and cost %s", (_title, schema, context) => {
  let ranInCore = 0;
  const cost = fc.oneof(fc.constant(10_000), fc.integer({ min: 1, max: 30 }));
  const agree = (source, text, cost) => {
    const [wasm, ts] = ["wasm", "ts"].map((engine) =>
      outcome(() => {
        const program = cel(source, { engine, schema, limits: { cost } });
        if (program.engine === "wasm") ranInCore++;
        return tagged(program.evaluateJson(text));
      }),
    );
    expect(wasm).toEqual(ts);
  };
  fc.assert(fc.property(condition, context, cost, agree), { seed: SEED, numRuns: RUNS });
  expect(ranInCore).toBeGreaterThan(RUNS / 2);
});

test("evaluate gives on JS values what evaluateJson gives in the core", () => {
  const agree = (source, text) => {
    const fromValues = outcome(() => byValue(stringifyJson(cel(source).evaluate(parseJson(text)))));
    expect(fromValues).toEqual(outcome(() => byValue(cel(source, { engine: "wasm" }).evaluateJson(text))));
  };
  fc.assert(fc.property(condition, contextOf(jsonInt, jsonDouble), agree), { seed: SEED, numRuns: RUNS });
});
