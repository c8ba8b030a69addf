// YAML as genroc and CompozyOS read it, and as data is read.
import { describe, expect, test } from "vitest";
import { load } from "../../src/index.ts";
import { engines, expectLintCase, readCases } from "../support/cases.ts";
import { REVIEW, tiny } from "../workspace/samples.ts";
import { read } from "./support.ts";

describe.each(engines)("%s tokenizer", (engine) => {
  test.each(readCases("yaml"))("$name", (row) => expectLintCase(row, engine));
});

const [A, I, U] = ["ambiguous_scalar", "invalid_definition", "unquoted_slot"];
const TEXT = Symbol("the text as written");

/** The JSON of `v`, or the code of the only fault. */
function readingOf(value, kind, { name, before = "" } = {}) {
  const holds = kind === "process" || kind === "loop" ? "definitions" : kind;
  const { json, faults } = read(`${before}${kind === "loop" ? "kind" : "name"}: x\nv: ${value}`, { holds, name });
  return faults.length > 0 ? faults.map(({ code }) => code).join() : json[0].replace(/^.*?"v":|}$/g, "");
}

const HASH = "0x52908400098527886E0F7030069857D2E4169EE7";
const LONG = "0.12345678901234567891";
const each = (values, ...readings) => values.map((value) => [value, ...readings]);

test.each([
  ["1_000", "1000", "1000", TEXT],
  ["-10_000.5", "-10000.5", "-10000.5", TEXT],
  ...each(["2024_01_02", "1_2", "1_", "1000_000", "1_000.000_1", "0xFF_FF", "0_100"], A, A, TEXT),
  ...each(["_1", "1_a", ".", "1.2.3", "0o8", "e5"], TEXT, TEXT, TEXT),
  ["0b101", "5", "5", TEXT],
  ["0o17", "15", "15", "15"],
  ["0O17", "15", "15", TEXT],
  ["0x1F", "31", "31", "31"],
  ["-0X1F", "-31", "-31", TEXT],
  ["0xFFFFFFFFFFFFFFFF", "18446744073709551615", "18446744073709551615", "18446744073709551615"],
  ["-0x8000000000000000", "-9223372036854775808", "-9223372036854775808", TEXT],
  ...each([HASH, "0x10000000000000000", "-0x8000000000000001", `0b1${"0".repeat(64)}`], TEXT, TEXT, TEXT),
  ...each(["0x0000000000000dEaD", "0644", "02134", "08", "-01.5", "00", "+14155550123", "+1", "+.5"], A, A, A),
  ...each(["12e345", "1234e56", "1234E5", "+1_000", "01_02_2024"], A, A, A),
  ["1e3", "1e3", "1e3", "1e3"],
  ["123e4", "123e4", "123e4", "123e4"],
  ["2.5e-7", "2.5e-7", "2.5e-7", "2.5e-7"],
  [".5", "0.5", "0.5", "0.5"],
  ["1.5e999", A, A, "1.5e999"],
  [LONG, LONG, A, LONG],
  [LONG.slice(1), A, A, LONG],
  ["1.0e-999", "1.0e-999", A, "1.0e-999"],
  ["18446744073709551617", "18446744073709551617", A, "18446744073709551617"],
  ...["9007199254740993", "100000000000000000000", "0.1000000000000000000"].map((same) => [same, same, same, same]),
  ...each(["2024-01-02", "2024-1-2 10:00:00", "2024-02-29", "2024-01-02 1:2:3.5"], A, A, TEXT),
  ...each(["2024-01-02T10:00:00Z", "2024-01-02T10:00:00.25-05:30"], TEXT, TEXT, TEXT),
  ...each(["2024-01-02t10:00:00Z", "2024-1-02T10:00:00Z", "2024-01-02T1:00:00Z"], A, A, TEXT),
  ...each(["2024-01-02T10:00:00+00:00", "2024-01-02T10:00:00.50Z", "2024-01-02T10:00:00.1234567891Z"], A, A, TEXT),
  ...each(["2024-01-02 10:00", "2024-01-02T10:00:00", "2024-02-30", "2023-02-29", "2024-13-01"], TEXT, TEXT, TEXT),
  ...each(["2024-01-02 24:00:00", "2024-01-02 10:00:00Z", "+02:00", "yes", "Off", "N", "a?b"], TEXT, TEXT, TEXT),
  ["!!str 0644", '"0644"', '"0644"', '"0644"'],
  ["'2024-01-02'", '"2024-01-02"', '"2024-01-02"', '"2024-01-02"'],
  ["{ 0644: a, 1_0: b }", ...Array(3).fill('{"0644":"a","1_0":"b"}')],
  ["[a?b]", I, I, '["a?b"]'],
  ["{ a?: [b] }", I, I, '{"a?":["b"]}'],
  ["['a?b']", ...Array(3).fill('["a?b"]')],
  ["{ <<: [{ a: 1 }, { a: 2, b: 3 }] }", I, '{"a":1,"b":3}', '{"a":1,"b":3}'],
  ["{ <<: { a: 1 }, <<: { a: 2, b: 3 } }", '{"a":1,"b":3}', I, '{"a":1,"b":3}'],
  ["[&l [{ a: 1 }], { <<: *l }]", I, I, '[[{"a":1}],{"a":1}]'],
  ['{ "<<": 1 }', I, '{"<<":1}', '{"<<":1}'],
  ['"a\\/b\\/"', I, I, '"a/b/"'],
  ['"a\\\\/b"', ...Array(3).fill('"a\\\\/b"')],
  ['"\\ud83d\\ude00"', I, I, '"😀"'],
  ['"\\U0001F600"', '"😀"', '"😀"', '"😀"'],
  ["[&a.b 1, *a.b ]", I, I, "[1,1]"],
  ["[&a-B_1 1, *a-B_1 ]", "[1,1]", "[1,1]", "[1,1]"],
  ["[!!float 1, !!int '7', !!bool 'true', !!null '']", ...Array(3).fill("[1,7,true,null]")],
  ["!!map { !!merge '<<': { a: !!seq [] } }", ...Array(3).fill('{"a":[]}')],
  ["!!int 0644", A, A, A],
  ["!!timestamp 2024-01-02", A, A, '"2024-01-02"'],
  ...each(["!!bool yes", "!!int 1.5", "!!float a", "!!null 0", "!!timestamp 1", "!!map [1]", "!!str {}"], I, I, I),
  ...each(["!!seq a", "!!binary aGk=", "!!set { a }", "!!python/name:a b", "!!custom a"], I, I, I),
])("%s is %s in a process, %s in a Loop and %s in data", (value, ...readings) => {
  const [inProcess, inLoop, inData] = readings.map((reading) => (reading === TEXT ? JSON.stringify(value) : reading));
  const kinds = ["process", "loop", "data", "shape"];
  expect(kinds.map((kind) => readingOf(value, kind))).toEqual([inProcess, inLoop, inData, inData]);
});

