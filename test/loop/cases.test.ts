import { describe, expect, test } from "vitest";
import { load } from "../../src/index.ts";
import { engines, readCases } from "../support/cases.ts";

const cases = [...readCases("loop-lint"), ...readCases("loop-publishing")];

test("every case is there", () => expect(cases).toHaveLength(189 + 135));

describe.each(engines)("%s tokenizer", (engine) => {
  test.each(cases)("$name", ({ files, valid, code, line, warning, no_warning }) => {
    const { "tools.json": catalog = "{}", ...definitions } = files;
    const { diagnostics } = load(definitions, { engine, tools: JSON.parse(catalog) });
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    expect(errors).toMatchObject(valid ? [] : [{ code, line }]);
    if (warning) expect(diagnostics).toContainEqual(expect.objectContaining({ severity: "warning", code: warning }));
    expect(diagnostics.map((diagnostic) => diagnostic.code)).not.toContain(no_warning);
  });
});
