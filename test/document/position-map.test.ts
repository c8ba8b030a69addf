import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { nodeAt } from "../../src/document/convert.ts";
import { read } from "./support.ts";

function scalarOf(yaml) {
  const { file, roots } = read(yaml);
  const scalar = nodeAt(roots[0], ["a"]);
  const written = (start, end) => {
    const span = scalar.locate({ start, end });
    return file.text.slice(span.start, span.end);
  };
  return { file, scalar, written };
}

test.each([
  ["plain", "a: x typo", 1, 6],
  ["plain over lines", "a: x\n\n   typo y", 3, 4],
  ["single quotes, doubled", "a: 'it''s typo'", 1, 11],
  ["escapes", 'a: "\\n\\t\\"\\x41\\u00e9\\U0001F600 typo"', 1, 32],
  ["an escaped line break", 'a: "x\\\n   \\ typo"', 2, 6],
  ["an escaped blank beside a fold", 'a: "x \\t\n   \\n typo"', 2, 7],
  ["a literal block", "a: | # typo\n  x\n    typo\n", 3, 5],
  ["a folded block", "a: >-\n  x\n  y\n\n   z\n  typo\n", 6, 3],
  ["a block with an indentation indicator", "a: |2+\n\n     typo\n\n", 3, 6],
  ["after a tag and an anchor", "a: !!str &x typo", 1, 13],
  ["a slot that lacks its quotes", "a: {{ .typo }}", 1, 8],
])("%s", (_style, yaml, line, column) => {
  const { file, scalar } = scalarOf(yaml);
  const start = scalar.value.indexOf("typo");
  const position = file.position(scalar.locate({ start, end: start + 4 }));
  expect(position).toEqual({ line, column, endLine: line, endColumn: column + 4 });
});

test("an escape is marked whole", () => {
  expect(scalarOf('a: "x\\u00e9y"').written(1, 2)).toBe("\\u00e9");
});

test.each([
  ["a quoted scalar", 'a: "1 +"', 1, 8],
  ["a block", "a: |\n  1 +\n\nb: 1", 2, 6],
  ["an empty string", 'a: ""', 1, 5],
])("the end of %s is just after its last character", (_style, yaml, line, column) => {
  const { file, scalar } = scalarOf(yaml);
  const end = scalar.value.length;
  expect(file.position(scalar.locate({ start: end, end }))).toMatchObject({ line, column, endColumn: column });
});

test("in every style, each word maps to the place where it is written", () => {
  const noise = fc.constantFrom(
    " ",
    "  ",
    "\n",
    "\n\n",
    "\t",
    "'",
    '"',
    "\\",
    "#",
    ": ",
    "é",
    "😀",
    "\x01",
    "\u00a0",
    "\r",
  );
  const gaps = fc.array(fc.string({ unit: noise, maxLength: 4 }), { minLength: 2, maxLength: 12 });
  const style = fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_LITERAL", "BLOCK_FOLDED");
  const property = fc.property(gaps, style, (between, defaultStringType) => {
    const text = between.reduce((all, gap, index) => `${all}W${index}Z${gap}`);
    const options = { defaultStringType, defaultKeyType: "PLAIN", lineWidth: 24, minContentWidth: 8 };
    const { scalar, written } = scalarOf(stringify({ a: text }, options));
    const words = [...scalar.value.matchAll(/W\d+Z/g)];
    expect(words.length).toBeGreaterThan(0);
    for (const { 0: word, index } of words) {
      expect(written(index, index + word.length).replace(/\\\n */, "")).toBe(word);
    }
  });
  fc.assert(property, { seed: 20_261_231, numRuns: 400 });
});
