import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { load } from "../../src/workspace/load.ts";

const cases = readFileSync(new URL("../cases/process-lint.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

describe.each(["wasm", "ts"])("lint cases, tokenized by %s", (engine) => {
  test.each(cases)("$name", ({ files, valid, code, line, warning }) => {
    const { diagnostics } = load(files, { engine });
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    expect(errors.map((error) => [error.code, error.line])).toEqual(valid ? [] : [[code, line]]);
    if (warning) expect(diagnostics.map((found) => found.code)).toContain(warning);
  });
});
