import { describe, expect, test } from "vitest";
import { compile, Decimal } from "../../src/index.ts";
import { engines, failureOf, outcome } from "../support/cases.ts";

const bytes = (text) => new TextEncoder().encode(text);

test("auto runs JSON on the core", () => expect(compile("$: a").engine).toBe("wasm"));

describe.each(engines)("%s engine", (engine) => {
  const body = compile(
    { id: "$: input.id", total: "$: input.price * input.qty", label: "order ${input.id}" },
    { engine },
  );
  const json = '{"input":{"id":9007199254740993,"price":19.99,"qty":3}}';
  const result = '{"id":9007199254740993,"total":59.97,"label":"order 9007199254740993"}';

  test("a string gives a string, and bytes give bytes", () => {
    expect(body.engine).toBe(engine);
    expect(body.evaluateJson(json)).toBe(result);
    expect(body.evaluateJson(bytes(json))).toEqual(bytes(result));
  });

  test("result bytes are the caller's own", () => {
    const first = body.evaluateJson(bytes(json));
    body.evaluateJson(bytes(json.replace("19.99", "1")));
    expect(first).toEqual(bytes(result));
    expect(first.buffer.byteLength).toBe(first.length);
  });

  test("JS values keep every digit", () => {
    const { id, total } = body.evaluate({ input: { id: 9007199254740993n, price: 19.99, qty: 3 } });
    expect([id instanceof Decimal, String(id), total]).toEqual([true, "9007199254740993", 59.97]);
  });

  test("a byte-order mark is dropped", () => {
    expect(body.evaluateJson(`\ufeff${json}`)).toBe(result);
    expect(body.evaluateJson(bytes(`\ufeff${json}`))).toEqual(bytes(result));
  });

  test.each([
    ["the last of two equal keys wins", "$: [a, o]", '{"a":1,"o":{"k":1,"j":2,"k":3},"a":2}', '[2,{"k":3,"j":2}]'],
    ["an escaped key is its plain spelling", "$: a", '{"a":1,"\\u0061":2}', "2"],
    ["__proto__ is a key", "$: {__proto__: o.__proto__}", '{"o":{"__proto__":[1]}}', '{"__proto__":[1]}'],
    ["constructor is not inherited", "$: o.constructor", '{"o":{}}', "null"],
    ["a lone surrogate escape survives", "$: s + 'x'", '{"s":"\\ud800"}', '"\\ud800x"'],
    ["a raw lone surrogate survives", "$: s", '{"s":"\ud800"}', '"\\ud800"'],
    ["keys stay in written order", "$: {b: 1, '2': 2, '1': 3}", "{}", '{"b":1,"2":2,"1":3}'],
    ["data keeps its spelling", "$: [a, a * 1, b, +b]", '{"a":1.50,"b":1e3}', "[1.50,1.5,1e3,1000]"],
    ["a tie in division goes away from zero", "$: a / 10", `{"a":1${"0".repeat(33)}5}`, `1${"0".repeat(32)}1`],
    ["a huge exponent is moved and compared", "$: [a, a > 1]", '{"a":1e999999999}', "[1e999999999,true]"],
    [
      "a shape's constants stand for themselves",
      [1.5, 10n ** 20n, null, "$$"],
      "{}",
      '[1.5,100000000000000000000,null,"$"]',
    ],
  ])("%s", (_rule, source, context, expected) => {
    expect(compile(source, { engine }).evaluateJson(context)).toBe(expected);
  });

  test("a wide object is read by computed key, repeats and all", () => {
    const members = Array.from({ length: 500 }, (_, n) => `"k${n % 400}":${n}`);
    const program = compile("$: map(keys, key => o[key])", { engine });
    const keys = Array.from({ length: 401 }, (_, n) => `k${n}`);
    const found = JSON.parse(program.evaluateJson(`{"keys":${JSON.stringify(keys)},"o":{${members}}}`));
    expect(found).toEqual(keys.map((_, n) => (n === 400 ? null : n < 100 ? n + 400 : n)));
  });

  test.each([
    ["bad JSON", "$: a", '{"a":', "invalid_json"],
    ["a context that is no object", "$: a", "[]", "invalid_context"],
    ["a missing root", "$: a ?? 1", "{}", "missing_key"],
    ["a zero divisor", "$: 1 / a", '{"a":0.0}', "division_by_zero"],
    ["null in a block", "${a}", '{"a":null}', "type_mismatch"],
    ["a huge exponent in arithmetic", "$: a + 1", '{"a":1e999999999}', "limit_exceeded"],
  ])("%s is refused, and the next call works", (_rule, source, context, code) => {
    expect(outcome(() => compile(source, { engine }).evaluateJson(context))).toEqual({ phase: "evaluate", code });
    expect(body.evaluateJson(json)).toBe(result);
  });

  test.each([
    ["a stray continuation", [0x80]],
    ["a sequence cut short", [0xe2, 0x82]],
    ["an overlong form", [0xc0, 0xaf]],
    ["an overlong three-byte form", [0xe0, 0x9f, 0xbf]],
    ["an encoded surrogate", [0xed, 0xa0, 0x80]],
    ["a code point past the last", [0xf4, 0x90, 0x80, 0x80]],
    ["Latin-1", [0xe9]],
  ])("%s is not UTF-8, wherever it falls", (_rule, bad) => {
    const program = compile("$: 1", { engine });
    for (let lead = 0; lead < 70; lead++) {
      const context = Uint8Array.from([...bytes(`{"s":"${"x".repeat(lead)}`), ...bad, ...bytes('"}')]);
      expect(failureOf(() => program.evaluateJson(context)).message).toContain("not UTF-8");
    }
  });

  test("an error names the leaf and the token in it", () => {
    const program = compile({ lines: [{ share: "$: total / count" }] }, { engine });
    const { diagnostics } = failureOf(() => program.evaluateJson('{"total":1,"count":0}'));
    expect(diagnostics).toMatchObject([{ code: "division_by_zero", address: "lines.0.share", line: 1 }]);
  });

  test("every faulty leaf is reported", () => {
    const { diagnostics } = failureOf(() => compile({ a: "$: 1 +", b: "fine", c: "${}" }, { engine }));
    expect(diagnostics.map(({ address }) => address)).toEqual(["a", "c"]);
  });
});

const cycle = {};
cycle.self = cycle;

test.each([
  ["a misspelt option", () => compile("a", { sytnax: "cel" }), "invalid_option", 'did you mean "syntax"'],
  ["a misspelt syntax", () => compile("a", { syntax: "tempalte" }), "invalid_option", 'did you mean "template"'],
  ["a misspelt engine", () => compile("a", { engine: "wsam" }), "invalid_option", 'did you mean "wasm"'],
  ["a misspelt limit", () => compile("a", { limits: { step: 1 } }), "invalid_option", 'did you mean "steps"'],
  ["a CEL shape", () => compile({ a: "1" }, { syntax: "cel" }), "invalid_syntax", "one string"],
  ["no source", () => compile(undefined), "invalid_syntax", "a slot is a string"],
  ["a shape that holds itself", () => compile(cycle), "limit_exceeded", "limits.sourceDepth"],
  ["a JS value for evaluateJson", () => compile("a").evaluateJson({}), "invalid_context", "evaluate instead"],
  ["text for evaluateLines", () => compile("a").evaluateLines("{}"), "invalid_context", "TextEncoder"],
])("%s is refused with a way out", (_rule, run, code, words) => {
  expect(failureOf(run)).toMatchObject({ name: "SlotwiseError", code, message: expect.stringContaining(words) });
});
