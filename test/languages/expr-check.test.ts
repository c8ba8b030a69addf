import { describe, expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { summary } from "../../src/types/summary.ts";
import { memberNames } from "../../src/types/type.ts";
import { failureOf, outcome, readCases } from "../support/cases.ts";
import { underlined } from "../support/cel.ts";
import { boolean, integer, listOf, mapOf, number, record, string, typeOf } from "../types/support.ts";

const typeCases = [...readCases("expr-types"), ...readCases("expr-functions").filter((row) => !row.context)];

test.each(typeCases)("$name", ({ source, schema, types, code }) => {
  const got = outcome(() => memberNames(typeOf(compile(source, { schema }).type)));
  expect(got).toMatchObject(types ? { value: types } : { phase: "compile", code });
});

const schema = record({
  order: record({ total: number, "note?": string }),
  "qty?": integer,
  "tags?": listOf(string),
  rates: mapOf(number),
  flag: boolean,
  raw: {},
  pair: { type: "array", prefixItems: [string, integer], items: false },
});

describe("a refusal underlines its cause and gives a way out", () => {
  test.each([
    ["$: ordr.total", "unknown_reference", "ordr", 'did you mean "order"?'],
    ["$: order.totl", "unresolvable_path", "totl", 'did you mean "total"?'],
    ["$: tags.length", "unresolvable_path", "length", "len(tags)"],
    ["$: order[order.note ?? '']", "unresolvable_path", "order.note ?? ''", "a map"],
    ["$: qty + 1", "nullable_value", "qty", "`(qty ?? 0)`"],
    ["a ${order.note}", "nullable_value", "order.note", '`(order.note ?? "")`'],
    ["$: map(tags, t => t)", "nullable_value", "tags", "`(tags ?? [])`"],
    ["$: rates[order.note]", "nullable_value", "order.note", "!= null"],
    ["$: qty + 'a'", "type_mismatch", "+", "interpolate"],
    ["$: order.total ? 1 : 2", "type_mismatch", "order.total", "no truthiness"],
    ["$: round(order.total, 1.5)", "type_mismatch", "1.5", "`floor(n)`"],
  ])("%s", (source, code, token, help) => {
    const { diagnostics } = failureOf(() => compile(source, { schema }));
    expect(diagnostics).toMatchObject([{ code, help: expect.stringContaining(help) }]);
    expect(underlined(source, diagnostics[0])).toBe(token);
  });

  test("once for each fault, and never for what follows from one", () => {
    const source = "$: [map(nope.a[0], x => x.y + 1)[0].z % 2 > 1 && flag, qty * 2]";
    const { diagnostics } = failureOf(() => compile(source, { schema }));
    expect(diagnostics.map((diagnostic) => underlined(source, diagnostic))).toEqual(["nope", "qty"]);
  });
});

describe("the type of a result", () => {
  test.each([
    ["a tuple's element", "$: pair[1]", "integer|null"],
    ["money", "$: [round(order.total, 2), fixed(1, 2)]", "array<number|string>"],
    ["unknown narrowed by a literal", "$: raw == -1 ? raw * 2 : 0", "integer"],
    ["a narrowed lambda parameter", "$: map([qty], q => q != null ? q + 1 : 0)", "array<integer>"],
    [
      "a fact about an outer parameter",
      "$: map([qty], q => q == null ? [] : map([1], k => k + q))",
      "array<array<integer>>",
    ],
  ])("%s", (_rule, source, words) => expect(summary(typeOf(compile(source, { schema }).type))).toBe(words));

  test.each([
    ["$: a", {}],
    ["$: a + b", {}],
    ["$: a * b", number],
    ["$: a < b", boolean],
    ["a ${b}", string],
    ["$: {k: a}", record({ k: {} })],
  ])("without a schema, of %s", (source, type) => expect(compile(source).type).toEqual(type));
});
