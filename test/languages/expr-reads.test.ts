import { describe, expect, test } from "vitest";
import { compile, conform, Decimal, stringifyJson } from "../../src/index.ts";
import { failureOf } from "../support/cases.ts";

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
