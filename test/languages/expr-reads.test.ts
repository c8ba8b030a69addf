import { describe, expect, test } from "vitest";
import { compile, conform, Decimal, stringifyJson } from "../../src/index.ts";
import { engines, failureOf } from "../support/cases.ts";
import { underlined } from "../support/cel.ts";
import { boolean, integer, listOf, nullable, number, record, string } from "../types/support.ts";

function expectFault(source, run, code, token, help) {
  const { diagnostics } = failureOf(run);
  expect(diagnostics).toMatchObject([{ code, help: expect.stringContaining(help) }]);
  expect(underlined(source, diagnostics[0])).toBe(token);
}

describe.each(engines)("with no schema, on the %s engine, a failure leads to the cure", (engine) => {
  const json = '{"xs":[{"a b":1}],"s":"12","o":{"xs":[],"sha-256":1},"n":2,"content-type":"x"}';

  test.each([
    ["$: xs.length", "type_mismatch", "length", "write len(xs)"],
    ["$: o.xs.size > 0", "type_mismatch", "size", "write len(o.xs)"],
    ["$: s.length", "type_mismatch", "length", "write len(s)"],
    ['$: s["length"]', "type_mismatch", '"length"', "write len(s)"],
    ["$: xs.price ?? 0", "type_mismatch", "price", "`map(xs, x => x.price)`"],
    ['$: xs["a b"]', "type_mismatch", '"a b"', '`xs[0]["a b"]`'],
    ["$: map([xs], x => x.id)", "type_mismatch", "id", "`x[0].id`"],
    ["$: split(s, '').length", "type_mismatch", "length", "write len(split(s, ''))"],
    ["cd ${HOME}", "missing_key", "HOME", "`$${HOME}`"],
    ["in ${var.region}", "missing_key", "var", "`$${var.region}`"],
    ["$: o.secret-name", "missing_key", "name", '`["secret-name"]`'],
    ["${o.x-api-key}", "missing_key", "api", '`["x-api-key"]`'],
    ["$: o.sha-256", "type_mismatch", "-", '`["sha-256"]`'],
    ["$: content-type", "missing_key", "content", '`r["content-type"]`'],
    ["$: s > 5", "type_mismatch", ">", "`number(s)`"],
    ["$: s * n", "type_mismatch", "*", "`number(s)`"],
    ["${xs}", "type_mismatch", "xs", "`join("],
    ["$: sum(xs)", "type_mismatch", "sum", "`sum(xs, x => x.price)`"],
    ["$: sum(xs, x => x.price)", "type_mismatch", "x.price", "?? 0"],
    ["$: filter(o, x => true)", "type_mismatch", "o", "`values(o)`"],
    ["$: filter(xs, x => n)", "type_mismatch", "n", "no truthiness"],
    ["$: number(s + ' EUR')", "type_mismatch", "number", "`replace`"],
    ["$: matches(s, s + '(')", "type_mismatch", "matches", "`contains`"],
  ])("%s", (source, code, token, help) => {
    const program = compile(source, { engine });
    expectFault(source, () => program.evaluateJson(json), code, token, help);
    expectFault(source, () => program.evaluate(JSON.parse(json)), code, token, help);
  });

  test("a field of a list is null only where a schema declares a union with an object", () => {
    const schema = record({ to: { anyOf: [listOf(string), string, record({ length: integer })] } });
    const program = compile("$: to.length", { schema, engine });
    const results = ["[]", '"abc"', '{"length":3}'].map((to) => program.evaluateJson(`{"to":${to}}`));
    expect(results).toEqual(["null", "null", "3"]);
  });
});

describe("what can never work is refused when compiling", () => {
  const schema = record({ s: string, n: integer, b: boolean, xs: listOf(nullable(integer)), "content-type": string });

  test.each([
    ["$: xs[-1]", "unresolvable_path", "-1", "`xs[len(xs) - 1]`"],
    ["$: xs[-(2)]", "unresolvable_path", "-(2)", "`xs[len(xs) - 2]`"],
    ["$: matches(s, '[')", "invalid_syntax", "'['", "`contains`"],
    ["$: matches(s, 'a(?=b)')", "invalid_syntax", "'a(?=b)'", "lookaround"],
    ["$: replace(s, '', '-')", "type_mismatch", "''", "`join(split("],
    ["$: contains('a1', 1)", "type_mismatch", "contains", "`string(n)`"],
    ["$: avg(xs)", "invalid_syntax", "avg", "`sum(xs) / len(xs)`"],
    ["$: parseFloat(s)", "invalid_syntax", "parseFloat", "`number(s)`"],
    ["$: fliter(xs, x => true)", "invalid_syntax", "fliter", 'did you mean "filter"?'],
    ["$: s.toUpperCase()", "invalid_syntax", "toUpperCase", "`upper(s)`"],
    ["$: s.split(',')", "invalid_syntax", "split", "`split(s, separator)`"],
    ["$: slice(s)", "invalid_syntax", "slice", "`slice(x, from, to?)`"],
    ["$: min()", "invalid_syntax", "min", "`min(xs)` or `min(a, b, …)`"],
    ["$: max(xs, x => x)", "invalid_syntax", "x => x", "`max(xs)`"],
    ["$: any(xs, b)", "invalid_syntax", "b", "`x => x.id`"],
  ])("with or without a schema, %s", (source, code, token, help) => {
    for (const options of [{}, { schema }]) expectFault(source, () => compile(source, options), code, token, help);
  });

  test.each([
    ["$: s == false", "type_mismatch", "==", '`== "false"`'],
    ["$: n != s", "type_mismatch", "!=", "`number(s)`"],
    ["$: b == 1", "type_mismatch", "==", "one kind"],
    ["$: xs == 1", "type_mismatch", "==", "`contains(xs, x)`"],
    ["$: xs[0] == 'a'", "type_mismatch", "==", "`number(s)`"],
    ["$: s >= 5", "type_mismatch", ">=", "`number(s)`"],
    ["cd ${HOME}", "unknown_reference", "HOME", "`$${HOME}`"],
    ["$: content-type", "unknown_reference", "content-type", '`r["content-type"]`'],
    ["$: sum(xs)", "nullable_value", "xs", "`filter(xs, x => x != null)`"],
    ["$: contains(s, b ? s : null)", "nullable_value", "b ? s : null", '?? ""'],
    ["$: sortBy([s, n], x => x)", "type_mismatch", "sortBy", "alike"],
    ["$: slice(s, n / 2)", "type_mismatch", "n / 2", "`floor(n)`"],
  ])("with a schema, %s", (source, code, token, help) => {
    expectFault(source, () => compile(source, { schema }), code, token, help);
  });

  test.each(["$: s == null", "$: n == 1.5", "$: xs[-0]", "$: xs[n - 1]", "$: sum(filter(xs, x => x != null))"])(
    "but not %s",
    (source) => expect(compile(source, { schema }).warnings).toEqual([]),
  );
});

