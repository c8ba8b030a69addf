import fc from "fast-check";
import { expect, test } from "vitest";
import { requiredTexts } from "../../src/ir/rules/required-text.ts";
import { compileRe2 } from "../../src/types/pattern.ts";

test.each([
  ["^refs/heads/.*-rc[0-9]+$", ["^refs/heads/", "-rc"]],
  ["v1\\.2(a|b)?x*y", ["v1.2", "y"]],
  ["\\x41B\\p{Greek}c{2}d", ["B", "d"]],
  ["[a|)\\]]z", ["z"]],
  ["a|b", []],
  ["(?i)abc", []],
])("the plain parts of %s", (pattern, parts) => {
  expect(requiredTexts(pattern).map(({ text, isPrefix }) => (isPrefix ? `^${text}` : text))).toEqual(parts);
});

test("a text that a pattern matches has all its plain parts", () => {
  const pieces = [
    ..."aab^$|*+?.()[]{}\\1,é-:",
    "(?:",
    "(?i)",
    "{0}",
    "{1,2}",
    "[^",
    "[[:alpha:]]",
    "\\x61",
    "\\141",
    "\\.",
    "\\b",
    "\\Q",
    "\\E",
  ];
  const joined = (parts, maxLength) =>
    fc.array(fc.constantFrom(...parts), { maxLength }).map((chosen) => chosen.join(""));
  let checked = 0;
  const property = fc.property(
    joined(pieces, 7),
    fc.array(joined([..."aaAb.1é{]"], 4), { minLength: 20, maxLength: 20 }),
    (source, texts) => {
      const pattern = compileRe2(source);
      for (const matched of typeof pattern === "string" ? [] : texts.filter((text) => pattern.test(text))) {
        for (const { text, isPrefix } of requiredTexts(source)) {
          checked++;
          expect(isPrefix ? matched.startsWith(text) : matched.includes(text), `${source} on ${matched}`).toBe(true);
        }
      }
    },
  );
  fc.assert(property, { seed: 16, numRuns: 4000 });
  expect(checked).toBeGreaterThan(300);
});
