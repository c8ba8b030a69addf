import { describe, expect, test } from "vitest";
import { z } from "zod";
import { compile, load } from "../../src/index.ts";
import { engines, outcome } from "../support/cases.ts";
import { integer, listOf, nullable, number, record, string } from "./support.ts";

const syntaxOf = (source) => (source.startsWith("$") ? "expr" : source.includes("{{") ? "template" : "cel");
const card = record({ kind: { const: "card" }, fee: number });
const debit = record({ kind: { const: "debit" }, fee: integer });
const bank = record({ kind: { enum: ["bank"] }, iban: string, fee: string });
const pay = { oneOf: [card, debit, bank] };

describe.each(engines)("on the %s engine", (engine) => {
  function run(source, schema, context) {
    const found = outcome(() => {
      const program = compile(source, { syntax: syntaxOf(source), schema, engine });
      expect(program.engine).toBe(engine);
      return JSON.parse(program.evaluateJson(JSON.stringify(context)));
    });
    return found.code ? `${found.phase} ${found.code}` : found.value;
  }

  describe.each([
    ["an object with no properties", { type: "object" }],
    ["additionalProperties: true", record({ id: string }, { additionalProperties: true })],
    ["additionalProperties: {}", record({ id: string }, { additionalProperties: {} })],
    ["an unknown value", {}],
    ["a union with an open member", { anyOf: [record({ id: string }), { type: "object" }] }],
    ["an open object or null", nullable({ type: "object" })],
  ])("below %s, a path gives what it gives with no schema", (_what, meta) => {
    const context = { meta: { id: "a", n: 3, s: "x", xs: [{ k: 1 }, { k: 2 }] } };
    test.each([
      ["$: meta.n * 2 + 1", 7],
      ["$: (meta.n + 1) % 3", 1],
      ["$: meta.xs[meta.n - 2].k", 2],
      ["$: meta.s + meta.s", "xx"],
      ["${meta.s}!", "x!"],
      ["$: sum(map(meta.xs, x => x.k))", 3],
      ["$: meta.nope.deeper ?? 0", 0],
      ["$: meta.s * 2", "evaluate type_mismatch"],
      ["$: meta.xs.k", "evaluate type_mismatch"],
      ["meta.xs.exists(x, x.k == 2) && meta.n > 2", true],
      ["meta.nope", "evaluate missing_key"],
      ["{{ range .meta.xs }}{{ .k }}{{ end }}", "12"],
    ])("%s", (source, result) => {
      expect([run(source, record({ meta }), context), run(source, undefined, context)]).toEqual([result, result]);
    });
  });

  test("so does a root of an open context, while a declared one may be absent", () => {
    const schema = record({ "note?": string }, { additionalProperties: true });
    expect(["$: n + 1", "$: nope", "$: note"].map((source) => run(source, schema, { n: 1 }))).toEqual([
      2,
      "evaluate missing_key",
      null,
    ]);
  });

  test.each([
    ["an object that lists its keys", record({ id: string })],
    ["a closed object with none", { type: "object", additionalProperties: false }],
  ])("%s is not open", (_what, meta) => {
    for (const source of ["$: meta.n", "meta.n", "{{ .meta.n }}"])
      expect(run(source, record({ meta }), {})).toBe("compile unresolvable_path");
  });

  const paid = { kind: "card", fee: 1.5 };
  test.each([
    ['$: pay.kind == "card" ? pay.fee * 2 : 0', 3],
    ['$: "card" != pay.kind ? 0 : pay.fee * 2', 3],
    ['$: pay.kind == "bank" ? pay.iban + pay.fee : pay.fee * 2', 3],
    ['$: pay.kind == "card" || pay.kind == "debit" ? pay.fee * 2 : 0', 3],
    ['$: pay.kind != "card" && pay.kind != "debit" ? pay.iban + "" : "none"', "none"],
    ['$: !(pay.kind == "bank") && pay.fee > 1', true],
    ['$: maybe.kind == "card" ? maybe.fee * 2 : 0', 0],
    ['$: map(all, p => p.kind == "card" ? p.fee * 2 : 0)', [3, 0]],
    ['$: sum(map(filter(all, p => p.kind == "card"), p => p.fee))', 1.5],
    ["$: pay.fee * 2", "compile type_mismatch"],
    ['$: pay.kind == "card" ? 0 : pay.fee * 2', "compile type_mismatch"],
    ['$: pay.kind == "card" ? pay.iban : ""', "compile unresolvable_path"],
    ['$: maybe.kind != "bank" ? maybe.fee * 2 : 0', "compile nullable_value"],
    ["pay.kind == 'card' ? pay.fee * 2 : 0.0", 3],
    ["pay.kind == 'card' && pay.iban == ''", "compile unresolvable_path"],
    ["pay.kind in ['card', 'debit'] && pay.fee.startsWith('1')", "compile type_mismatch"],
    ["pay.kind != 'bank' || pay.fee * 2 > 1", "compile type_mismatch"],
    ["all.filter(p, p.kind == 'card').map(p, p.iban)", "compile unresolvable_path"],
    ["all.exists(p, p.kind == 'bank' && p.iban == 'x')", true],
    ['{{ if eq .pay.kind "card" }}{{ .pay.fee }}{{ end }}', "1.5"],
    ['{{ if eq .pay.kind "card" }}{{ .pay.iban }}{{ end }}', "compile unresolvable_path"],
  ])("a test of a tag selects the members of a union: %s", (source, result) => {
    const schema = record({ pay, maybe: nullable(pay), all: listOf(pay) });
    expect(run(source, schema, { pay: paid, maybe: null, all: [paid, { kind: "bank", iban: "x", fee: "" }] })).toEqual(
      result,
    );
  });

  test.each([
    ['$: kind == "card" ? fee * 2 : 0', 3],
    ["kind == 'card' && iban == ''", "compile unknown_reference"],
  ])("and of the context itself: %s", (source, result) => expect(run(source, pay, paid)).toBe(result));

  const zod = z.object({
    at: z.tuple([z.number(), z.string()]),
    stock: z.record(z.enum(["s", "m"]), z.int()),
    some: z.partialRecord(z.enum(["a"]), z.int()),
  });
  const stocked = { at: [1, "x"], stock: { s: 1, m: 2 }, some: {} };
  test.each([
    ["$: [at[0] + 1, at[1] + '!']", stocked, [2, "x!"]],
    ["$: at[1] + '!'", { at: [1] }, "evaluate invalid_context"],
    ["$: at[1] + 1", stocked, "compile type_mismatch"],
    ["at[1] + '!'", stocked, "x!"],
    ["at[0] + '!'", stocked, "compile type_mismatch"],
    ["$: stock.s + stock.m", stocked, 3],
    ["$: stock.s", { stock: { m: 2 } }, "evaluate invalid_context"],
    ["$: stock[at[1]] ?? 0", stocked, 0],
    ["$: stock.xl", stocked, "compile unresolvable_path"],
    ["stock.xl", stocked, "compile unresolvable_path"],
    ["$: some.a + 1", stocked, "compile nullable_value"],
  ])("a tuple's elements and an enum's keys have their types: %s", (source, context, result) => {
    expect(run(source, zod, context)).toEqual(result);
  });
});

