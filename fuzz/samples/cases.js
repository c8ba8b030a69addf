import { readFileSync } from "node:fs";

/** The cases of the test suite, which are the valid input that slots and definitions are mutated from. */
export function readCases(name) {
  const text = readFileSync(new URL(`../../test/cases/${name}.jsonl`, import.meta.url), "utf8");
  return text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}
