import { describe, expect, test } from "vitest";
import { engines, expectCase, readLines } from "../support/cases.ts";

const rows = readLines(new URL("../../../shared/corpus/decimal/dectest.jsonl", import.meta.url));

test("the corpus is whole", () => expect(rows).toHaveLength(2180));

describe.each(engines)("%s engine", (engine) => {
  test.each(rows)("$name", (row) => expectCase(row, engine));
});
