import { describe, expect, test } from "vitest";
import { portableTokenizer } from "../../bindings/tokenizer.ts";
import { checkCel } from "../../src/languages/cel/check.ts";
import { staticCost } from "../../src/languages/cel/cost.ts";
import { parseCel } from "../../src/languages/cel/parse.ts";
import { typePlace } from "../../src/languages/type-place.ts";
import { Budget } from "../../src/source/budget.ts";
import { DEFAULT_LIMITS } from "../../src/source/limits.ts";
import { BOOLEAN, OPEN, objectOf, orNull, STRING } from "../../src/types/type.ts";
import { engines, failureOf } from "../support/cases.ts";
import { cel, underlined } from "../support/cel.ts";

const object = (properties) => ({ type: "object", properties });
const schema = object({
  count: { type: "integer" },
  ratio: { type: "number" },
  score: { type: ["number", "null"] },
  name: { type: "string" },
  state: { type: "string", enum: ["open", "closed"] },
  states: { type: "array", items: { type: "string", enum: ["open", "closed"] } },
  items: { type: "array", items: object({ price: { type: "number" }, qty: { type: "integer" } }) },
  prices: { type: "object", additionalProperties: { type: "number" } },
  user: object({ email: { type: "string" }, plan: { type: "string", default: "free" } }),
  extra: { type: "object", additionalProperties: true },
});
const parse = (source) => parseCel(source, { tokenizer: portableTokenizer, limits: DEFAULT_LIMITS }).tree;

test.each([
  ["numbers of any kind compare", "count == ratio && count < 1.5 && ratio in [1, 2u]", "boolean"],
  ["anything compares with null", "name != null && null == items", "boolean"],
  ["a nullable number may be ordered after a test", "score != null && score >= 0.9", "boolean"],
  ["anything goes under an open object", "extra.a.b[0] + 1", "number"],
  ["an int meets a number", "count * ratio + 2", "number"],
  ["a count may be halved", "size(items) / 2", "integer"],
  ["int() says that a fraction may go", "int(count) / count", "integer"],
  ["an index gives the element", "items[0].price * 2.0", "number"],
  ["a computed key gives the value", "prices[name]", "number"],
  ["a macro's variable hides a root", "items.map(name, name.qty)", "array"],
  ["a macro over a map gives keys", "prices.map(k, k + '!')[0]", "string"],
  ["either side of a choice may declare a field", "(count > 0 ? user : items[0]).qty > 1", "boolean"],
  ["an open side of a choice allows any field", "(count > 0 ? user : extra).other == 1", "boolean"],
  ["dyn turns checks off", "dyn(name) == 1", "boolean"],
])("%s", (_rule, source, type) => {
  expect(cel(source, { schema })).toMatchObject({ type: { type }, warnings: [] });
});

test.each([
  ["a misspelt root", "cuont > 1", "unknown_reference", "cuont", /did you mean "count"/],
  ["a misspelt field", "user.emial + 1 == 2", "unresolvable_path", "emial", /did you mean "email"/],
  ["a misspelt key", "user['emial']", "unresolvable_path", "'emial'", /did you mean "email"/],
  ["a path in has()", "has(user.emial)", "unresolvable_path", "emial", /no field/],
  ["a field of a list", "items.price", "unresolvable_path", "price", /every element with a macro/],
  ["a field of a variable", "items.all(x, x.cost > 1)", "unresolvable_path", "cost", /price, qty/],
  ["a field after filter", "items.filter(x, true)[0].cost", "unresolvable_path", "cost", /price, qty/],
  ["a field in joined lists", "(items + items).all(x, x.cost > 1)", "unresolvable_path", "cost", /price, qty/],
  ["a field after a choice", "(count > 0 ? items : []).all(x, x.qyt > 1)", "unresolvable_path", "qyt", /"qty"/],
  ["a quotient of declared ints", "count / 10 >= 0.5", "type_mismatch", "/", /a \* 1\.0 \/ b.*int\(a\) \/ b/],
  ["a quotient of their sums", "items.map(x, (x.qty + 1) / 2)", "type_mismatch", "/", /drops the fraction/],
  ["a quotient of counts", "size(items) / size(states)", "type_mismatch", "/", /drops the fraction/],
  ["a halved count that meets a fraction", "size(items) / 2 + 1 > 0.5", "type_mismatch", "/", /drops the fraction/],
  ["a constant int plus a double", "2 + 0.5 > ratio", "type_mismatch", "+", /2\.0/],
  ["a key with hyphens", "user.e-mail-address == 'x'", "unresolvable_path", "e", /user\['e-mail-address'\]/],
  ["a length", "items.length > 1", "unresolvable_path", "length", /size\(items\)/],
  ["a misspelt root in has()", "has(nmae)", "unknown_reference", "nmae", /"name"/],
  ["a constant duration in days", "duration('7d')", "type_mismatch", "'7d'", /'24h'/],
  ["a constant date", "timestamp('2024-01-31')", "type_mismatch", "'2024-01-31'", /time of day/],
  ["constant milliseconds", "timestamp(1700000000000)", "limit_exceeded", "1700000000000", /seconds/],
  ["a constant zone", "timestamp(0).getHours('Europe/Pariss')", "type_mismatch", "'Europe/Pariss'", /IANA/],
  ["a constant that is no int", "int('1' + 'x')", "type_mismatch", "'1' + 'x'", /cannot read/],
  ["a constant that is no bool", "bool('yes')", "type_mismatch", "'yes'", /cannot read/],
  ["a constant that is no uint", "uint(-1)", "limit_exceeded", "-1", /range/],
  ["an open bracket in a pattern", "name.matches('[')", "invalid_syntax", "'['", /escape a character/],
  ["a lookahead", "name.matches('a(?=b)')", "invalid_syntax", "'a(?=b)'", /no lookaround/],
  ["a string against a number", "name == 1", "type_mismatch", "==", /got string and int/],
  ["a number in a list of strings", "count in states", "type_mismatch", "in", /got int and list/],
  ["in on a string", "'a' in name", "type_mismatch", "in", /text\.contains/],
  ["contains on a list", "states.contains('open')", "type_mismatch", "contains", /value in list/],
  ["a string under &&", "(name) && true", "type_mismatch", "(name)", /takes two bools, but got string/],
  ["a macro over a string", "name.all(x, x.y)", "type_mismatch", "name", /takes a list or a map/],
  ["a test that is no bool", "items.exists(x, x.qty)", "type_mismatch", "x.qty", /got int/],
  ["a double as an index", "items[1.0].qty", "type_mismatch", "1.0", /int\(x\)/],
  ["a field of a computed string", "(name + 'a').b", "type_mismatch", "b", /only a map has fields/],
])("%s is refused, once", (_rule, source, code, token, words) => {
  const error = failureOf(() => cel(source, { schema }));
  expect(error.diagnostics.map((found) => [found.code, underlined(source, found)])).toEqual([[code, token]]);
  expect(error.message).toMatch(words);
});

