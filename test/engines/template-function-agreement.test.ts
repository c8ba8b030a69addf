// Every row of the template functions, called at random: the engines agree, and the checker's types hold.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { conform, parseJson, stringifyJson } from "../../src/index.ts";
import { docOf } from "../../src/ir/functions/docs.ts";
import { rowsOf } from "../../src/ir/functions/table.ts";
import { usage } from "../../src/languages/template/syntax-messages.ts";
import { Budget } from "../../src/source/budget.ts";
import { DEFAULT_LIMITS } from "../../src/source/limits.ts";
import { schemaOfType } from "../../src/types/to-schema.ts";
import { template } from "../languages/template-support.ts";
import { expectAgreement } from "../support/agreement.ts";
import { jsonTexts, numberTexts, stringTexts } from "../support/arbitraries.ts";
import { callsOf } from "../support/calls.ts";
import { outcome } from "../support/cases.ts";
import { contextOf, translate } from "../support/front-ends.ts";

const rows = rowsOf("template");
const runs = (numRuns) => ({ seed: Number(process.env.SEED ?? 15), numRuns: numRuns * Number(process.env.TIMES ?? 1) });
const pick = fc.constantFrom;

const pieces = pick(
  ...String.raw`a|Z|é|🚚| |\n|\t|\"|\\|<|&|'|%|\u0000|\u007f|\u00a0|\u200b|\ud83d|\udb40\udc01|\/`.split("|"),
);
const texts = fc.oneof(
  stringTexts,
  fc.array(pieces).map((all) => `"${all.join("")}"`),
);
const contexts = fc
  .record({
    n: numberTexts,
    i: pick("0", "1", "2", "2.0", "-1", "-3", "255", "1e30", "-123456789012345678901234567890"),
    s: texts,
    t: fc.oneof(texts, pick('""', '"a"')),
    b: pick("true", "false"),
    xs: fc.array(texts, { maxLength: 4 }).map((all) => `[${all}]`),
    o: pick("{}", '{"a":1}', '{"\\u0061":null,"":2}'),
    maybe: pick("null", '"m"'),
    any: jsonTexts,
  })
  .map((context) => `{${Object.entries(context).map(([key, json]) => `"${key}":${json}`)}}`);

const properties = {
  n: { type: "number" },
  i: { type: "integer" },
  s: { type: "string" },
  t: { type: "string" },
  b: { type: "boolean" },
  xs: { type: "array", items: { type: "string" } },
  o: { type: "object", additionalProperties: { type: ["integer", "null"] } },
  maybe: { type: ["string", "null"] },
  any: {},
};
const schema = { type: "object", properties, required: Object.keys(properties) };

const SOURCES = {
  number: [".n", ".i", "2.675", "(div .i 3)"],
  integer: [".i", "0", "1", "2"],
  string: [".s", ".t", '"a"', "(print .s .t)"],
  boolean: [".b"],
  array: [".xs"],
  object: [".o"],
};

function argumentOf({ takes = Object.keys(SOURCES) }) {
  return fc.oneof({ arbitrary: pick(...takes.flatMap((kind) => SOURCES[kind])), weight: 9 }, pick(".any", ".maybe"));
}

const VERB_KINDS = {
  s: undefined,
  v: undefined,
  q: undefined,
  d: ["integer"],
  x: ["integer"],
  X: ["integer"],
  f: ["number"],
  t: ["boolean"],
};
const directive = fc
  .tuple(
    pick("", "é\\n", "%%"),
    fc.subarray([..."-+0 "]),
    pick("", "1", "12"),
    pick("", ".", ".0", ".2", ".40"),
    pick(...Object.keys(VERB_KINDS)),
  )
  .chain(([lead, flags, width, precision, verb]) =>
    argumentOf({ takes: VERB_KINDS[verb] }).map((value) => [
      `${lead}%${flags.join("")}${width}${precision}${verb}`,
      value,
    ]),
  );
const formats = fc
  .array(directive, { maxLength: 3 })
  .map((all) => [`"${all.map(([text]) => text).join("")}"`, ...all.map(([, value]) => value)]);

function calls(row) {
  const spell = (args) => [row.name, ...args].join(" ");
  const general = callsOf(row, argumentOf, spell);
  if (row.name === "printf") return fc.oneof({ arbitrary: formats.map(spell), weight: 6 }, general);
  return row.name === "index" ? fc.oneof(general, pick("index .xs .i", "index .o .t", 'index . "o" "a"')) : general;
}

test.each(rows.map((row) => [row.name, row]))("the engines agree on %s, and its result has its type", (name, row) => {
  const context = contextOf(schema);
  let results = 0;
  const property = fc.property(calls(row), contexts, (call, json) => {
    const source = `{{ $result := ${call} }}{{ json $result }}`;
    if (expectAgreement(source, json, { syntax: "template" }).code || /e-?\d{3}/.test(json)) return;
    results++;
    const values = parseJson(json);
    const program = template(source, "wasm");
    const result = outcome(() => program.evaluate(values));
    expect(result).toEqual(outcome(() => JSON.parse(program.evaluateJson(stringifyJson(values)))));

    const { node, names } = translate("template", source, context);
    if (!node || result.code) return;
    const { type } = names.find((use) => use.name === "$result");
    conform(schemaOfType(type, new Budget(DEFAULT_LIMITS)), parseJson(result.value));
  });
  fc.assert(property, runs(name === "printf" ? 400 : 40));
  expect(results).toBeGreaterThan(2);
});

test("the manual's table has each function, in the words of its row", () => {
  const page = readFileSync(new URL("../../docs/templates.md", import.meta.url), "utf8");
  const table = page.slice(page.indexOf("| Call | Gives | In a Loop |")).split("\n\n")[0].split("\n").slice(2);
  expect(table).toEqual(
    rows.map(
      (row) => `| \`${usage(row)}\` | ${docOf("template", row)} | ${row.allowed.includes("loop") ? "yes" : "no"} |`,
    ),
  );
});

test("the fuzzer's pieces have each function", () => {
  const words = readFileSync(new URL("../../fuzz/targets/slots.js", import.meta.url), "utf8").split(/\W+/);
  expect(words).toEqual(expect.arrayContaining(rows.map(({ name }) => name)));
});