test("the type of a result follows a selection", () => {
  const typeOf = (source) => compile(source, { syntax: syntaxOf(source), schema: record({ pay }) }).type;
  expect(["$: pay.kind == 'bank' ? pay.fee : ''", "pay.kind == 'bank' ? pay.fee : ''"].map(typeOf)).toEqual([
    string,
    string,
  ]);
});

test.each([
  ["$: input.meta.n", "unresolvable_path"],
  ["$: input.any + 1", "type_mismatch"],
  ["$: input.pay.kind == 'bank' ? input.pay.iban + '' : ''", "nullable_value"],
])("a process keeps genroc's rules: %s", (output, code) => {
  const tagged = (kind, extra) => record({ kind: { enum: [kind] }, ...extra });
  const input = record({
    meta: { type: "object" },
    any: {},
    pay: { oneOf: [tagged("card", {}), tagged("bank", { iban: string })] },
  });
  const text = `name: p\ninput_schema: ${JSON.stringify(input)}\ntasks: [{ id: a, switch: end }]\noutput: ${JSON.stringify(output)}\n`;
  expect(load({ text }).diagnostics.map((found) => found.code)).toEqual([code]);
});

describe("following the help works", () => {
  test("for money as a string that may be null", () => {
    const schema = z.object({ off: z.string().nullish() });
    expect(() => compile("$: number(off)", { schema })).toThrow("`(off ?? 0)`");
    expect(compile("$: number(off ?? 0)", { schema }).evaluate({ off: null })).toBe(0);
  });

  test.each(["9007199254740993", "-9007199254740993"])("for the id %s under zod's int()", (id) => {
    const read = (type, text) => compile("$: id", { schema: z.object({ id: type }) }).evaluateJson(`{"id":${text}}`);
    expect(() => read(z.int(), id)).toThrow("write z.number().multipleOf(1)");
    expect(read(z.number().multipleOf(1), id)).toBe(id);
    expect(() => read(z.number().multipleOf(1), `${id}.5`)).toThrow("multipleOf");
  });
});

describe("a tag that is tested against literals", () => {
  const schema = record({ pay });
  const compiled = (source, engine = "wasm") => compile(source, { syntax: syntaxOf(source), schema, engine });

  test.each([
    ['$: pay.kind == "crad"', "'card'"],
    ['$: contains(["debit", "crad"], pay.kind)', "'card'"],
    ['pay.kind != "crad"', "'card'"],
    ['{{ eq .pay.kind "debit" "crad" }}', '"card"'],
    ['{{ ne "crad" .pay.kind }}', '"card"'],
  ])("draws a warning for a misspelt one: %s", (source, text) => {
    expect(compiled(source).warnings).toMatchObject([{ code: "enum_mismatch", fix: { text } }]);
    expect(compiled(source.replace("crad", "card")).warnings).toEqual([]);
  });

  test.each(engines)("selects members through contains, on the %s engine", (engine) => {
    const program = compiled('$: contains(["card", "debit"], pay.kind) ? pay.fee * 2 : len(pay.iban)', engine);
    expect(program.engine).toBe(engine);
    expect(program.evaluateJson('{"pay":{"kind":"debit","fee":4}}')).toBe("8");
    expect(program.evaluateJson('{"pay":{"kind":"bank","fee":"x","iban":"abc"}}')).toBe("3");
  });
});

test.each(["null", "true", "false"])("%s cannot be the root, since no source could read it", (root) => {
  expect(() => compile("$: 1", { root })).toThrow(/read as a literal/);
});
