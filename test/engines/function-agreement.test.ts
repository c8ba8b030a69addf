import Big from "decimal.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compile, parseJson, stringifyJson } from "../../src/index.ts";
import { usageOf } from "../../src/languages/expr/calls.ts";
import { expectAgreement } from "../support/agreement.ts";
import { jsonTexts, numberTexts, stringTexts } from "../support/arbitraries.ts";
import { callsOf, exprRows } from "../support/calls.ts";
import { byValue, engines, outcome } from "../support/cases.ts";

const runs = (numRuns) => ({
  seed: Number(process.env.SEED ?? 2026),
  numRuns: numRuns * Number(process.env.TIMES ?? 1),
});
const pick = fc.constantFrom;
const listOf = (element, maxLength = 6) => fc.array(element, { maxLength, size: "max" }).map((all) => `[${all}]`);

const spaced = fc.array(pick(" ", "\\t", "\u00a0", "\\u2028", "\u3000", "\ufeff", "a", "Σ", "ß", "İ", "Z", ",", "aa"));
const texts = fc.oneof(
  stringTexts,
  spaced.map((pieces) => `"${pieces.join("")}"`),
  fc
    .tuple(pick("", "", "+", "00", " ", "."), numberTexts, pick("", "", "", ".", "e"))
    .map((all) => `"${all.join("")}"`),
);
const contexts = fc
  .record({
    n: numberTexts,
    m: numberTexts,
    i: pick("0", "1", "2", "2.0", "-1", "-3", "7", "1e30"),
    s: texts,
    t: fc.oneof(texts, pick('""', '"a"', '","', '"\\ud83d"', '"\\udce6"', '"\\\\"', '"^.$"', '"("')),
    ns: listOf(numberTexts),
    ss: listOf(texts, 12),
    grid: listOf(listOf(jsonTexts, 3), 3),
    o: fc.array(fc.tuple(texts, jsonTexts)).map((members) => `{${members.map((member) => member.join(":"))}}`),
    any: jsonTexts,
  })
  .map((context) => `{${Object.entries(context).map(([key, json]) => `"${key}":${json}`)}}`);

const SOURCES = {
  number: ["n", "m", "i", "n / 3", "2.5"],
  integer: ["i", "0", "2", "-i"],
  string: ["s", "t", "s + t", "'a'"],
  boolean: ["true", "i > 0"],
  null: ["null"],
  object: ["o", "{b: n, a: s}"],
  array: ["ns", "ss", "grid", "[n, m, n]", "[t, s, t]"],
};
const IN_LAMBDA = { number: ["x", "at % 2"], string: ["x", "string(at % 3)"], boolean: ["x == n || at > 1", "x != t"] };

function argumentOf({ takes = ["number", "string"], isLambda }) {
  const fitting = takes.flatMap((kind) => [...SOURCES[kind], ...(isLambda ? IN_LAMBDA[kind] : [])]);
  return fc.oneof({ arbitrary: pick(...fitting), weight: 9 }, pick("any", "n", "s", "o.absent"));
}

test.each(exprRows.map((row) => [usageOf(row), row]))("the engines agree on %s", (_usage, row) => {
  let results = 0;
  const property = fc.property(callsOf(row, argumentOf), contexts, (call, json) => {
    if (expectAgreement(`$: ${call}`, json).code) return;
    results++;
    // As JS values, numbers lose their spelling, so the core is given that form as text too.
    const values = outcome(() => parseJson(json)).value;
    if (!values || /e-?\d{3}/.test(json)) return;
    const program = compile(`$: ${call}`);
    expect(byValue(stringifyJson(program.evaluate(values)))).toEqual(
      byValue(program.evaluateJson(stringifyJson(values))),
    );
  });
  fc.assert(property, runs(60));
  expect(results).toBeGreaterThan(5);
});

const Exact = Big.clone({ precision: 5000 });
const everyday = numberTexts.filter((text) => text.length < 200 && !/e-?\d{3}/.test(text));

test.each(engines)("on %s, totals, rounding and order are those of decimal.js", (engine) => {
  const source = `$: [sum(xs), sum(xs, x => x), sortBy(xs, x => x), min(xs), max(xs),
    map(xs, x => [floor(x), ceil(x), abs(x), number(string(x)), roundEven(x, p), roundEven(round(x, p + 1), p)])]`;
  const program = compile(source, { engine });
  const property = fc.property(fc.array(everyday, { minLength: 1 }), fc.nat(5), (written, places) => {
    const xs = written.map((text) => new Exact(text));
    const even = (x) => x.toDecimalPlaces(places, Big.ROUND_HALF_EVEN);
    const each = (x) => [x.floor(), x.ceil(), x.abs(), x, even(x), even(x.toDecimalPlaces(places + 1))];
    const [total, sorted] = [Exact.sum(...xs), xs.toSorted((a, b) => a.cmp(b))];
    const json = (value) => (Array.isArray(value) ? `[${value.map(json)}]` : value.toString());
    const expected = json([total, total, sorted, sorted[0], sorted.at(-1), xs.map(each)]);
    expect(byValue(program.evaluateJson(`{"xs":[${written}],"p":${places}}`))).toEqual(byValue(expected));
  });
  fc.assert(property, runs(300));
});

test.each(engines)("on %s, a long list is sorted stably, and grouped in order", (engine) => {
  const rows = Array.from({ length: 3000 }, (_, at) => ({ at, n: (at * 7919) % 101, s: `key ${(at * 31) % 67}` }));
  const program = compile("$: [sortBy(rows, r => r.n), sortBy(rows, r => r.s), groupBy(rows, r => r.s)]", { engine });
  const groups = {};
  for (const row of rows) groups[row.s] = [...(groups[row.s] ?? []), row];
  const byKey = (key) => rows.toSorted((a, b) => Number(a[key] > b[key]) - Number(a[key] < b[key]));
  expect(program.evaluateJson(JSON.stringify({ rows }))).toBe(JSON.stringify([byKey("n"), byKey("s"), groups]));
});
