import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { complete, hover } from "../../src/editor/index.ts";
import { environment } from "../../src/index.ts";
import { failureOf } from "../support/cases.ts";

const object = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });
const schema = object({
  order: object(
    {
      id: { type: "integer", description: "<b>Its</b> number." },
      state: { enum: ["open", "it's done"] },
      note: { type: ["string", "null"] },
    },
    ["id", "state"],
  ),
  lines: { type: "array", items: object({ sku: { type: "string" }, "unit price": { type: "number" } }) },
});
const shop = environment({ schema });

const at = (method, syntax, marked, env = shop) =>
  method(env, marked.replace("‸", ""), marked.indexOf("‸"), { syntax });
const labels = (syntax, marked, kind, env?) =>
  at(complete, syntax, marked, env)
    .items.filter((item) => item.kind === kind)
    .map(({ label }) => label);

function completed(syntax, marked, label) {
  const { from, to, items } = at(complete, syntax, marked);
  const source = marked.replace("‸", "");
  return source.slice(0, from) + items.find((item) => item.label === label).insert + source.slice(to);
}

describe("complete", () => {
  test.each([
    ["expr", "$: ‸", "order", "$: order"],
    ["expr", "$:‸", "order", "$:order"],
    ["expr", "a ${or‸", "order", "a ${order"],
    ["expr", "😀 ${ order.‸ } b", "id", "😀 ${ order.id } b"],
    ["expr", "$: order.st‸xx + 1", "state", "$: order.state + 1"],
    ["expr", "$: lines[0].‸", "unit price", '$: lines[0]["unit price"]'],
    ["expr", "$: lines[0].s‸", "sku", "$: lines[0].sku"],
    ["expr", "$: lines[0]['u‸']", "unit price", "$: lines[0]['unit price']"],
    ["expr", '$: lines[0]["‸', "sku", '$: lines[0]["sku"]'],
    ["expr", "$: sum(lines, l => ‸", "l", "$: sum(lines, l => l"],
    ["expr", "$: sum(lines, l => l.‸)", "unit price", '$: sum(lines, l => l["unit price"])'],
    ["expr", "$: su‸", "sum", "$: sum("],
    ["expr", "$: su‸(lines)", "sum", "$: sum(lines)"],
    ["expr", "$: order.state == ‸", "open", "$: order.state == 'open'"],
    ["expr", "$: order.state == op‸ && true", "open", "$: order.state == 'open' && true"],
    ["expr", "$: order.state == '‸'", "it's done", `$: order.state == "it's done"`],
    ["cel", "‸", "lines", "lines"],
    ["cel", "lines.exists(l, l.‸", "sku", "lines.exists(l, l.sku"],
    ["cel", "has(order.‸)", "note", "has(order.note)"],
    ["cel", "order.?‸", "note", "order.?note"],
    ["cel", "lines[0].sku.st‸('a')", "startsWith", "lines[0].sku.startsWith('a')"],
    ["cel", "lines.‸", "exists", "lines.exists("],
    ["cel", "math.‸", "abs", "math.abs("],
    ["cel", '(order.state != "o‸)', "open", '(order.state != "open")'],
    ["template", "{{ .‸", "order", "{{ .order"],
    ["template", "{{ ‸ }}", "order", "{{ .order }}"],
    ["template", "{{ range .lines }}{{ .‸ }}{{ end }}", "sku", "{{ range .lines }}{{ .sku }}{{ end }}"],
    ["template", "{{ range .lines }}{{ .‸ }}", "unit price", '{{ range .lines }}{{ (index . "unit price") }}'],
    ["template", "{{ range $l := .lines }}{{ $‸ }}", "$l", "{{ range $l := .lines }}{{ $l }}"],
    [
      "template",
      "{{ range $l := .lines }}{{ $l.‸ }}",
      "unit price",
      '{{ range $l := .lines }}{{ (index $l "unit price") }}',
    ],
    ["template", "{{ range .lines }}{{ $.order.‸ }}", "id", "{{ range .lines }}{{ $.order.id }}"],
    ["template", "{{ .order.note | up‸ }}", "upper", "{{ .order.note | upper }}"],
    ["template", "{{ if eq .order.state ‸ }}", "open", '{{ if eq .order.state "open" }}'],
    ["template", '{{ index .order "‸" }}', "note", '{{ index .order "note" }}'],
  ])("in %s, %s offers %s", (syntax, marked, label, result) => expect(completed(syntax, marked, label)).toBe(result));

  test("an item has its type and description", () => {
    expect(at(complete, "expr", "$: order.‸")).toEqual({
      from: 9,
      to: 9,
      items: [
        { label: "id", insert: "id", kind: "field", type: "integer", description: "<b>Its</b> number." },
        { label: "state", insert: "state", kind: "field", type: "string" },
        { label: "note", insert: "note", kind: "field", type: "string | null" },
      ],
    });
  });

  test.each([
    ["expr", "plain ‸text"],
    ["expr", "$: 'or‸'"],
    ["expr", "$: 1‸"],
    ["expr", "$: order.id.‸"],
    ["template", "a.‸ {{ .order }}"],
    ["template", "{{/* .‸ */}}"],
    ["cel", "true // or‸"],
  ])("in %s, %s offers nothing", (syntax, marked) => expect(at(complete, syntax, marked).items).toEqual([]));

  test("only the functions that fit are offered", () => {
    expect(labels("cel", "lines[0].sku.‸", "function")).toContain("lowerAscii");
    expect(labels("cel", "lines.‸", "function")).not.toContain("lowerAscii");
    expect(labels("template", "{{ upper ‸ }}", "function")).toEqual([]);
  });

  test("a root and constants are offered, and functions with no schema at all", () => {
    expect(labels("cel", "‸", "root", environment({ root: "event", constants: { limit: 3 } })).sort()).toEqual([
      "event",
      "limit",
    ]);
    for (const [syntax, marked] of [
      ["expr", "$: ‸"],
      ["template", "{{ ‸"],
      ["cel", "‸"],
    ]) {
      expect(labels(syntax, marked, "function", environment()).length).toBeGreaterThan(10);
    }
  });
});

