import { describe, expect, test } from "vitest";
import { definitionsIn, expectRenamesToLintAsBefore, expectSoundAnswers } from "../editor/properties.ts";

const corpus = (folder) => definitionsIn(new URL(`../../../shared/corpus/${folder}/`, import.meta.url), /\.yaml$/);
const PROCESSES = ["batch-invoices", "hello", "order-fulfilment", "polling-task", "weather-logger"];

describe.each([
  ...PROCESSES.map((name) => [name, corpus(`genroc/${name}`)]),
  ...Object.entries(corpus("compozy")).map(([name, text]) => [name, { [name]: text }]),
])("in %s", (_name, files) => {
  test("nothing throws on cut and mutated text, and an offered name is one that lint knows", () => {
    expect(expectSoundAnswers(files, 40)).toBeGreaterThan(0);
  });

  test("a rename lints as before", () => {
    expect(expectRenamesToLintAsBefore(files)).toBeGreaterThan(0);
  });
});