test.each([["state == 'opne'"], ["'opne' != state"], ["state in ['closed', 'opne']"], ["'opne' in states"]])(
  "%s draws enum_mismatch",
  (source) => {
    const { warnings } = cel(source, { schema });
    expect(warnings.map((found) => [found.code, underlined(source, found)])).toEqual([["enum_mismatch", "'opne'"]]);
    expect(warnings[0].help).toContain('did you mean "open"');
  },
);

test("without a schema, only what no data could save is refused", () => {
  expect(cel("a.b[c] + d == e ? 1 : 'x'").warnings).toEqual([]);
  expect(failureOf(() => cel("1 + 0.5"))).toMatchObject({ phase: "compile", code: "type_mismatch" });
});

describe.each(engines)("with a schema on the %s engine", (engine) => {
  test.each([
    ["an integer is an int however it is spelt", "int(7) / count", '{"count":2.0}', "3"],
    ["a number is exact however it is spelt", "ratio / 2.0", '{"ratio":3}', "1.5"],
    ["so is an element's field", "items.map(x, x.price / 2.0)", '{"items":[{"price":1}]}', "[0.5]"],
    ["so is one that passed through a list", "[ratio].map(r, r / 2.0)", '{"ratio":1}', "[0.5]"],
    ["so is a branch", "(true ? ratio : count) / 2.0", '{"ratio":1,"count":1}', "0.5"],
    ["a comparison keeps every digit", "ratio == 9007199254740993", '{"ratio":9007199254740992}', "false"],
    ["a default is filled", "has(user.plan) ? user.plan : ''", '{"user":{}}', '"free"'],
  ])("%s", (_rule, source, context, result) => {
    const program = cel(source, { schema, engine });
    expect([program.engine, program.evaluateJson(context)]).toEqual([engine, result]);
  });

  test("nothing absorbs a value that breaks the schema", () => {
    const program = cel("count > 1 || true", { schema, engine });
    expect(failureOf(() => program.evaluateJson('{"count":"2"}')).code).toBe("invalid_context");
  });
});

test.each([
  ["a declared boolean passes", "ok", []],
  ["an unknown that is compared passes", "any.x == true", []],
  ["a bare unknown does not", "any.x", ["condition_not_bool"]],
  ["nor a nullable boolean", "maybe", ["condition_not_bool"]],
  ["nor a string", "name", ["condition_not_bool"]],
  ["nor a choice with an unknown", "ok ? ok : any", ["condition_not_bool"]],
  ["a bad path is not reported twice", "ok ? gone : true", ["unknown_reference"]],
])("where a bool is demanded, %s", (_rule, source, codes) => {
  const budget = new Budget(DEFAULT_LIMITS);
  const roots = objectOf(Object.entries({ ok: BOOLEAN, maybe: orNull(BOOLEAN), name: STRING, any: OPEN }));
  const { faults } = checkCel(parse(source), { scope: typePlace(roots, budget), budget, source, demandBool: true });
  expect(faults.map(({ code }) => code)).toEqual(codes);
});

describe("the estimated cost", () => {
  test.each([
    ["nothing is short-circuited", "true || a.b", 3],
    ["a literal list counts at its length", "[1, 2, 3].all(x, x > 0)", 11],
    ["any other list counts as one element", "a.all(x, x > 0)", 5],
    ["in counts each element", "a in [1, 2, 3]", 6],
  ])("%s", (_rule, source, cost) => expect(staticCost(parse(source))).toBe(cost));

  test("over the limit it is condition_too_costly", () => {
    const source = `${"[0,1,2,3,4,5,6,7,8,9].all(x, ".repeat(4)}x >= 0${")".repeat(4)}`;
    expect(failureOf(() => cel(source, { schema, limits: { cost: 10_000 } })).code).toBe("condition_too_costly");
  });
});
