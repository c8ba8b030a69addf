// What the checkers hand to an editor: the names that a slot uses, and the edits that cure its faults.
import { describe, expect, test } from "vitest";
import { variablesAt } from "../../src/languages/name-use.ts";
import { summary } from "../../src/types/summary.ts";
import { fieldNames } from "../../src/types/type.ts";
import { contextOf, ORDER_SCHEMA, translate } from "../support/front-ends.ts";

const context = contextOf(ORDER_SCHEMA);

/** The uses at the `‸` of a source. */
function usesAt(syntax, marked) {
  const offset = marked.indexOf("‸");
  const { names } = translate(syntax, marked.replace("‸", ""), context);
  const here = names.filter(({ span }) => span.start <= offset && offset <= span.end);
  return { find: (kind) => here.find((use) => use.kind === kind), variables: variablesAt(names, offset) };
}

describe("a name's use", () => {
  test.each([
    ["expr", "$: input.na‸me"],
    ["expr", '$: input["na‸me"] + '],
    ["cel", "input.na‸me == "],
    ["template", "{{ with .input }}{{ .na‸me }}"],
  ])("has its type, its path and its declaration, in %s: %s", (syntax, source) => {
    const use = usesAt(syntax, source).find("field");
    expect([summary(use.type), use.path]).toEqual(["string", ["input", "name"]]);
    expect(use.declarations).toMatchObject([
      { description: "Who ordered.", path: ["properties", "input", "properties", "name"] },
    ]);
  });

  test.each([
    ["expr", "$: map(lines, l => l.‸"],
    ["expr", "a ${ lines[0].‸ } b"],
    ["expr", "$: map(lines, l => l.s‸)"],
    ["cel", "lines.exists(l, l.‸"],
    ["cel", "has(lines[0].‸)"],
    ["template", "{{ range $l := .lines }}{{ $l.‸ }}"],
    ["template", "{{ range .lines }}{{ upper .s‸"],
    ["template", '{{ index .lines 0 "s‸" }}'],
  ])("tells which fields could stand there, in %s: %s", (syntax, source) => {
    expect(fieldNames(usesAt(syntax, source).find("field").parent)).toEqual(["sku"]);
  });

  test.each([
    ["expr", "$: map(lines, l => 1 + ‸", "l"],
    ["cel", "lines.all(l, true && ‸)", "l"],
    ["template", "{{ if $a := 1 }}{{ end }}{{ range $l := .lines }}{{ upper ‸ }}{{ end }}{{ $b := 1 }}", "$", "$l"],
  ])("is noted for a missing operand, with the variables in reach, in %s: %s", (syntax, source, ...names) => {
    const { find, variables } = usesAt(syntax, source);
    expect(find("operand")).toBeDefined();
    expect(variables.map(({ name }) => name)).toEqual(names);
  });

  test.each([
    ["expr", "$: [map(lines, l => 1), map(lines, l => l‸.sku)]", 35],
    ["cel", "lines.all(l, lines.all(l, l‸.sku == ''))", 23],
    ["template", "{{ $l := 1 }}{{ range $l := .lines }}{{ $l‸.sku }}{{ end }}", 22],
  ])("leads from a variable to its own declaration, in %s: %s", (syntax, source, start) => {
    const { find, variables } = usesAt(syntax, source);
    expect(find("variable").declaredAt.start).toBe(start);
    expect(variables.find(({ name }) => name.endsWith("l")).span.start).toBe(start);
  });

  test.each([
    ["expr", "$: input.state == ‸"],
    ["expr", "$: input.state != 'o‸"],
    ["cel", "input.state == 'o‸'"],
    ["template", "{{ if eq .input.state ‸ }}"],
    ["template", '{{ ne .input.state "o‸" }}'],
  ])("gives the values that a comparison can meet, in %s: %s", (syntax, source) => {
    expect(usesAt(syntax, source).find("compared").type.members[0].rules.enum).toEqual(["open", "done"]);
  });

  test.each([
    ["expr", "$: rou‸nd(1, 2)", "round"],
    ["cel", "lines.si‸ze()", "size"],
    ["template", "{{ .lines | le‸n }}", "len"],
  ])("names a function, in %s: %s", (syntax, source, name) => {
    expect(usesAt(syntax, source).find("function").name).toBe(name);
  });
});

test.each([
  ["expr", "$: input.nmae", "$: input.name"],
  ["expr", "$: inptu['name']", "$: input['name']"],
  ["expr", "$: input['nmae']", '$: input["name"]'],
  ["expr", "$: input.ship_to", '$: input["ship-to"]'],
  ["expr", "$: input.ship-to", '$: input["ship-to"]'],
  ["expr", "$: input.count = 1", "$: input.count == 1"],
  ["expr", "$: ruond(1, 2)", "$: round(1, 2)"],
  ["expr", "$: .input", "$: input"],
  ["expr", "a ${{ input.name }}", "a ${ input.name }"],
  ["cel", "input.nmae", "input.name"],
  ["cel", "input.ship_to", 'input["ship-to"]'],
  ["cel", "input.ok and true", "input.ok && true"],
  ["cel", "input.count === 1", "input.count == 1"],
  ["cel", "input.name.startswith('a')", "input.name.startsWith('a')"],
  ["template", "{{ .input.nmae }}", "{{ .input.name }}"],
  ["template", "{{ range .lines }}{{ .input.name }}{{ end }}", "{{ range .lines }}{{ $.input.name }}{{ end }}"],
  ["template", "{{ input.name }}", "{{ .input.name }}"],
  ["template", "{{ lne .lines }}", "{{ len .lines }}"],
  ["template", "{{ $name := 1 }}{{ $nmae }}", "{{ $name := 1 }}{{ $name }}"],
])("a fault's fix cures it, in %s: %s", (syntax, source, cured) => {
  const [{ fix }] = translate(syntax, source, context).faults;
  expect(source.slice(0, fix.span.start) + fix.text + source.slice(fix.span.end)).toBe(cured);
  expect(translate(syntax, cured, context).faults).toEqual([]);
});

test.each([
  ["a misspelt root", "$: inptu", "inptu", "{{ .inptu }}"],
  ["a misspelt field", "$: input.nmae", "input.nmae", "{{ .input.nmae }}"],
  ["a field of a string", "$: input.name.first", "input.name.first", "{{ .input.name.first }}"],
])("%s has one wording in the three languages", (_slip, ...sources) => {
  const [first, ...others] = ["expr", "cel", "template"].map((syntax, at) => {
    const [{ code, message, help }] = translate(syntax, sources[at], context).faults;
    return { code, message, help };
  });
  expect(others).toEqual([first, first]);
});
