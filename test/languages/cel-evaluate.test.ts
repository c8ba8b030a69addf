import { describe, expect, test } from "vitest";
import { Decimal } from "../../src/index.ts";
import { engines, failureOf, outcome } from "../support/cases.ts";
import { cel, underlined } from "../support/cel.ts";

const gives = (program, context) => {
  const got = outcome(() => program.evaluateJson(context));
  return got.code ?? got.value;
};

describe.each(engines)("%s engine", (engine) => {
  const check = (_rule, source, context, expected) => {
    const program = cel(source, { engine });
    expect(program.engine).toBe(engine);
    expect(gives(program, context)).toBe(expected);
  };

  test.each([
    ["19-digit ids differ", "a == b", '{"a":1234567890123456789,"b":1234567890123456788}', "false"],
    ["whole numbers are exact past 64 bits", "a < b", '{"a":1e30,"b":1000000000000000000000000000001}', "true"],
    ["spelling does not matter", "a == b && [a] == [b] && a in [b]", '{"a":3.0,"b":30e-1}', "true"],
    ["a whole number with a point is exact", "a == 9007199254740993", '{"a":9007199254740993.0}', "true"],
    ["a whole number is exact against a double", "a > 9007199254740992.0", '{"a":9007199254740993}', "true"],
    [
      "a double literal has its written value",
      "a == 1e30 && a < 1.00000000000000000001e30",
      `{"a":1${"0".repeat(30)}}`,
      "true",
    ],
    ["in a list too", "a in [-0.10000000000000000001] && !(a in [-0.1])", '{"a":-0.10000000000000000001}', "true"],
    ["and in a map", "a == {'k': 0.10000000000000000001}", '{"a":{"k":0.10000000000000000001}}', "true"],
    ["a computed double has its shortest text", "a == 0.1 + 0.2", '{"a":0.30000000000000004}', "true"],
    ["every number is below infinity", "a < 1.0 / 0.0 && -1.0 / 0.0 < a", '{"a":1e400}', "true"],
    ["NaN equals nothing", "a != 0.0 / 0.0 && !(a <= 0.0 / 0.0)", '{"a":1}', "true"],
    ["a huge exponent is never expanded", "a > b", '{"a":2e999999999,"b":1e999999999}', "true"],
    ["spelling does not choose a type", "xs.map(x, x / 2)", '{"xs":[7,7.0,7e0]}', "[3.5,3.5,3.5]"],
    ["a ratio keeps its fraction", "passed / total >= 0.5", '{"passed":7,"total":10}', "true"],
    ["a product is exact", "price * qty == 0.3", '{"price":0.1,"qty":3}', "true"],
    ["an exact number meets a double", "mag * 2.0", '{"mag":2}', "4"],
    ["an int meets a double", "size(a) * 0.1", '{"a":"abc"}', "0.3"],
    [
      "an exact number does not overflow",
      "[a + 1, -b]",
      '{"a":9223372036854775807,"b":-1e20}',
      "[9223372036854775808,100000000000000000000]",
    ],
    ["an int does", "int(a) + 1", '{"a":9223372036854775807}', "limit_exceeded"],
    ["ints are exact past 2^53", "int(a) * 3 + 1", '{"a":9007199254740991}', "27021597764222974"],
    [
      "int() drops a fraction",
      "xs.map(x, int(x))",
      '{"xs":[-7.9,1e-400,12e1,9223372036854775807.9]}',
      "[-7,0,120,9223372036854775807]",
    ],
    ["int() has a range", "int(a)", '{"a":9223372036854775808}', "limit_exceeded"],
    ["double() rounds", "double(a * 3) + 0.0", '{"a":0.10000000000000000001}', "0.3"],
    [
      "string() is plain decimal",
      "xs.map(x, string(x))",
      '{"xs":[1.50,-0.0,1e21,1e-7]}',
      '["1.5","0","1000000000000000000000","0.0000001"]',
    ],
    ["an exact number has no negative zero", "1.0 / double(a) > 0.0", '{"a":-0.0}', "true"],
    ["a divisor is not zero", "1 % a", '{"a":0}', "division_by_zero"],
    ["which || can absorb", "1 / a > 1 || a % 0.5 == 0 || true", '{"a":0}', "true"],
    ["infinity has no decimal value", "a * (1.0 / 0.0)", '{"a":1}', "type_mismatch"],
    ["a moved number keeps its spelling", "[a, {'k': a}]", '{"a":1.50}', '[1.50,{"k":1.50}]'],
    [
      "a double prints as in JavaScript",
      "[double(a) + 0.2, 1e21, -0.0, 2.0]",
      '{"a":0.1}',
      "[0.30000000000000004,1e+21,0,2]",
    ],
    ["infinity is not JSON", "[double(a) / 0.0]", '{"a":1.5}', "type_mismatch"],
    ["a whole number indexes", "xs[i]", '{"xs":[5,6],"i":1.0}', "6"],
    ["a fraction does not", "xs[i]", '{"xs":[5,6],"i":0.5}', "type_mismatch"],
    ["an index is never negative", "xs[i]", '{"xs":[5,6],"i":-1}', "missing_key"],
  ])("numbers: %s", check);

  test.each([
    ["different kinds are unequal", "[a == 1, a != null, a in [1]]", '{"a":"1"}', "[false,true,false]"],
    ["different kinds have no order", "a < 1", '{"a":"1"}', "type_mismatch"],
    ["strings order by code point", "a < b", '{"a":"\uffff","b":"😀"}', "true"],
    ["size counts code points", "size(a)", '{"a":"é😀"}', "2"],
    ["a long part is found", "a.contains(b)", `{"a":"${"ab".repeat(99)}c","b":"${"ab".repeat(50)}c"}`, "true"],
    ["a pattern is linear", "a.matches('^(a+)+$')", `{"a":"${"a".repeat(5000)}!"}`, "false"],
    ["half a pair is not a prefix", "'😀'.startsWith(a) || '😀'.contains(a)", '{"a":"\\ud83d"}', "false"],
    ["a null field is present", "[has(a.b), has(a.c), 'b' in a]", '{"a":{"b":null}}', "[true,false,true]"],
    ["has() needs its parent", "has(a.b.c)", '{"a":{}}', "missing_key"],
    ["has() is false on what is no map", "xs.exists(x, has(x.b))", '{"xs":[1,null,"b",["b"]]}', "false"],
    ["inherited names are absent", "has(a.constructor) || 'length' in a", '{"a":{}}', "false"],
    ["__proto__ is a plain key", "{'__proto__': a.__proto__}", '{"a":{"__proto__":1}}', '{"__proto__":1}'],
    ["a list has no fields", "a.length", '{"a":[]}', "missing_key"],
    ["a macro takes keys in order", "a.map(k, k)", '{"a":{"b":1,"10":1,"9":1}}', '["10","9","b"]'],
    ["map may filter first", "a.map(x, x > 1, x * 2)", '{"a":[1,2,3]}', "[4,6]"],
    ["an inner variable hides an outer", "a.map(a, a.map(a, a + 1))", '{"a":[[1],[2]]}', "[[2],[3]]"],
    ["a type's name reads data", "type == 'push' && size(list) == 0", '{"type":"push","list":[]}', "true"],
    ["also beside a variable", "allowed.exists(a, a == type)", '{"type":"x","allowed":["x"]}', "true"],
    ["has() tests a root", "[has(email), has(`@id`), has(type)]", '{"email":null,"@id":1}', "[true,true,false]"],
  ])("data: %s", check);

  test.each([
    ["|| absorbs on either side", "[gone || true, true || gone]", "{}", "[true,true]"],
    ["&& absorbs a non-bool", "a && false", '{"a":1}', "false"],
    ["the left error wins", "1 / a == 1 || gone", '{"a":0}', "division_by_zero"],
    ["exists absorbs", "a.exists(x, x.ok)", '{"a":[{},{"ok":true}]}', "true"],
    ["filter does not", "a.filter(x, x.ok)", '{"a":[{},{"ok":true}]}', "missing_key"],
    ["a branch not taken is not run", "a ? 1 : gone", '{"a":true}', "1"],
    ["previous is a key like any other", "previous == null", '{"previous":null}', "true"],
    ["and so is best", "best.score > 0.1", '{"best":{}}', "missing_key"],
  ])("errors: %s", check);

  const text = `"${"é😀".repeat(15)}"`;
  test.each([
    ["a read, a field and an operator", "a.b == 1", '{"a":{"b":1}}', 3],
    ["a short-circuit skips the rest", "a || b.c.d", '{"a":true}', 2],
    ["each turn again", "a.all(x, x > 0)", '{"a":[1,2,3]}', 11],
    ["in, whatever matches", "1 in a", '{"a":[1,2,3,4]}', 6],
    ["joining strings", "a + a", `{"a":${text}}`, 9],
    ["comparing stops at the shorter", "a == '0123456789'", `{"a":${text}}`, 3],
  ])("cost: %s", (_rule, source, context, cost) => {
    expect(() => cel(source, { engine, limits: { cost } }).evaluateJson(context)).not.toThrow();
    const over = cel(source, { engine, limits: { cost: cost - 1 } });
    expect(failureOf(() => over.evaluateJson(context)).message).toMatch(/limits\.cost/);
  });

  const doubled = (seed, twice) => `[${seed}]${`.map(x, ${twice})`.repeat(40)}`;
  test.each([
    ["a string that doubles", doubled("'ab'", "x + x"), { outputLength: 10_000 }, "outputLength"],
    ["a list that doubles", doubled("[1]", "x + x"), { outputLength: 10_000 }, "outputLength"],
    ["a list that holds one value twice", doubled("1", "[x, x]"), { outputLength: 10_000 }, "outputLength"],
    ["comparing such lists", `${doubled("1", "[x, x]")}.all(x, x == x)`, { steps: 10_000 }, "steps"],
    ["a limit, which nothing absorbs", "[1, 2, 3].all(x, x > 0) || true", { cost: 5 }, "cost"],
  ])("limits: %s", (_rule, source, limits, name) => {
    const error = failureOf(() => cel(source, { engine, limits }).evaluateJson("{}"));
    expect(error).toMatchObject({ code: "limit_exceeded", message: expect.stringContaining(`limits.${name}`) });
  });

  test.each([
    ["a missing key", "user.nmae == 'x'", "nmae", /user has no key "nmae".*did you mean "name"/s],
    ["a key of a literal map", "{'name': 1}.nmae", "nmae", /did you mean "name"/],
    ["a computed key", "user[user.name]", "user.name", /user has no such key/],
    ["a wrong operand", "(user.name) * user.age", "*", /takes two numbers, but got string and number/],
    ["a wrong index", "[1][user.name]", "user.name", /takes a list and an int.*but got list and string/],
    ["a null operand", "user.boss > 1", ">", /rule null out/],
    ["a key with a hyphen that is compared with text", "user.first-name == 'x'", "==", /user\['first-name'\]/],
    ["a key with a hyphen", "user.first-name == 1", "first", /`-` subtracts.*user\['first-name'\]/],
    ["a root with a hyphen", "user-id == 1", "id", /write `user-id`/],
    ["a length", "user.name.length > 1", "length", /size\(user\.name\)/],
    ["a missing step in has()", "has(user.team.name)", "team", /tests only the last field/],
    ["a key that may be missing", "user.team == 1", "team", /has\(user\.team\)/],
    ["a string against a number", "user.name > 1", ">", /double\(x\)/],
    ["a string against a time", "user.name > timestamp(0) + duration('1h')", ">", /timestamp\(x\)/],
    ["a string that is no number", "int(user.name)", "int", /cannot read this string/],
  ])("messages: %s", (_rule, source, token, words) => {
    const error = failureOf(() =>
      cel(source, { engine }).evaluateJson('{"user":{"name":"s3cret","age":3,"boss":null}}'),
    );
    expect(underlined(source, error.diagnostics[0])).toBe(token);
    expect(error.message).toMatch(words);
    expect(error.message).not.toContain("s3cret");
  });
});

