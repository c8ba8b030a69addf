import { describe, test } from "vitest";
import { engines, expectLintCase, readCases } from "../support/cases.ts";

const cases = [...readCases("process-lint"), ...readCases("process-sources")];

describe.each(engines)("lint cases, tokenized by %s", (engine) => {
  test.each(cases)("$name", (row) => expectLintCase(row, engine));
});
