import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compile, conform, environment, parseJson, stringifyJson } from "../../src/index.ts";
import { engines, outcome } from "../support/cases.ts";

const corpus = new URL("../../../shared/corpus/", import.meta.url);
const read = (path) => readFileSync(new URL(path, corpus), "utf8");
const linesOf = (path) => read(path).trim().split("\n").map(parseJson);

const excused = new Set(
  JSON.parse(read("json-schema-suite/excused.json")).map(({ file, group }) => `${file}: ${group}`),
);

function suite(draft, $schema) {
  return readdirSync(new URL(`json-schema-suite/${draft}`, corpus)).flatMap((file) =>
    parseJson(read(`json-schema-suite/${draft}/${file}`)).map(({ description, schema, tests }) => ({
      name: `${draft}/${file}: ${description}`,
      schema: $schema && typeof schema === "object" ? { $schema, ...schema } : schema,
      tests: tests.map(({ data, valid }) => ({ data: stringifyJson(data), valid })),
    })),
  );
}

const official = [...suite("draft2020-12"), ...suite("draft7", "http://json-schema.org/draft-07/schema#")];
const producers = linesOf("producers/producers.jsonl");
const schemastore = linesOf("schemastore/schemastore.jsonl");
const needsMore = ({ name }) => /\b(bic|iso-duration|condecimal-digits-and-places|domain|emoji)$/.test(name);
const real = [...producers.filter((group) => !needsMore(group)), ...schemastore];
const standard = official.filter(({ name }) => !excused.has(name));

const verdictOf = (run) => outcome(run).code ?? "valid";
const expected = (tests) => tests.map(({ valid }) => (valid ? "valid" : "invalid_context"));

test("every group is run but for the eight that are excused, and the six whose patterns need more", () => {
  expect([official.length, standard.length, producers.length, real.length]).toEqual([591, 583, 67, 121]);
});

test.each([...standard, ...real])("conform, $name", ({ schema, tests }) => {
  const { conform: check } = environment({ schema });
  expect(tests.map(({ data }) => verdictOf(() => check(parseJson(data))))).toEqual(expected(tests));
});

describe.each(engines)("on the %s engine", (engine) => {
  function verdicts(schema, tests) {
    const program = compile("$: value", { schema, root: "value", engine });
    expect(program.engine).toBe(engine);
    return tests.map(({ data }) => verdictOf(() => program.evaluateJson(data)));
  }

  test.each([...standard, ...real])("$name", ({ schema, tests }) =>
    expect(verdicts(schema, tests)).toEqual(expected(tests)),
  );

  test.each(producers.filter(needsMore))("$name fails only where it is read", ({ schema }) => {
    const { $defs, ...inner } = schema;
    const around = { type: "object", properties: { id: { type: "integer" }, inner }, $defs };
    expect(compile("$: id", { schema: around, engine }).evaluateJson('{"id":1,"inner":"x"}')).toBe("1");
  });
});

test.each(producers.filter(needsMore))("$name gives no wrong verdict", ({ schema, tests }) => {
  const found = tests.map(({ data }) => verdictOf(() => conform(schema, parseJson(data))));
  expect(found).toContain("invalid_schema");
  expect(found).toEqual(expected(tests).map((verdict, at) => (found[at] === "invalid_schema" ? found[at] : verdict)));
});
