import { describe, expect, test } from "vitest";
import { compile, conform, load } from "../../src/index.ts";
import { engines, failureOf } from "../support/cases.ts";
import { integer, listOf, nullable, number, record, string } from "./support.ts";

const closed = (fields) => record(fields, { additionalProperties: false });
const withDefault = (value) => ({ default: value });
const card = closed({ kind: { const: "card" }, fee: number, "brand?": { enum: ["visa", "amex"] }, ref: string });
const bank = closed({ kind: { const: "bank" }, iban: string, "fee?": { ...integer, default: 1 }, ref: string });
const pay = { oneOf: [card, bank] };
const overlapping = { anyOf: [record({ id: string }), record({ id: string, "discount?": number })] };
const currency = record({ currency: { ...string, default: "EUR" } });
const voucher = record({ voucher: string });

describe.each(engines)("on the %s engine", (engine) => {
  /** The result for a record that goes by `p`, or the message of its failure. */
  function run(source, schema, value) {
    const syntax = source.startsWith("$") ? "expr" : source.includes("{{") ? "template" : "cel";
    const program = compile(source, { syntax, schema, root: "p", engine });
    expect(program.engine).toBe(engine);
    try {
      return JSON.parse(program.evaluateJson(JSON.stringify(value)));
    } catch (error) {
      expect(error.code).toBe("invalid_context");
      return error.diagnostics[0].message;
    }
  }
  const discounted = { id: "a", discount: 30 };

  test.each([
    ["on the way", "$: 100 - (p.discount ?? 0)", overlapping, discounted, 70],
    ["after the value has moved", "$: [p][0].discount", overlapping, discounted, 30],
    ["in CEL", "100 - p.discount", overlapping, discounted, 70],
    ["in an element", "$: map(p, x => x.discount)", listOf(overlapping), [discounted], [30]],
    ["a level down", "$: p.a.discount", { anyOf: overlapping.anyOf.map((a) => record({ a })) }, { a: discounted }, 30],
    ["between lists", "$: p[0].discount", { anyOf: overlapping.anyOf.map(listOf) }, [discounted], 30],
    ["beside an open branch", "$: p.discount", { anyOf: [{ type: "object" }, overlapping] }, discounted, 30],
    ["but not one that no matching branch declares", "$: p.discount", overlapping, { id: "a", discount: "x" }, null],
  ])("a key that any matching branch declares is declared: %s", (_where, source, schema, value, result) => {
    expect(run(source, schema, value)).toEqual(result);
  });

  test.each([
    ["oneOf", { oneOf: [currency, voucher] }, { voucher: "X" }, { voucher: "X" }],
    ["anyOf", { anyOf: [currency, voucher] }, { voucher: "X" }, { voucher: "X" }],
    ["a default, when no branch matches without it", { oneOf: [currency, voucher] }, {}, { currency: "EUR" }],
    ["not", { not: currency }, {}, {}],
    ["if", { if: currency, else: { properties: { a: withDefault(1) } } }, {}, { a: 1 }],
    [
      "a level down",
      { oneOf: [record({ a: currency }), record({ a: voucher })] },
      { a: { voucher: "X" } },
      { a: { voucher: "X" } },
    ],
  ])("required is judged as written: %s", (_where, schema, value, result) => {
    expect([run("$: p", schema, value), conform(schema, value)]).toEqual([result, result]);
  });

  test.each([
    [{ voucher: "X" }, null],
    [{}, "EUR"],
  ])("and so it is on the way, for %j", (value, result) => {
    expect(run("$: p.currency", { oneOf: [currency, voucher] }, value)).toBe(result);
  });

  const tagged = (kind, extra) => record({ kind: { const: kind, default: kind }, ...extra });
  test.each([
    [pay, { kind: "card", fee: "1", ref: "r" }, "p.fee must be number, but is string"],
    [pay, { kind: "bank", ref: "r" }, "p.iban is required, but is missing"],
    [pay, { kind: "cash" }, "p.kind is not one of the values that the schema allows"],
    [pay, { fee: 1 }, "p.kind is required, but is missing"],
    [pay, 5, "p must be object, but is number"],
    [{ anyOf: [string, nullable(pay)] }, { kind: "bank", iban: 5, ref: "r" }, "p.iban must be string, but is number"],
    [
      listOf({ anyOf: [tagged("a", { n: integer }), tagged("b", {})] }),
      [{ kind: "a" }],
      "p[0].n is required, but is missing",
    ],
    [{ anyOf: [record({ a: string }), record({ b: string })] }, {}, "p matches no branch of anyOf"],
  ])("a violation names the field at fault, in the branch that was meant: %#", (schema, value, message) => {
    expect(run("$: p", schema, value)).toBe(message);
    expect(failureOf(() => conform(record({ p: schema }), { p: value })).message).toContain(message);
  });

  const fees = (first, second) => ({ anyOf: [record({ "fee?": first }), record({ "fee?": second })] });
  test.each([
    ["branches that agree are not told apart", "$: p.ref", pay, { kind: "cash", ref: "r", other: 1 }, "r"],
    ["a compared tag may be new", "$: p.kind == 'card'", pay, { kind: "cash" }, false],
    [
      "a returned tag may not",
      "$: p.kind",
      pay,
      { kind: "cash" },
      "p.kind is not one of the values that the schema allows",
    ],
    ["a compared tag has its kind", "p.kind == 'card'", pay, { kind: 5 }, "p.kind must be string, but is number"],
    ["the tag picks the branch", "$: p.fee", pay, { kind: "bank", fee: 0.5 }, "p.fee must be integer, but is number"],
    ["and its default", "$: p.fee", pay, { kind: "bank" }, 1],
    ["and what it requires", "$: p.fee", pay, { kind: "card" }, "p.fee is required, but is missing"],
    [
      "a bad field that is not read fails nothing",
      "$: p.fee",
      pay,
      { kind: "card", fee: 2, brand: "new", ref: 1, x: 1 },
      2,
    ],
    ["under a new tag, a compared value may fit any branch", "p.fee > 1", pay, { kind: "cash", fee: 2.5 }, true],
    ["but it must fit one", "p.fee > 1", pay, { kind: "cash", fee: "2" }, "p.fee must be number, but is string"],
    [
      "a closed branch refuses a key of another",
      "$: p.iban",
      pay,
      { kind: "card", iban: "x" },
      "p.iban is not allowed",
    ],
    ["a default that all agree on", "$: p.fee", fees({ ...integer, default: 5 }, { ...number, default: 5 }), {}, 5],
    ["none that they differ on", "$: p.fee", fees({ ...integer, default: 5 }, { ...integer, default: 6 }), {}, null],
    ["nor one that only some have", "$: p.fee", fees({ ...integer, default: 5 }, integer), {}, null],
    [
      "each element has its own branch",
      "{{ range .p }}{{ .fee }} {{ end }}",
      listOf(pay),
      [{ kind: "bank" }, { kind: "card", fee: 2 }],
      "1 2 ",
    ],
  ])("on the way, %s", (_rule, source, schema, value, result) => expect(run(source, schema, value)).toEqual(result));
});

