import { inspect } from "node:util";
import Oracle from "decimal.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Decimal } from "../../src/value/decimal.ts";
import {
  canonical,
  compareNumbers,
  isMultipleOf,
  isWhole,
  isZero,
  numberFromText,
  numberText,
  resultNumber,
  withinNumberLimit,
} from "../../src/value/number.ts";
import { decimalText } from "../support/decimals.ts";

const Exact = Oracle.clone({ precision: 1000 });
const failsWith = (code) => expect.objectContaining({ name: "SlotwiseError", code });

describe("Decimal", () => {
  test.each([
    ["trailing zeros go", "1.50", "1.5"],
    ["an exponent is expanded", "2e3", "2000"],
    ["a zero leads the point", ".5", "0.5"],
    ["a bare point goes", "+1.", "1"],
    ["zero has no sign", "-0.00", "0"],
    ["a number means the text that it prints as", 0.1, "0.1"],
    ["a small number has no exponent", 1e-7, "0.0000001"],
    ["a bigint keeps every digit", -9007199254740993n, "-9007199254740993"],
    ["a huge exponent is not expanded", "1e999999999", "1e999999999"],
    ["nor is a huge negative one", "-2.5e-999999999", "-25e-1000000000"],
  ])("%s", (_rule, given, text) => expect(Decimal.from(given).toString()).toBe(text));

  test.each([[""], ["."], ["1e"], [" 1"], ["0x10"], [Number.NaN], [Infinity], [null], [[1]]])(
    "%j is refused",
    (given) => expect(() => Decimal.from(given)).toThrow(failsWith("type_mismatch")),
  );

  test("conversions are explicit", () => {
    const id = Decimal.from("9007199254740993");
    expect(id.toBigInt()).toBe(9007199254740993n);
    expect(id.toNumber()).toBe(9007199254740992);
    expect(`${id}`).toBe("9007199254740993");
    expect(inspect(id)).toBe("Decimal(9007199254740993)");
    expect(() => id + 1).toThrow(/toNumber/);
    expect(() => Decimal.from("1.5").toBigInt()).toThrow(failsWith("type_mismatch"));
    expect(() => Decimal.from("1e999999999").toBigInt()).toThrow(failsWith("limit_exceeded"));
  });

  test("JSON.stringify writes every digit or names stringifyJson", () => {
    const write = () => JSON.stringify([Decimal.from("9007199254740993")]);
    if ("rawJSON" in JSON) expect(write()).toBe("[9007199254740993]");
    else expect(write).toThrow(/stringifyJson/);
  });
});

describe("numbers from JSON", () => {
  test.each([["1.50"], ["1e3"], ["-0"], ["1E+2"], ["0.1"], ["9007199254740993"], ["1e400"]])(
    "%s keeps its spelling",
    (text) => expect(numberText(numberFromText(text))).toBe(text),
  );

  test.each([
    ["2^53 is plain", "9007199254740992", 2 ** 53],
    ["a whole number past 2^53 is not, even if a double holds it", "9007199254740994", "9007199254740994"],
    ["nor is a round one", "1e+21", "1000000000000000000000"],
    ["spelling is dropped", "1.50", 1.5],
    ["zero has no sign", "-0", 0],
    ["seventeen digits that a double prints are plain", "0.300000000000000040", 0.1 + 0.2],
    ["seventeen that it does not are kept", "0.30000000000000003", "0.30000000000000003"],
    ["a tiny number is plain", "0.00000001", 1e-8],
    ["one too tiny for a double is not", "1e-400", "1e-400"],
  ])("%s", (_rule, text, result) => {
    expect(resultNumber(numberFromText(text))).toEqual(typeof result === "string" ? Decimal.from(result) : result);
  });

  test.each([
    ["1000 digits", "9".repeat(1000), true],
    ["1001 digits", "1e1000", false],
    ["2000 places", "1e-2000", true],
    ["2001 places", "1e-2001", false],
    ["trailing zeros after the point do not count", `1.${"0".repeat(3000)}`, true],
    ["an exponent of sixteen digits", "1e1000000000000000", false],
  ])("the number limit: %s", (_rule, text, within) => expect(withinNumberLimit(numberFromText(text))).toBe(within));

  test("huge exponents are compared without being expanded", () => {
    const huge = numberFromText("1e999999999");
    expect(compareNumbers(huge, numberFromText("10e999999998"))).toBe(0);
    expect(compareNumbers(huge, numberFromText("9e999999998"))).toBe(1);
    expect(isMultipleOf(huge, 0.016)).toBe(true);
    expect(isMultipleOf(huge, 3)).toBe(false);
    expect(() => compareNumbers(numberFromText("1e1000000000000000"), 1)).toThrow(failsWith("limit_exceeded"));
  });

  test("a long number is divided piece by piece", () => {
    expect(isMultipleOf(numberFromText(String(7n ** 900n)), 49)).toBe(true);
    expect(isMultipleOf(numberFromText(String(7n ** 900n + 7n)), 49)).toBe(false);
  });

  test("text, order, wholeness and multiples agree with decimal.js", () => {
    const property = fc.property(decimalText, decimalText, (one, other) => {
      const [left, right] = [numberFromText(one), numberFromText(other)];
      const exact = new Exact(one);
      expect(numberText(canonical(left))).toBe(exact.toFixed());
      expect(compareNumbers(left, right)).toBe(exact.cmp(other));
      expect([isWhole(left), isZero(left)]).toEqual([exact.isInteger(), exact.isZero()]);
      if (!isZero(right)) expect(isMultipleOf(left, right)).toBe(exact.mod(other).isZero());
    });
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });
});
