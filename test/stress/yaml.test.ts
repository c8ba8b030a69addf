import { expect, test } from "vitest";
import { read } from "../document/support.ts";

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

test.each([
  ["99,000 keys", () => lines(99_000, (n) => `k${n}: 1`)],
  ["60,000 anchors and aliases", () => lines(60_000, (n) => `- &a${n} 1\n- *a${n}`)],
  ["exactly 200,000 nodes", () => `[${"1,".repeat(199_999)}]`],
  ["300,000 comments", () => `a:\n  - 1\n${"    #\n".repeat(300_000)}c: 1`],
])("%s are read", (_what, make) => {
  const { roots, faults } = read(make());
  expect({ documents: roots.length, faults }).toEqual({ documents: 1, faults: [] });
});

test.each([
  ["200,001 nodes", () => `[${"1,".repeat(200_000)}]`, "limit_exceeded"],
  ["two million commas", () => `[${",".repeat(2_000_000)}]`, "limit_exceeded"],
  [
    "merges inside merges",
    () => `${"{<<: ".repeat(200)}{${lines(5000, (n) => `k${n}: 1,`)}}${"}".repeat(200)}`,
    "limit_exceeded",
  ],
  ["a million bad escapes", () => `"${"\\d".repeat(1_000_000)}"`, "invalid_definition"],
  ["700,000 stray brackets", () => "]".repeat(700_000), "invalid_definition"],
])("%s are one fault", (_what, make, code) => expect(read(make()).faults).toMatchObject([{ code }]));