describe("uint, bytes, types and the calendar run in TypeScript, whatever the setting", () => {
  test.each([
    ["summer time counts", "a.map(t, timestamp(t).getHours('Europe/Paris'))", '{"a":[0,1720000000]}', "[1,11]"],
    ["a zone must exist", "timestamp(0).getHours(a)", '{"a":"Mars/Olympus"}', "type_mismatch"],
    ["an abbreviation is no zone", "timestamp(0).getHours(a)", '{"a":"BST"}', "type_mismatch"],
    ["unless IANA has it", "timestamp(0).getHours(a)", '{"a":"CET"}', "1"],
    ["type() takes a key before a type", "[type(list) == string, type(map) == type]", '{"list":"a"}', "[true,true]"],
    ["a name after type() in is a type", "type(a) in [list, map]", '{"a":[],"list":1,"map":2}', "true"],
    ["early years are kept", "timestamp('0004-03-01T00:00:00Z').getDayOfYear()", "{}", "60"],
    ["time types have names", "type(duration('1s')) == google.protobuf.Duration", "{}", "true"],
    ["a uint takes all 64 bits", "uint(a) - 1u", '{"a":18446744073709551615}', "18446744073709551614"],
    ["bytes are not JSON", "[b'a']", "{}", "type_mismatch"],
  ])("%s", (_rule, source, context, expected) => {
    const program = cel(source, { engine: "wasm" });
    expect(program.engine).toBe("ts");
    expect(gives(program, context)).toBe(expected);
  });
});