describe("a getter of a class is refused, and never taken for a missing key", () => {
  class User {
    name = "Ada";
    get id() {
      throw new Error("the getter ran");
    }
    save() {}
  }
  class Admin extends User {}
  const optionalId = { type: "object", properties: { u: { type: "object", properties: { id: { type: "integer" } } } } };

  test.each([
    ["$: u.id", {}],
    ["$: u[key] ?? 0", {}],
    ["$: map([u], x => x.id)", {}],
    ["$: u.id", { schema: optionalId }],
    ["{{ .u.id }}", { syntax: "template" }],
    ["has(u.id)", { syntax: "cel" }],
    ["u.id == 1 || true", { syntax: "cel" }],
  ])("%s", (source, options) => {
    const error = failureOf(() => compile(source, options).evaluate({ u: new Admin(), key: "id" }));
    expect(error.diagnostics).toMatchObject([
      { code: "invalid_context", message: expect.stringContaining("u.id is a getter of an instance of Admin") },
    ]);
  });

  test("its fields are read, and its methods are no data", () => {
    const source = "$: [u.name, u.save, u.__proto__, u.constructor]";
    expect(compile(source).evaluate({ u: new User() })).toEqual(["Ada", null, null, null]);
  });
});

describe("a Decimal that has lost its class is refused", () => {
  const price = Decimal.from("12345678901234567.89");
  const context = structuredClone({ price, order: { price }, prices: [price] });
  const refusal = { code: "invalid_context", message: expect.stringContaining("Decimal that has lost its class") };

  test.each([
    ["$: price", "expr"],
    ["$: price == 1", "expr"],
    ["$: order.price * 2", "expr"],
    ["$: order", "expr"],
    ["$: sum(prices)", "expr"],
    ["$: map(prices, p => p > 1)", "expr"],
    ["{{ .price }}", "template"],
    ["{{ json .order }}", "template"],
    ["price > 1", "cel"],
    ["1 in prices", "cel"],
  ])("by %s", (source, syntax) => {
    expect(failureOf(() => compile(source, { syntax }).evaluate(context)).diagnostics).toMatchObject([refusal]);
  });

  test("by a program that has inline caches", () => {
    const program = compile("$: price == 1");
    for (let call = 0; call < 1100; call++) program.evaluate({ price: 1 });
    expect(failureOf(() => program.evaluate(context)).diagnostics).toMatchObject([refusal]);
  });

  test("by stringifyJson and conform, and after spreading too", () => {
    expect(failureOf(() => stringifyJson({ ...price })).diagnostics).toMatchObject([refusal]);
    expect(failureOf(() => conform({ type: "object" }, context)).diagnostics).toMatchObject([refusal]);
  });

  test("JSON text cannot pass for one", () => {
    const json = '{"a":{"slotwise.Decimal":1}}';
    expect(compile("$: a", { engine: "ts" }).evaluateJson(json)).toBe('{"slotwise.Decimal":1}');
  });
});

describe.each(engines)("on the %s engine, a declared integer prints as one", (engine) => {
  const schema = record({
    id: integer,
    big: integer,
    huge: integer,
    maybe: { anyOf: [integer, { type: "null" }] },
    price: number,
    ids: listOf(integer),
    rows: listOf(record({ id: { ...integer, minimum: 1 }, price: number })),
  });
  const json = `{"id":12.0,"big":12345678901234567890.00,"huge":1e5000,"maybe":1.2e1,"price":12.0,"ids":[1.0,1e+21,-0.0],
    "rows":[{"id":7.0,"price":7.0}]}`;

  test.each([
    ["expr", "/${id}/${big}/${maybe ?? 0}/${price}/${huge}", "/12/12345678901234567890/12/12.0/1e5000"],
    ["expr", "${string(id)} ${ids[1] ?? 0} ${join(ids, ',')}", "12 1000000000000000000000 1,1000000000000000000000,0"],
    ["expr", "$: join(map(filter(rows, r => true), r => string(r.id) + ' ' + string(r.price)), '')", "7 7.0"],
    ["template", "{{ .id }} {{ range .rows }}{{ .id }}{{ end }} {{ json .rows }}", '12 7 [{"id":7,"price":7.0}]'],
    ["cel", "string(id) + string(rows[0].id)", "127"],
  ])("in %s %s", (syntax, source, text) => {
    const program = compile(source, { syntax, schema, engine });
    expect(program.engine).toBe(engine);
    expect(JSON.parse(program.evaluateJson(json))).toBe(text);
  });
});
