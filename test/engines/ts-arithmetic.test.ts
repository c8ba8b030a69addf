import Oracle from "decimal.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile, Decimal } from "../../src/index.ts";
import { outcome } from "../support/cases.ts";
import { decimalText } from "../support/decimals.ts";

const Exact = Oracle.clone({ precision: 1000, rounding: Oracle.ROUND_HALF_UP });
const Quotient = Oracle.clone({ precision: 34, rounding: Oracle.ROUND_HALF_UP });
const quotient = (a, b) => (b.isZero() ? "division_by_zero" : new Exact(Quotient.div(a, b)));

function program(source) {
  const compiled = compile(`$: ${source}`, { engine: "ts" });
  expect(compiled.engine).toBe("ts");
  return compiled;
}

function result(compiled, json) {
  const { value, code } = outcome(() => compiled.evaluateJson(json));
  return code ?? value;
}

describe("arithmetic agrees with decimal.js", () => {
  test.each([
    ["a + b", (a, b) => a.plus(b)],
    ["a - b", (a, b) => a.minus(b)],
    ["a * b", (a, b) => a.times(b)],
    ["a / b", quotient],
    [
      "a % b",
      (a, b) => (!a.isInteger() || !b.isInteger() ? "type_mismatch" : b.isZero() ? "division_by_zero" : a.mod(b)),
    ],
    ["-a", (a) => a.negated()],
    ["round(a, places)", (a, _b, places) => a.toDecimalPlaces(places)],
    ["fixed(a * b, places)", (a, b, places) => `"${a.times(b).toDecimalPlaces(places).plus(0).toFixed(places)}"`],
    ["(a / 7 - b) * a / 3", (a, b) => quotient(quotient(a, new Exact(7)).minus(b).times(a), new Exact(3))],
  ])("%s", (source, oracle) => {
    const compiled = program(source);
    const property = fc.property(decimalText, decimalText, fc.nat(34), (a, b, places) => {
      const expected = oracle(new Exact(a), new Exact(b), places);
      const text = typeof expected === "string" ? expected : expected.toFixed();
      expect(result(compiled, `{"a":${a},"b":${b},"places":${places}}`)).toBe(text);
    });
    fc.assert(property, { seed: 4, numRuns: 400 });
  });

  test("on quotients that fall on a whole limb or just beside one", () => {
    const compiled = program("a / b");
    const divisor = fc.oneof(fc.integer({ min: 1, max: 1e8 }), fc.integer({ min: 99_990_000, max: 1e8 }));
    const property = fc.property(divisor, fc.nat(9_999_999), fc.integer({ min: -1, max: 1 }), (b, limb, off) => {
      const a = b * limb + off;
      expect(result(compiled, `{"a":${a},"b":${b}}`)).toBe(quotient(new Exact(a), new Exact(b)).toFixed());
    });
    fc.assert(property, { seed: 4, numRuns: 5000 });
  });

  test("on any two doubles, each meaning the text that it prints as", () => {
    const compiled = program("[a + b, a * b, round(a, 2), a / (b == 0 ? 1 : b) - a]");
    const double = fc.oneof(
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      fc.tuple(fc.maxSafeInteger(), fc.nat(18)).map(([count, places]) => Number(`${count}e-${places}`)),
      fc.tuple(fc.integer(), fc.nat(9)).map(([count, places]) => Number(`${count}e-${places}`)),
    );
    const property = fc.property(double, double, (a, b) => {
      const expected = [
        Exact.add(a, b),
        Exact.mul(a, b),
        new Exact(a).toDecimalPlaces(2),
        quotient(a, new Exact(b || 1)).minus(a),
      ];
      const results = compiled.evaluate({ a, b }).map((number) => Decimal.from(number).toString());
      expect(results).toEqual(expected.map((number) => number.toFixed()));
    });
    fc.assert(property, { seed: 5, numRuns: 1000 });
  });
});

test.each([
  ["a result of 1000 digits is allowed", "a * 10", "1e998", `1${"0".repeat(999)}`],
  ["a result of 1001 digits is not", "a * 10", "1e999", "limit_exceeded"],
  ["nor is one on the way", "a * 10 / 10", "1e999", "limit_exceeded"],
  ["zeros that a quotient trails do not count", "a / 1", "1e-2000", `0.${"0".repeat(1999)}1`],
  ["a huge operand is refused before it is expanded", "a + 0", "1e999999999", "limit_exceeded"],
  ["it can still be moved", "[a]", "1e999999999", "[1e999999999]"],
  ["and compared", "a > 1", "1e999999999", "true"],
  ["but not with an exponent of sixteen digits", "a > 1", "1e1000000000000000", "limit_exceeded"],
  ["data keeps a negative zero", "[a, +a, a * 1]", "-0", "[-0,0,0]"],
  ["a small result has no exponent", "a * 0.001", "0.0001", "0.0000001"],
  ["a long product carries across every limb", "a * a", "9".repeat(490), `${"9".repeat(489)}8${"0".repeat(489)}1`],
  ["a quotient that rounds up gains a digit", "(a / 1) / 1", "9".repeat(35), `1${"0".repeat(35)}`],
])("%s", (_rule, source, a, expected) => expect(result(program(source), `{"a":${a}}`)).toBe(expected));

test.each([0.07, 0.1, 19.99, 1.005, 100, 21474836.47, 21474836.48, -3.5, 1e21])(
  "%d prints as it does in JavaScript",
  (a) => {
    expect(compile("is ${a}").evaluate({ a })).toBe(`is ${a}`);
  },
);

test("a result has no negative zero, whatever stands beside it", () => {
  expect(program("{before: a, list: [a], after: a}").evaluate({ a: -0 })).toEqual({ before: 0, list: [0], after: 0 });
});

test("operands that only look alike are each read", () => {
  const context = { a: { 0: 1, b: { c: 2 }, "b.c": 4 }, xs: [8, 16] };
  const source = 'map(xs, (x, i) => a["0"] + a.b.c + a["b.c"] + xs[0] + xs[1] + x * x + i * i)';
  expect(program(source).evaluate(context)).toEqual([95, 288]);
});