describe("hover", () => {
  test.each([
    ["expr", "$: order.i‸d + ", { from: 9, to: 11, type: "integer", description: "<b>Its</b> number." }],
    ["cel", "order.note‸", { from: 6, to: 10, type: "string | null" }],
    ["template", "{{ range $l := .lines }}{{ $‸l.sku }}", { from: 27, to: 29, type: "object{sku, unit price}" }],
    [
      "expr",
      "$: ro‸und(1, 2)",
      { from: 3, to: 8, type: expect.stringMatching(/^round\(/), description: expect.any(String) },
    ],
    ["cel", "order.d‸i", { from: 6, to: 8, type: "unknown", description: expect.stringContaining('no field "di"') }],
    ["expr", "pl‸ain", undefined],
  ])("in %s, %s", (syntax, marked, shown) => expect(at(hover, syntax, marked)).toEqual(shown));
});

test.each([
  [{}, "", 0],
  [shop, 1, 0],
  [shop, "a", 2],
  [shop, "a", 0, { sintax: "cel" }],
])("a wrong call is refused (%#)", (...call) => {
  for (const method of [complete, hover]) expect(failureOf(() => method(...call)).code).toBe("invalid_option");
});

test.each([
  ["expr", "a ${ order.note ?? 'x' } ${ sum(filter(lines, l => l.sku != 'a'), (l, i) => l['unit price'] * i) }"],
  ["cel", "has(order.note) && order.state == 'open' || lines.map(l, l['unit price']).sum() > math.abs(order.id)"],
  [
    "template",
    '{{ range $i, $l := .lines }}{{ if eq $.order.state "open" }}{{ $l.sku | upper }}{{ end }}{{ index . "sku" }}{{ end }}',
  ],
])("in cut and mutated %s, no offered name is unknown once it is inserted", (syntax, whole) => {
  const position = fc.nat(whole.length);
  const property = fc.property(
    position,
    fc.nat(8),
    fc.constantFrom("", "", ".", "(", "'", " ", "["),
    fc.boolean(),
    (offset, gap, typed, isCut) => {
      const source = whole.slice(0, offset) + typed + (isCut ? "" : whole.slice(offset + gap));
      const cursor = offset + typed.length;
      hover(shop, source, cursor, { syntax });
      const { from, to, items } = complete(shop, source, cursor, { syntax });
      for (const { insert } of items.filter(({ kind }) => kind !== "function" && kind !== "value")) {
        const text = source.slice(0, from) + insert + source.slice(to);
        const refusals = shop
          .check(text, { syntax })
          .diagnostics.filter(
            ({ code, column, endColumn }) =>
              /unknown_reference|unresolvable_path/.test(code) &&
              column > from &&
              endColumn <= from + insert.length + 1,
          );
        expect(refusals, text).toEqual([]);
      }
    },
  );
  fc.assert(property, { seed: 5, numRuns: 400 });
});
