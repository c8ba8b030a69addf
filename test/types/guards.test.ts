import { describe, expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { engines, failureOf } from "../support/cases.ts";
import { integer, listOf, mapOf, nullable, record, string } from "./support.ts";

const qty = { type: "integer", minimum: 1, default: 1 };
const line = record({ sku: string, "qty?": qty });
const schema = record({
  "line?": line,
  "maybe?": nullable(line),
  "lines?": { ...listOf(line), maxItems: 2 },
  "stock?": mapOf(qty),
  "pay?": { oneOf: [record({ iban: string }), record({ last4: integer, "fee?": { ...integer, default: 5 } })] },
  "prefs?": record({ "page?": { ...integer, default: 20 } }),
  "code?": { type: "string", pattern: "^\\p{Letter}+$" },
  "pair?": { type: "array", prefixItems: [string, integer] },
  "n?": qty,
  id: integer,
});

describe.each(engines)("on the %s engine", (engine) => {
  function run(syntax, source, context, contextSchema = schema) {
    const program = compile(source, { syntax, schema: contextSchema, engine });
    expect(program.engine).toBe(engine);
    return JSON.parse(program.evaluateJson(JSON.stringify(context)));
  }
  const a = { sku: "a" };

  test.each([
    ["an absent optional root is null", "expr", "$: line.sku", {}, null],
    ["a root takes its default", "expr", "$: n + 1", {}, 2],
    ["a step takes its default", "expr", "$: line.qty", { line: a }, 1],
    [
      "a value used whole is filled, and keeps other keys",
      "expr",
      "$: line",
      { line: { ...a, z: 0 } },
      { ...a, z: 0, qty: 1 },
    ],
    ["what is not read is not checked", "expr", "$: line.sku", { line: { ...a, qty: 0 }, n: "x" }, "a"],
    ["nor through a nullable wrapper", "expr", "$: maybe != null ? maybe.qty : 0", { maybe: { sku: 1 } }, 1],
    ["elements take defaults", "expr", "$: map(lines ?? [], l => l.qty)", { lines: [a, { ...a, qty: 3 }] }, [1, 3]],
    ["a map's missing key takes none", "expr", '$: [stock.k, stock["k" + ""]]', { stock: {} }, [null, null]],
    [
      "a key of another branch is null",
      "expr",
      "$: [pay.last4, pay.iban]",
      { pay: { iban: "x", last4: "?" } },
      [null, "x"],
    ],
    ["also after the value has moved", "expr", "$: [pay][0].last4", { pay: { iban: "x", last4: "?" } }, null],
    ["the matched branch gives defaults", "expr", "$: pay.fee", { pay: { last4: 1 } }, 5],
    ["a pattern passes", "expr", "$: code", { code: "é" }, "é"],
    [
      "range follows its elements",
      "template",
      "{{ range .lines }}{{ .qty }}{{ end }}",
      { lines: [{}, { qty: 2 }] },
      "12",
    ],
    ["with follows its value", "template", "{{ with .line }}{{ .qty }}{{ end }}", { line: { sku: 1 } }, "1"],
    ["a default makes an object truthy", "template", "{{ with .prefs }}{{ .page }}{{ end }}", { prefs: {} }, "20"],
    [
      "an assigned variable is filled",
      "template",
      "{{ $x := .id }}{{ $x = .prefs }}{{ json $x }}",
      { id: 1, prefs: {} },
      '{"page":20}',
    ],
    ["the whole context is filled", "template", "a {{ json . }}", { id: 1 }, 'a {"id":1,"n":1}'],
    ["has() sees a default", "cel", "has(line.qty)", { line: a }, true],
    ["a macro follows its elements", "cel", "lines.all(l, l.qty == 1)", { lines: [{}] }, true],
    ["a filter hands on filled elements", "cel", "lines.filter(l, true)", { lines: [a] }, [{ ...a, qty: 1 }]],
  ])("%s", (_rule, syntax, source, context, result) => expect(run(syntax, source, context)).toEqual(result));

  test.each([
    ["a missing required root", "expr", "$: id", {}, "id is required"],
    ["a step of the wrong kind", "expr", "$: line.sku", { line: [] }, "line must be object, but is array"],
    ["a broken bound", "expr", "$: lines[1].qty", { lines: [a, { qty: 0 }] }, "lines[1].qty breaks minimum: 1"],
    ["a violation inside a nullable value", "expr", "$: maybe", { maybe: {} }, "maybe.sku is required"],
    ["a union that nothing matches", "expr", "$: pay.iban", { pay: {} }, "pay matches no branch"],
    ["a computed key", "expr", '$: stock["k" + ""]', { stock: { k: 0 } }, "stock.k breaks minimum"],
    ["a tuple's element", "expr", "$: pair[1]", { pair: ["a", "b"] }, "pair[1] must be integer"],
    ["a pattern", "expr", "$: code", { code: "a1" }, "code does not match"],
    [
      "an element in a range",
      "template",
      "{{ range .lines }}{{ .sku }}{{ end }}",
      { lines: [1] },
      "lines[0] must be object",
    ],
    ["a violation that || would absorb", "cel", "n > 0 || true", { n: "x" }, "n must be integer"],
  ])("%s is invalid_context", (_rule, syntax, source, context, message) => {
    const failure = failureOf(() => run(syntax, source, context));
    expect([failure.code, failure.diagnostics[0].message]).toEqual([
      "invalid_context",
      expect.stringContaining(message),
    ]);
  });

  test("a context that is a union is conformed whole", () => {
    const either = { anyOf: [record({ a: integer }), record({ b: integer })] };
    expect(run("expr", "$: [a, b]", { a: 1, b: "?" }, either)).toEqual([1, null]);
    expect(failureOf(() => run("expr", "$: a", {}, either)).code).toBe("invalid_context");
  });
});
