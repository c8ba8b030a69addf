import { expect, test } from "vitest";
import { load } from "../../src/index.ts";
import { object } from "./support.ts";

const INPUT = object({
  state: { type: "string", enum: ["paid", "open"] },
  level: { type: "integer", enum: [-1, 2] },
  id: "string",
  "note?": "string",
  "n?": "number",
  list: { type: "array", items: { type: "string" } },
  any: {},
});

/** Each diagnostic as its code and the text that it marks. */
function marks(task, root = `input_schema: ${INPUT}`) {
  const text = `name: p\n${root}\ntasks:\n  - id: a\n    switch: end\n    ${task.replaceAll("\n", "\n    ")}\n`;
  const lines = text.split("\n");
  return load({ text }).diagnostics.map(
    ({ code, line, column, endColumn }) => `${code} ${lines[line - 1].slice(column - 1, endColumn - 1)}`,
  );
}

const fetch = (keys, rules = "") => `action: { type: fetch, url: a, ${keys} }\non_error: [${rules}]`;

test.each([
  ["'due' != input.state", "enum_mismatch 'due'"],
  ["input.level == -2", "enum_mismatch -2"],
  ["input.level == -1 || input.level == 2.0"],
  ["(input.note ?? input.state) == 'due'"],
  ["input.id == true", "comparison_constant =="],
  ["input.list != 'a'", "comparison_constant !="],
  ["input.note == input.n"],
  ["input.any == 1 || input.id == null"],
  ["input.id == 1 && input.nope", "unresolvable_path nope"],
])("%s", (source, expected?) => expect(marks(`output: "$: ${source}"`)).toEqual(expected ? [expected] : []));

test.each([
  ["output: input.list[0]", "marker_missing input.list[0]"],
  ['output: "${input.id} {{.input.state}}"', "marker_missing input.state"],
  [`output: "\${'{{ input.id }}'}"`],
  ["output: self.result"],
  ["output: see input.id"],
  ["action: { type: child_list, name: p, over: input.list }", "type_mismatch input.list"],

  [fetch("", "{ code: [http.200] }"), "impossible_code http.200"],
  [fetch("", "{ code: [http.2%] }"), "impossible_code http.2%"],
  [fetch("", "{ code: [http.099] }"), "impossible_code http.099"],
  [fetch("", "{ code: [only_once.interrupted] }"), "impossible_code only_once.interrupted"],
  [fetch("responses: { 201: null }", "{ code: [http.200, http.999, output.%, '%9'] }")],
  [fetch('accepted_status: "$: input.list"', "{ code: [http.200] }")],
  [fetch('accepted_status: ["404", "${input.id}"]', "{ code: [http.404, http.200] }"), "impossible_code http.404"],
  [
    "action: { type: external, raises: { no: null } }\non_error: [{ code: [no, external.lost, nope] }]",
    "impossible_code nope",
  ],
  ["action: { type: delay, for: 1s }\non_error: [{ code: [pre.%] }]", "impossible_code pre.%"],

  [
    fetch("", "{ code: [http.404] }, { code: [pre.%] }, { code: [pre.error, http.404] }"),
    "shadowed_rule { code: [pre.error, http.404] }",
  ],
  [fetch("", "{ code: [output.parse] }, { code: [result.parse] }"), "shadowed_rule { code: [result.parse] }"],
  [fetch("", "{ code: ['%'] }, { retry: 1 }"), "shadowed_rule { retry: 1 }"],
  [fetch("", "{ code: [http.%], case: 'true' }, { code: [http.404] }")],
  [fetch("", "{ code: [http.404] }, { code: [http.404, http.409] }")],
  [fetch("", "{ retry: 1 }, { code: [http.404] }"), "invalid_route { retry: 1 }"],

  [fetch("method: FETCH"), "unknown_method FETCH"],
  [fetch('method: " purge "')],
  [fetch('method: "P${input.id}"')],

  ["action:\n  type: fetch\n  url: a\n  query:\n    q:\n      - |\n        b", "trailing_newline |"],
  ['action: { type: fetch, url: "a\\n" }'],

  ["output: {}\noutput_schema: { required: [a] }", "required_undeclared a"],
  [
    'action: { type: external, result_schema: { type: array, items: { type: object } } }\noutput: "$: { all: self.result }"',
    "object_emptied object",
  ],
  ['action: { type: external, result_schema: { type: object } }\noutput: "$: self.result != null"'],
  [
    'action: { type: external, raises: { no: { type: object } } }\non_error: [{ code: [no], raise: { code: b, message: c, data: "$: error.data" } }]',
    "object_emptied object",
  ],
])("%s", (task, expected?) => expect(marks(task)).toEqual(expected ? [expected] : []));

test("an emptied object that two slots pass on is reported once, where it is defined", () => {
  const root = '$defs: { meta: { type: object } }\ninput_schema: { properties: { m: { $ref: "#/$defs/meta" } } }';
  expect(marks('output: ["$: input", "$: input.m"]', root)).toEqual(["object_emptied object"]);
});

test("in the process output, a comparison draws a warning only if it does at every ending", () => {
  const codes = (other) =>
    load({
      text: `name: p
tasks:
  - { id: a, switch: [{ case: "true", goto: $b }, { goto: $c }] }
  - { id: b, output: 1, switch: end }
  - { id: c, output: ${other}, switch: end }
output: "$: (outputs.b ?? outputs.c) == 'x'"`,
    }).diagnostics.map(({ code }) => code);
  expect([codes("y"), codes("2")]).toEqual([[], ["comparison_constant"]]);
});

test("a run does not demand a required key that is not declared", () => {
  const text = "name: p\ninput_schema: { properties: { a: {} }, required: [b] }\ntasks: [{ id: a, switch: end }]";
  expect(load({ text }).process("p").start({}).status).toBe("completed");
});