describe("JS values", () => {
  const cycle = [];
  cycle.push(cycle);

  test("a number, a bigint and a Decimal compare by value", () => {
    const context = { a: 2 ** 70, b: 1180591620717411300000n, c: Decimal.from("1180591620717411300000") };
    expect(cel("a == b && b == c").evaluate(context)).toBe(true);
  });

  test("an inherited key is absent", () => {
    const context = { a: Object.assign(Object.create({ admin: true }), { name: "x" }) };
    expect(failureOf(() => cel("a.admin == true").evaluate(context)).code).toBe("missing_key");
  });

  test("a key that holds undefined is absent", () => {
    expect(cel("!has(a.b) && size(a) == 0 && a == {}").evaluate({ a: { b: undefined } })).toBe(true);
  });

  test.each([
    ["NaN, even where errors are absorbed", "a > 1 || true", Number.NaN],
    ["NaN inside a compared list", "a == [1]", [Number.NaN]],
    ["a function as an element", "a.all(x, true)", [() => 1]],
    ["a Date", "a == a", new Date(0)],
    ["a cycle that is compared", "a == a", cycle],
    ["a cycle that is returned", "[a]", cycle],
  ])("%s is invalid_context", (_rule, source, a) => {
    expect(failureOf(() => cel(source).evaluate({ a })).code).toBe("invalid_context");
  });
});