test.each([
  ["a YAML version", "1", { before: "%YAML 1.2\n---\n" }, [I, I, "1", "1"]],
  ["the engines' YAML version", "1", { before: "%YAML 1.1\n---\n" }, ["1", "1", "1", "1"]],
  ["a slot in a comment", "order #${id}", {}, [U, U, '"order"', U]],
  ["a number in JSON", "12e345", { name: "a.json" }, ["12e345", A, "12e345", "12e345"]],
  ["an escape in JSON", '"\\/"', { name: "a.json" }, ['"/"', I, '"/"', '"/"']],
])("%s", (_what, value, options, readings) => {
  expect(["process", "loop", "data", "shape"].map((kind) => readingOf(value, kind, options))).toEqual(readings);
});

test.each([
  ["02134", 'write "02134" for the text, or 2134 for the number'],
  ["1234e56", 'write "1234e56" for the text, or 1234e+56 for the number'],
  ["12e345", 'write "12e345" for the text'],
  ["2024-1-2", 'write "2024-1-2" for the text, or 2024-01-02T00:00:00Z for the instant'],
  ["[a?b]", 'write "a?b"'],
  ['"\\ud83d\\ude00"', "write 😀 itself, or \\U0001F600"],
])("the help for %s is: %s", (value, help) => {
  expect(load({ a: tiny("x", value) }).diagnostics).toMatchObject([{ help }]);
});

test.each([
  ["a reader that wants the number", `${tiny("x", "{ n: 010 }")}output: "$: outputs.a.n * 2"`],
  ["a reader that wants the text", `${tiny("x", "{ n: 010 }")}output: "$: outputs.a.n + 'a'"`],
  ["an alias", tiny("x", "[&a 010, *a, *a]")],
  ["a bound", `${tiny("x")}input_schema: { type: integer, minimum: 010 }`],
  ["a default of an enum", `${tiny("x")}input_schema: { properties: { a: { enum: [010], default: 10 } } }`],
  ["an id", tiny("x").replace("id: a", "id: 007")],
])("nothing follows from an ambiguous scalar for %s", (_what, text) => {
  expect(load({ a: text }).diagnostics).toMatchObject([{ code: A }]);
});

test("a process is told how to write yes", () => {
  const text = tiny("x").replace("id: a", "id: a\n    only_once: Yes");
  expect(load({ a: text }).diagnostics).toMatchObject([{ code: I, help: "write true" }]);
});

test("yes and no are booleans only in the boolean fields of a Loop", () => {
  const node = "on_error: { allow_fail: ON }\n      session: { isolated: n }\n      class: action";
  const text = REVIEW.replace("class: action", node).replace("required: true", "required: yes, description: yes");
  const { definition } = load({ a: text }).loop("review");
  expect(definition.inputs.topic).toMatchObject({ required: true, description: "yes" });
  expect(definition.graph.nodes[0]).toMatchObject({ on_error: { allow_fail: true }, session: { isolated: false } });
});

test.each([
  [
    "a process",
    tiny("x").replace(
      "switch: end",
      `switch:\n      - goto: end\n        case: >-\n          "1 > 0"\n      - goto: end`,
    ),
  ],
  ["a Loop", REVIEW.replace("graph:", `  stop_when: >-\n    "inputs.topic == 'a'"\ngraph:`)],
])("in %s, a condition in quotes under >- is told to lose them", (_dialect, text) => {
  expect(load({ a: text }).diagnostics).toMatchObject([
    { code: "condition_not_bool", help: expect.stringMatching(/^remove the quotes/) },
  ]);
});
