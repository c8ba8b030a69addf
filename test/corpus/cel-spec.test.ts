import { describe, expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { byValue, engines, outcome, readLines } from "../support/cases.ts";

const cases = readLines(new URL("../../../shared/corpus/cel-spec/conformance.jsonl", import.meta.url));

/** The published results round 2^63 − 1 to a double. slotwise compares exactly, and so gives the opposite. */
const COMPARED_EXACTLY = [
  "comparisons/lt_literal/not_lt_dyn_int_big_lossy_double",
  "comparisons/gt_literal/not_gt_dyn_big_double_int",
  "comparisons/lte_literal/lte_dyn_big_double_int",
  "comparisons/gte_literal/gte_dyn_int_big_lossy_double",
];

test("the corpus is whole, and holds each listed exception", () => {
  expect(cases).toHaveLength(1040);
  expect(cases.map(({ name }) => name)).toEqual(expect.arrayContaining(COMPARED_EXACTLY));
});

describe.each(engines)("engine setting %s", (engine) => {
  const program = (source) => compile(source, { syntax: "cel", engine });

  test.each(cases.map((row) => [row.name, row]))("%s", (name, { source, context, result, error }) => {
    const got = outcome(() => byValue(program(source).evaluateJson(context)));
    if (error) expect(got.phase).toBeDefined();
    else expect(got).toEqual({ value: COMPARED_EXACTLY.includes(name) ? !byValue(result) : byValue(result) });
  });

  test("the cases about JSON data run on the engine that was asked for", () => {
    const aboutJson = cases.filter(({ name, error }) => !error && /^(logic|fp_math|plumbing)\//.test(name));
    expect(new Set(aboutJson.map(({ source }) => program(source).engine))).toEqual(new Set([engine]));
  });
});
