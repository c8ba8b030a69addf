import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Budget } from "../../src/source/budget.ts";
import { resolveLimits } from "../../src/source/limits.ts";
import { Decimal } from "../../src/value/decimal.ts";
import { deepEqual } from "../../src/value/equal.ts";
import { parseJson, stringifyJson, toJson } from "../../src/value/json.ts";
import { readJson, readProjected } from "../../src/value/json-reader.ts";
import { writeJson } from "../../src/value/json-writer.ts";
import { kindOf, sortedKeys } from "../../src/value/kind.ts";
import { KIND_ONLY, projection, WHOLE } from "../../src/value/projection.ts";
import { utf8Length } from "../../src/value/text.ts";

const failsWith = (code, text = "") => expect.objectContaining({ code, message: expect.stringContaining(text) });
const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);

function attempt(work) {
  try {
    return work();
  } catch (error) {
    return error.code ?? "invalid_json";
  }
}

describe("reading and writing", () => {
  test.each([
    ["numbers keep their spelling", "[1.50, 1e3, -0, 9007199254740993]", "[1.50,1e3,-0,9007199254740993]"],
    ["the last of two equal keys wins, in the first place", '{"a":1,"b":2,"\\u0061":3}', '{"a":3,"b":2}'],
    ["keys that look like indexes keep their place", '{"b":1,"2":2,"1":3,"2":4}', '{"b":1,"2":4,"1":3}'],
    ["so do the largest", '{"4294967294":1,"999":2,"10":3}', '{"4294967294":1,"999":2,"10":3}'],
    ["__proto__ is a plain key", '{"__proto__":{"constructor":1}}', '{"__proto__":{"constructor":1}}'],
    ["a lone surrogate escape survives", '"\\ud800x\\ud83d\\ude00"', '"\\ud800x😀"'],
    ["a byte-order mark is dropped", "\ufeff{ }", "{}"],
  ])("%s", (_rule, text, written) => expect(writeJson(readJson(text))).toBe(written));

  test.each([
    ["", "column 1: expected a value, but the text ends"],
    ["[1,]", "column 4: expected a value"],
    ["{a:1}", "column 2: expected a key"],
    ['{"a" 1}', 'column 6: expected ":"'],
    ["[01]", 'column 3: expected ","'],
    ["[1.]", "column 4: expected a digit"],
    ['"\\x"', "column 2: this is not a JSON escape"],
    ['[\n"a\tb"]', "line 2, column 3: a string is not closed"],
    ["{} x", "column 4: expected nothing"],
  ])("%j is refused at its fault", (text, message) => {
    expect(() => readJson(text)).toThrow(failsWith("invalid_json", message));
  });

  test("mutated JSON is read as JSON.parse reads it, and refused alike when it is only skipped", () => {
    const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom("", ...'{}[],:"\\ \n0-+.eutn\u0001é'));
    const property = fc.property(fc.json({ stringUnit: "binary" }), fc.array(edit, { maxLength: 2 }), (json, edits) => {
      const text = edits.reduce((before, [at, cut, put]) => {
        const start = at % (before.length + 1);
        return before.slice(0, start) + put + before.slice(start + cut);
      }, json);
      const expected = attempt(() => JSON.parse(text));
      expect(attempt(() => JSON.parse(writeJson(readJson(text))))).toEqual(expected);
      const member = `[[${text}]]`;
      const skipped = attempt(() => readProjected(member, KIND_ONLY, resolveLimits()));
      expect(skipped === "invalid_json").toBe(attempt(() => JSON.parse(member)) === "invalid_json");
    });
    fc.assert(property, { seed: 2, numRuns: 1500 });
  });

  test("a projection builds only what it names", () => {
    const items = projection(new Map(), projection(new Map([["id", KIND_ONLY]])));
    const wanted = projection(new Map(Object.entries({ items, all: WHOLE, kind: KIND_ONLY })));
    const text = '{"x":1,"items":[{"id":1,"no":2},3],"\\u0061ll":{"a":[1]},"kind":{"a":1},"alt":[{}]}';
    const built = writeJson(readProjected(text, wanted, resolveLimits()));
    expect(built).toBe('{"items":[{"id":1},3],"all":{"a":[1]},"kind":{}}');
  });

  test("a long string is not cut inside a surrogate pair", () => {
    const text = `"${"😀".repeat(70_000)}`;
    expect(writeJson(text)).toBe(JSON.stringify(text));
  });
});

