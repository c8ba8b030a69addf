import { describe, expect, test } from "vitest";
import { engines, expectCase, readCases } from "./support/cases.ts";

const cases = ["expr-eval", "expr-functions", "template-eval", "template-functions", "template-go"].flatMap(readCases);

describe.each(engines)("%s engine", (engine) => {
  test.each(cases.filter((row) => row.context))("$name", (row) => expectCase(row, engine));
});

test("every error case names its code", () => {
  expect([...cases, ...readCases("expr-types")].filter((row) => row.error && !row.code)).toEqual([]);
});
