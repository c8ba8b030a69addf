import fc from "fast-check";
import { expect, test } from "vitest";
import { conform, parseJson, stringifyJson } from "../../src/index.ts";
import { celFormOf } from "../../src/ir/functions/words.ts";
import { expectAgreement } from "../support/agreement.ts";
import { jsonTexts, stringTexts } from "../support/arbitraries.ts";
import { byValue, outcome } from "../support/cases.ts";
import { cel } from "../support/cel.ts";
import { celOperatorsOf, celRows } from "../support/cel-calls.ts";

const runs = (numRuns) => ({
  seed: Number(process.env.SEED ?? 2027),
  numRuns: numRuns * Number(process.env.TIMES ?? 1),
});
const pick = (words) => fc.constantFrom(...words.split(" "));
const joined = (...parts) => fc.tuple(...parts).map((all) => all.join(""));
const quoted = (text) => text.map((body) => `"${body}"`);
const listOf = (element, maxLength = 4) => fc.array(element, { maxLength }).map((all) => `[${all}]`);
const jsonObject = (members) =>
  fc.record(members).map((object) => `{${Object.entries(object).map(([key, json]) => `"${key}":${json}`)}}`);
const mostly = (usual, rare) => fc.oneof({ arbitrary: pick(usual), weight: 12 }, pick(rare));

const numbers = pick(
  "0 -0.0 1 2.0 -1 2.5 -2.50 0.1 7 1e21 1e-7 0.49999999999999999999 9007199254740993 -9223372036854775808 9223372036854775807.5 253402300800",
);
const pieces = fc.array(pick('a b aa A é 😀 , \\n \\u0007 \\" \\\\ \\u0061 \\ud83d \\ude00 \u00a0 0123456789'), {
  maxLength: 5,
});
const texts = fc.oneof(
  stringTexts,
  quoted(pieces.map((all) => all.join(""))),
  quoted(pick("true T fALSE False 12 -7 1.5e3 ^a (")),
);
const moments = quoted(
  joined(
    mostly("0001 0004 1600 1677 1900 1969 1970 2000 2024 2262 9999", "0000 999 20x4"),
    mostly("-01-01 -02-28 -03-01 -04-11 -09-21 -12-31", "-02-29 -02-29 -04-31 -13-01 -00-10 -01-00"),
    mostly("T00:00:00 T23:59:59 T23:47:16 T00:12:43", "T24:00:00 T00:60:00 T00:00:60 t00:00:00 T00:00"),
    fc.oneof(fc.constant(""), mostly(".5 .000000001 .999999999 .854775807 .1234567891234567891", ". ,5")),
    mostly("Z Z \\u005a +00:00 +02:00 -23:59", "z +24:00 +0200 ZZ +02:60 1"),
  ),
);
const amount = joined(
  mostly(
    "0 1 90 1.5 .25 7. 0.000000000999 2562047 9223372036854775807",
    "9223372036854775808 . 1e3 123456789012345678901",
  ),
  mostly("h m s ms us µs μs ns", "d n S µ"),
);
const lengths = quoted(
  fc.oneof(
    joined(
      fc.constantFrom("", "", "-", "+"),
      fc.array(amount, { minLength: 1, maxLength: 3 }).map((all) => all.join("")),
    ),
    fc.constantFrom("0", "-0", "", "-", "1"),
  ),
);
const contexts = jsonObject({
  n: numbers,
  m: numbers,
  i: pick("0 1 2 2.0 3 -1 7 1e30"),
  s: texts,
  t: fc.oneof(texts, pick('"" "a" "," "😀"')),
  at: moments,
  since: moments,
  span: lengths,
  ns: listOf(numbers),
  ss: listOf(texts),
  o: jsonObject({ a: jsonTexts, b: numbers }),
  any: jsonTexts,
});

const SOURCES = {
  any: ["any", "any", "o.gone", "dyn(n)", "dyn(s)", "dyn(o.?a)", "dyn(timestamp(0))", "dyn(null)"],
  body: ["dyn(v) == n", "dyn(v) != t", "true", "dyn(v)", "dyn(o.?a)", "dyn(v).?a.hasValue()"],
  number: ["n", "m", "int(n)", "double(m)", "2", "0.5", "n / 3", "0.0 / 0.0"],
  double: ["n", "double(n)", "-0.5", "m / 3", "1.0 / 0.0"],
  integer: ["i", "i", "0", "2", "size(s)", "n"],
  string: ["s", "t", "s + t", "'a'", "at", "span"],
  boolean: ["true", "i > 0"],
  timestamp: ["timestamp(at)", "timestamp(i)"],
  duration: ["duration(span)", "duration('1s')"],
  optional: ["o.?a", "o.?gone", "ns[?i]", "any.?a.b", "optional.of(s)", "optional.none()"],
  object: ["o", "{'a': o.?a, 'z': o.?z}", "{s: n, 'b': 1}", "{i: 1, true: 2}"],
  array: [
    "ns",
    "ns",
    "ss",
    "ss",
    "[n, 1, 0.5]",
    "[1, int(m)]",
    "[0.1, 0.2]",
    "[duration(span), duration('1h')]",
    "[o.?a, o.?z]",
    "[]",
  ],
};

/** Gives whether there was a result, which `evaluate` must then give too. */
function agree(source, json, cost) {
  const answer = expectAgreement(source, json, { syntax: "cel", limits: { cost } });
  const values = answer.code ? undefined : outcome(() => parseJson(json)).value;
  if (!values || /[eE][+-]?\d{3}/.test(json)) return !answer.code;
  const program = cel(source);
  expect(byValue(stringifyJson(program.evaluate(values)))).toEqual(byValue(program.evaluateJson(json)));
  conform(program.type, program.evaluate(values));
  return true;
}

// A low limit shows whether the engines charge alike.
const costs = fc.oneof({ arbitrary: fc.constant(10_000), weight: 4 }, fc.integer({ min: 2, max: 12 }));

test.each(celRows.filter((row) => !row.isTsOnly).map((row) => [celFormOf(row), row]))(
  "the engines agree on %s",
  (_form, row) => {
    let results = 0;
    const property = fc.property(celOperatorsOf(row, SOURCES), contexts, costs, (source, json, cost) => {
      if (agree(source, json, cost)) results++;
    });
    fc.assert(property, runs(40));
    expect(results).toBeGreaterThan(0);
  },
);

test("the engines agree on times, and on their sums, differences and order", () => {
  const time = pick("timestamp(at) timestamp(since) duration(span) duration('-1ns') duration('2562047h')");
  const source = fc.oneof(time, joined(fc.constant("dyn("), time, fc.constant(")"), pick("+ - - < >= =="), time));
  let results = 0;
  const property = fc.property(source, jsonObject({ at: moments, since: moments, span: lengths }), (text, json) => {
    if (agree(text, json, 10_000)) results++;
  });
  fc.assert(property, runs(600));
  expect(results).toBeGreaterThan(150);
});

test("the core reads and prints a moment as Date does", () => {
  const program = cel("[int(timestamp(at)), timestamp(seconds)]", { engine: "wasm" });
  const property = fc.property(fc.integer({ min: -62_135_596_800, max: 253_402_300_799 }), (seconds) => {
    const at = new Date(seconds * 1000).toISOString().replace(".000", "");
    expect(JSON.parse(program.evaluateJson(JSON.stringify({ at, seconds })))).toEqual([seconds, at]);
  });
  fc.assert(property, runs(1000));
});