describe("limits", () => {
  test("data may nest as deep as the limit and no deeper", () => {
    expect(writeJson(readJson(nested(1000)))).toBe(nested(1000));
    expect(() => readJson(nested(1001))).toThrow(failsWith("limit_exceeded", "limits.dataDepth"));
    expect(() => toJson(JSON.parse(nested(1001)))).toThrow(failsWith("limit_exceeded", "limits.dataDepth"));
  });

  test("the depth limit holds where data is skipped", () => {
    expect(readProjected(nested(5), KIND_ONLY, resolveLimits({ dataDepth: 5 }))).toEqual([]);
    expect(() => readProjected(nested(6), KIND_ONLY, resolveLimits({ dataDepth: 5 }))).toThrow(/limits.dataDepth/);
  });

  test("a raised depth limit does not let the stack overflow", () => {
    expect(() => readJson(nested(200_000), resolveLimits({ dataDepth: Infinity }))).toThrow(
      failsWith("limit_exceeded"),
    );
  });

  test("the number of values is bounded, also where they are skipped", () => {
    const zeros = (count) => `[${"0,".repeat(count - 1)}0]`;
    expect(readProjected(zeros(3_999_999), KIND_ONLY, resolveLimits())).toEqual([]);
    expect(() => readProjected(zeros(4_000_000), KIND_ONLY, resolveLimits())).toThrow(/limits.contextLength/);
  });

  test.each([
    ["written", (value, limits) => writeJson(value, limits)],
    ["copied", (value, limits) => toJson(value, new Budget(limits))],
  ])("a result that is %s is measured in bytes of JSON", (_how, finish) => {
    expect(() => finish(["é\n"], resolveLimits({ outputLength: 8 }))).not.toThrow();
    expect(() => finish(["é\n"], resolveLimits({ outputLength: 7 }))).toThrow(/limits.outputLength/);
  });
});

describe("JS values", () => {
  test("parseJson gives a Decimal only where a double would change the value", () => {
    expect(parseJson('{"id":9007199254740993,"price":1.50}')).toEqual({
      id: Decimal.from(9007199254740993n),
      price: 1.5,
    });
  });

  test("stringifyJson writes bigints and Decimals as numbers", () => {
    const value = { id: 2n ** 64n, price: Decimal.from("0.10"), absent: undefined };
    expect(stringifyJson(value)).toBe('{"id":18446744073709551616,"price":0.1}');
  });

  test("stringifyJson lays out as JSON.stringify does", () => {
    const property = fc.property(fc.jsonValue(), fc.constantFrom(0, 2, "\t"), (value, indent) => {
      expect(stringifyJson(value, indent)).toBe(JSON.stringify(value, null, indent));
    });
    fc.assert(property, { seed: 3, numRuns: 300 });
  });

  const cycle = { list: [] };
  cycle.list.push(cycle);
  test.each([
    ["NaN", { a: [1, Number.NaN] }, "a[1] is a number that is not finite"],
    ["a function", { f() {} }, "f is a function"],
    ["a Date", { at: new Date(0) }, "at is an instance of Date"],
    ["a Map", [new Map()], "[0] is an instance of Map"],
    ["a cycle", cycle, "list[0] is a cycle"],
  ])("%s is refused with its path", (_what, value, message) => {
    expect(() => stringifyJson(value)).toThrow(failsWith("invalid_context", message));
    expect(() => toJson(value)).toThrow(failsWith("invalid_context", message));
  });

  class Open {
    field = 1;
  }
  class Closed {
    #field = 1;
    get field() {
      return this.#field;
    }
  }
  test.each([
    ["an object with no prototype", Object.create(null), "object"],
    ["an object from another realm", runInNewContext("({})"), "object"],
    ["an object with a key named constructor", { constructor: 1 }, "object"],
    ["an instance with fields", new Open(), "object"],
    ["an instance that hides its fields", new Closed(), undefined],
    ["bytes", new Uint8Array(1), undefined],
    ["a Decimal", Decimal.from(1), "number"],
  ])("the kind of %s", (_what, value, kind) => expect(kindOf(value)).toBe(kind));

  test.each([
    ["numbers are equal by value", "[1.0,1e2]", "[1,100]", true],
    ["key order does not matter", '{"a":1,"b":2}', '{"b":2,"a":1}', true],
    ["a null member is not an absent one", '{"a":null}', '{"b":null}', false],
    ["ids differ in the last digit", "9007199254740993", "9007199254740992", false],
    ["kinds differ", "[]", "{}", false],
  ])("%s", (_rule, left, right, same) => expect(deepEqual(readJson(left), readJson(right))).toBe(same));

  test("text is ordered and measured as UTF-8", () => {
    expect(sortedKeys({ "😀": 1, "\ufffd": 1, a: 1, 9: 1, 10: 1 })).toEqual(["10", "9", "a", "\ufffd", "😀"]);
    expect(utf8Length("aé€😀\ud800")).toBe(13);
  });
});