test("an enum's value is listed once, however many branches have it", () => {
  const schema = { anyOf: [record({ s: { enum: ["a", "a", "b"] } }), record({ s: { enum: ["b"] }, n: integer })] };
  const [warning] = compile("s == 'c'", { syntax: "cel", schema }).warnings;
  expect(warning.help).toMatch(/^[^ab]*\ba\b[^ab]*\bb\b[^b]*$|\ba"?, "?b"?$/);
  expect(compile("$: s", { schema: record({ s: { enum: [1, 1.0, 2] } }) }).type.enum).toEqual([1, 2]);
});

describe("a process takes the first branch, as genroc does", () => {
  function dropped(anyOf) {
    const text = `name: p\ninput_schema: ${JSON.stringify({ anyOf })}\ntasks: [{ id: a, switch: end }]\noutput: "$: input"\n`;
    return load({ text }).diagnostics.map(
      ({ code, severity, column, endColumn }) =>
        `${severity} ${code} ${text.split("\n")[1].slice(column - 1, endColumn - 1)}`,
    );
  }
  const tagged = (kind, extra) => record({ kind: { enum: [kind] }, ...extra });
  const [plain, withDiscount] = overlapping.anyOf;

  test.each([
    ["a later branch with one more key", [plain, withDiscount]],
    ["a level down", [record({ a: plain }), record({ a: withDiscount })]],
    ["in the elements of a list", [listOf(plain), listOf(withDiscount)]],
    ["once, behind two earlier branches", [plain, record({ "id?": string }), withDiscount]],
  ])("and warns of %s", (_case, anyOf) => expect(dropped(anyOf)).toEqual(['warning key_dropped "discount"']));

  test.each([
    ["the larger branch comes first", [withDiscount, plain]],
    ["a tag tells them apart", [tagged("a", {}), tagged("b", { discount: number })]],
    ["the earlier needs a key that the later lacks", [record({ iban: string }), record({ last4: string })]],
    ["a shared key has another type", [record({ id: integer }), withDiscount]],
    ["the earlier keeps every key", [{ ...plain, additionalProperties: {} }, withDiscount]],
  ])("and says nothing where %s", (_case, anyOf) => expect(dropped(anyOf)).toEqual([]));
});
