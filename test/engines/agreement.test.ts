import fc from "fast-check";
import { expect, test } from "vitest";
import { expectAgreement } from "../support/agreement.ts";
import { jsonTexts, numberTexts, stringTexts } from "../support/arbitraries.ts";
import { tagged } from "../support/cases.ts";

const runs = (numRuns) => ({
  seed: Number(process.env.SEED ?? 2026),
  numRuns: numRuns * Number(process.env.TIMES ?? 1),
});

const ARITHMETIC = ["a + b", "a - b", "a * b", "a / b", "a % b", "a / b * c - a", "(a + b) / (c - b)", "-a", "+a"]
  .concat(["[a < b, a == b, a >= b, a * 1 == a]", "round(a, 2)", "fixed(a / b, 30)", "round(a, b)", "fixed(a, 0)"])
  .map((expression) => `$: ${expression}`);

test("the engines agree on decimals", () => {
  const property = fc.property(
    fc.constantFrom(...ARITHMETIC),
    numberTexts,
    numberTexts,
    numberTexts,
    (source, a, b, c) => {
      expectAgreement(source, `{"a":${a},"b":${b},"c":${c}}`);
    },
  );
  fc.assert(property, runs(3000));
});

test("the engines read JSON as JSON.parse does, and keep the spelling of numbers", () => {
  const property = fc.property(jsonTexts, (json) => {
    expect(expectAgreement("$: v", `{"v":${json}}`)).toEqual({ value: tagged(json) });
  });
  fc.assert(property, runs(1000));
});

test("the engines refuse the same damaged JSON, at the same place", () => {
  const damage = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom(...'"\\,:[]{}0-.e \n\0ux', ""));
  const property = fc.property(jsonTexts, damage, (json, [place, cut, insert]) => {
    const whole = Array.from(`{"v":${json}}`);
    const damaged = whole.toSpliced(place % whole.length, cut, insert).join("");
    let isJson = true;
    try {
      JSON.parse(damaged);
    } catch {
      isJson = false;
    }
    expect(expectAgreement("$: 1", damaged).code === "invalid_json").toBe(!isJson);
  });
  fc.assert(property, runs(1500));
});

const OPERATORS = ["+", "-", "*", "/", "%", "<", ">=", "==", "!=", "&&", "||", "??"];
const LEAVES = ["n", "m", "s", "t", "xs", "o", "any", "x", "absent", "0", "1", "2.50", "'a'", "'\\n'", "true", "null"];

const { expression } = fc.letrec((tie) => {
  const form = (count, write) => fc.array(tie("expression"), { minLength: count, maxLength: count }).map(write);
  return {
    expression: fc.oneof(
      { maxDepth: 4, depthSize: "small" },
      { weight: 4, arbitrary: fc.constantFrom(...LEAVES) },
      {
        weight: 4,
        arbitrary: fc
          .tuple(tie("expression"), fc.constantFrom(...OPERATORS), tie("expression"))
          .map((parts) => `(${parts.join(" ")})`),
      },
      fc
        .tuple(tie("expression"), fc.constantFrom(".a", ".b", ".__proto__", "[0]", "[2]", '["10"]'))
        .map(([a, step]) => `(${a})${step}`),
      fc.tuple(fc.constantFrom("-", "!", "+"), tie("expression")).map(([sign, a]) => `(${sign}${a})`),
      form(2, ([a, b]) => `(${a})[${b}]`),
      form(3, ([a, b, c]) => `(${a} == ${b} ? ${b} : ${c})`),
      form(2, ([a, b]) => `[${a}, ${b}]`),
      form(2, ([a, b]) => `{a: ${a}, "b\\"": ${b}}`),
      form(1, ([a]) => `map(xs, (x, m) => ${a})`),
      form(2, ([a, b]) => `map([${a}, n], x => ${b})`),
    ),
  };
});

test("the engines agree on expressions", () => {
  const contexts = fc
    .tuple(numberTexts, stringTexts, jsonTexts, jsonTexts, jsonTexts)
    .map(([n, s, a, b, c]) => `{"n":${n},"m":1,"s":${s},"t":true,"xs":[${a},2],"o":{"a":${b}},"any":${c},"x":3}`);
  let results = 0;
  const property = fc.property(expression, fc.boolean(), contexts, (source, isText, json) => {
    if (!expectAgreement(isText ? `<\${${source}}>` : `$: ${source}`, json).code) results++;
  });
  fc.assert(property, runs(2500));
  expect(results).toBeGreaterThan(500);
});
