import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compile, conform, parseJson, stringifyJson } from "../../src/index.ts";
import { engines, outcome } from "../support/cases.ts";

const folder = new URL("../../../shared/corpus/json-schema/", import.meta.url);
const groups = readdirSync(folder)
  .filter((name) => name.endsWith(".json"))
  .flatMap((name) => parseJson(readFileSync(new URL(name, folder), "utf8")).map((group) => ({ name, ...group })));

const unsupportedIn = ({ schema }) => ["patternProperties", "dependentSchemas"].find((keyword) => schema[keyword]);
const supported = groups.filter((group) => !unsupportedIn(group));
const verdictOf = (run) => outcome(run).code ?? "valid";
const expected = (tests) => tests.map(({ valid }) => (valid ? "valid" : "invalid_context"));

test("all 457 tests are read, and at least 419 of them are run", () => {
  expect(groups.flatMap(({ tests }) => tests)).toHaveLength(457);
  expect(supported.flatMap(({ tests }) => tests).length).toBeGreaterThanOrEqual(419);
});

test.each(supported)("conform, $name: $description", ({ schema, tests }) => {
  expect(tests.map(({ data }) => verdictOf(() => conform(schema, data)))).toEqual(expected(tests));
});

test.each(groups.filter(unsupportedIn))("refused by name, $name: $description", (group) => {
  const refusal = { code: "invalid_schema", message: expect.stringContaining(unsupportedIn(group)) };
  expect(() => conform(group.schema, {})).toThrow(expect.objectContaining(refusal));
});

describe.each(engines)("as a guard on the %s engine", (engine) => {
  const everyType = ["null", "boolean", "number", "string", "array", "object"];
  // In a context's schema `properties` alone implies an object. Stating every type undoes that at the top; a group
  // that relies on it further down is left out.
  const stated = (schema) => (typeof schema === "boolean" ? schema : { type: everyType, ...schema });
  const stating = (schema) => ({ $defs: schema.$defs, properties: { value: stated(schema) } });
  const impliesNothing = ({ tests, schema }) =>
    !/"(allOf|anyOf|oneOf|items)":.*"(properties|items)"/.test(stringifyJson(schema)) ||
    tests.every(({ data }) => typeof data === "object");

  test.each(supported.filter(impliesNothing))("$name: $description", ({ schema, tests }) => {
    const program = compile("$: value", { schema: stating(schema), engine });
    expect(program.engine).toBe(engine);
    const verdicts = tests.map(({ data }) => verdictOf(() => program.evaluateJson(stringifyJson({ value: data }))));
    expect(verdicts).toEqual(expected(tests));
  });
});
