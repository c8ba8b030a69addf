import { describe, test } from "vitest";
import { engines, expectCase, readCases } from "./support/cases.ts";

describe.each(engines)("%s engine", (engine) => {
  test.each([...readCases("expr-eval"), ...readCases("template-eval")])("$name", (row) => expectCase(row, engine));
});
