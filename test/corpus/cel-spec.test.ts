import { describe, expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { byValue, engines, outcome, readLines } from "../support/cases.ts";
import { staysInCore } from "../support/cel.ts";

const read = (name) => readLines(new URL(`../../../shared/corpus/cel-spec/${name}.jsonl`, import.meta.url));
const [standard, extensions] = [read("conformance"), read("extensions")];
const cases = [...standard, ...extensions];

/** The published results round 2^63 − 1 to a double. slotwise compares exactly, and so gives the opposite. */
const COMPARED_EXACTLY = [
  "comparisons/lt_literal/not_lt_dyn_int_big_lossy_double",
  "comparisons/gt_literal/not_gt_dyn_big_double_int",
  "comparisons/lte_literal/lte_dyn_big_double_int",
  "comparisons/gte_literal/gte_dyn_int_big_lossy_double",
];

test("the corpus is whole, and holds each listed exception", () => {
  expect([standard.length, extensions.length]).toEqual([1040, 320]);
  expect(cases.map(({ name }) => name)).toEqual(expect.arrayContaining(COMPARED_EXACTLY));
});

describe.each(engines)("engine setting %s", (engine) => {
  const program = (source) => compile(source, { syntax: "cel", engine });

  test.each(cases.map((row) => [row.name, row]))("%s", (name, { source, context, result, error }) => {
    const got = outcome(() => byValue(program(source).evaluateJson(context)));
    if (error) expect(got.phase).toBeDefined();
    else expect(got).toEqual({ value: COMPARED_EXACTLY.includes(name) ? !byValue(result) : byValue(result) });
  });

  test("each case that the core can run does so on the engine that was asked for", () => {
    const forCore = cases.filter(
      ({ source, error }) => !error && staysInCore(source) && !/^\((\w+)\) == \1$/.test(source),
    );
    expect(forCore.length).toBeGreaterThan(800);
    expect(forCore.filter(({ source }) => program(source).engine !== engine).map(({ source }) => source)).toEqual([]);
  });
});
