import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { engines } from "../support/cases.ts";

const text = (maxLength) => fc.string({ unit: fc.constantFrom("\0", "a", "b", '"', "é", "\ufffd", "😀"), maxLength });

/** Keys that begin alike, in groups that go on alike for longer than the core's sort looks at first. */
const keyLists = fc
  .tuple(text(20), fc.uniqueArray(fc.tuple(fc.constantFrom("", "aaaaaaaa", "aaaaaaab"), text(4)), { size: "large" }))
  .map(([start, ends]) => [...new Set(ends.map((end) => start + end.join("")))]);

test.each(engines)("%s engine: keys are ranged over and printed in the order of their UTF-8 bytes", (engine) => {
  const template = (source) => compile(source, { syntax: "template", engine });
  const ranged = template("{{ range $key, $_ := .table }}{{ $key }};{{ end }}");
  const printed = template("{{ json .table }}");
  expect([ranged.engine, printed.engine]).toEqual([engine, engine]);
  const tableOf = (keys) => JSON.stringify(Object.fromEntries(keys.map((key) => [key, key.length])));
  const property = fc.property(keyLists, (keys) => {
    const sorted = keys.toSorted((left, right) => Buffer.compare(Buffer.from(left), Buffer.from(right)));
    const context = `{"table":${tableOf(keys)}}`;
    expect(JSON.parse(ranged.evaluateJson(context))).toBe(sorted.map((key) => `${key};`).join(""));
    expect(JSON.parse(printed.evaluateJson(context))).toBe(tableOf(sorted));
  });
  fc.assert(property, { seed: 7, numRuns: 100, examples: [[[]], [[""]], [["a\0", "a", ""]]] });
});
