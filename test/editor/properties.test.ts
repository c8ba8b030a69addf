import { describe, expect, test } from "vitest";
import { definitionsIn, expectRenamesToLintAsBefore, expectSoundAnswers } from "./properties.ts";
import { CHILD, LOOP, PARENT } from "./support.ts";

const example = (name) => definitionsIn(new URL(`../../examples/${name}/`, import.meta.url));

describe.each([
  ["the samples", { PARENT, CHILD, LOOP }],
  ["examples/process", example("process")],
  ["examples/loop", example("loop")],
])("in %s", (_name, files) => {
  test("nothing throws on cut and mutated text, and an offered name is one that lint knows", () => {
    expect(expectSoundAnswers(files, 60)).toBeGreaterThan(10);
  });

  test("a rename lints as before", () => {
    expect(expectRenamesToLintAsBefore(files)).toBeGreaterThan(3);
  });
});
