import { describe, expect, test } from "vitest";
import { portableTokenizer } from "../../bindings/tokenizer.ts";
import { checkTemplate } from "../../src/languages/template/check.ts";
import { parseTemplate } from "../../src/languages/template/parse.ts";
import { Budget } from "../../src/source/budget.ts";
import { DEFAULT_LIMITS } from "../../src/source/limits.ts";
import { OPEN } from "../../src/types/type.ts";
import { engines } from "../support/cases.ts";
import { compileFaults, faultsOf, template } from "./template-support.ts";

const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const string = { type: "string" };
const issue = object({ title: string, line: { type: "integer" } });
const schema = object({
  slug: string,
  count: { type: "number" },
  mode: { type: "string", default: "fast" },
  maybe: { anyOf: [issue, { type: "null" }] },
  either: { oneOf: [object({ a: string }, { required: ["a"] }), object({ b: string }, { required: ["b"] })] },
  issues: { type: "array", items: issue },
  byName: { type: "object", additionalProperties: issue },
  open: { type: "object", additionalProperties: true },
  bare: { type: "object" },
  list: { type: "array" },
  any: {},
});

describe.each(engines)("%s engine", (engine) => {
  test.each([
    ["a field of a nullable object", "{{ .maybe.title }}"],
    ["a field of one branch", "{{ .either.a }}{{ .either.b }}"],
    ["any path under an open value", "{{ range .open.a.b }}{{ .c }}{{ end }}"],
    ["a key of a map", "{{ .byName.x.line }}{{ range .byName }}{{ .title }}{{ end }}"],
    [
      "dot through with and range",
      "{{ with .issues }}{{ range . }}{{ .title }}{{ else }}{{ len . }}{{ end }}{{ end }}",
    ],
    ["the outer dot in an else", "{{ with .maybe }}{{ .line }}{{ else }}{{ .slug }}{{ end }}"],
    ["a path in brackets", "{{ with (.maybe) }}{{ (.).title }}{{ end }}{{ (.maybe).line }}"],
    ["bare variables", "{{ $s := .slug }}{{ range $i, $v := .issues }}{{ $s }}{{ $i }}{{ $v }}{{ $ }}{{ end }}"],
    ["a bare dot over a call", '{{ with default "x" .slug }}{{ . }}{{ end }}'],
    ["a range over a number", "{{ range .count }}{{ . }}{{ end }}"],
    ["operands of unknown type", '{{ len .any }}{{ join "," .any }}{{ range .any }}{{ end }}'],
    ["a variable that changes its type", "{{ $x := .count }}{{ $x = .slug }}{{ len $x }}"],
    ["a sub-template that is given the context", '{{ if .slug }}{{ block "t" . }}{{ .slug }}{{ end }}{{ end }}'],
  ])("%s passes", (_rule, source) => expect(template(source, engine, { schema }).warnings).toEqual([]));

  test.each([
    ["a misspelt root", "{{ .slgu.a.b }}", "unknown_reference", "slgu", 'did you mean "slug"?'],
    [
      "a misspelt field",
      "{{ range .issues }}{{ .titel }}{{ end }}",
      "unresolvable_path",
      "titel",
      "issues[*] has no field",
    ],
    [
      "a fault in a head",
      "{{ with .nope }}{{ .a }}{{ range .b }}{{ len .c }}{{ end }}{{ end }}",
      "unknown_reference",
      "nope",
      "it has",
    ],
    ["an arm that never runs", "{{ if false }}{{ .nope }}{{ end }}", "unknown_reference", "nope", "it has"],
    ["a schema keyword", "{{ .slug.type }}", "unresolvable_path", "type", "slug is string"],
    ["a field of a list", "{{ .issues.title }}", "unresolvable_path", "title", "range"],
    ["a field of a bare object", "{{ .bare.a }}", "unresolvable_path", "a", "declares no fields"],
    ["a field of an any-value", "{{ .any.a }}", "unresolvable_path", "a", "declares no fields"],
    ["a field of an undeclared element", "{{ range .list }}{{ .a }}{{ end }}", "unresolvable_path", "a", "list[*]"],
    ["a field of a count", "{{ range .count }}{{ .a }}{{ end }}", "unresolvable_path", "a", "is integer"],
    [
      "a field on a variable",
      "{{ $m := .maybe }}{{ $m.title }}",
      "unresolvable_path",
      "$m.title",
      "bind the whole path",
    ],
    ["a field on $", "{{ $.slug }}", "unresolvable_path", "$.slug", "variable $"],
    ["a field on a call", "{{ (default 1 .maybe).title }}", "unresolvable_path", "title", "computed value"],
    [
      "fields inside with over $",
      "{{ with $ }}{{ .slug }}{{ .count }}{{ end }}",
      "unresolvable_path",
      "slug",
      "plain path",
    ],
    [
      "a sub-template given a path",
      '{{ block "t" .maybe }}{{ .title }}{{ end }}',
      "unresolvable_path",
      ".maybe",
      "the context",
    ],
    [
      "a sub-template given a moved dot",
      '{{ with .maybe }}{{ block "t" . }}{{ end }}{{ end }}',
      "unresolvable_path",
      ".",
      "the context",
    ],
    [
      "a body that runs twice",
      '{{ block "t" . }}{{ .nope }}{{ end }}{{ template "t" . }}',
      "unknown_reference",
      "nope",
      "it has",
    ],
    ["a body that never runs", '{{ define "t" }}{{ .nope }}{{ end }}', "unknown_reference", "nope", "it has"],
    ["a range over a string", "{{ range .slug }}{{ .a }}{{ end }}", "type_mismatch", ".slug", "this is string"],
    [
      "two variables over a number",
      "{{ range $i, $v := .count }}{{ end }}",
      "type_mismatch",
      ".count",
      "two variables",
    ],
    [
      "the length of a number",
      "{{ range .issues }}{{ .line | len }}{{ end }}",
      "type_mismatch",
      ".line",
      "this is integer",
    ],
    ["joining an object", '{{ join "," .maybe }}', "type_mismatch", ".maybe", "this is object"],
    ["join with its arguments swapped", "{{ join .issues .count }}", "type_mismatch", ".issues", "takes a string"],
  ])("%s is one fault", (_rule, source, code, marks, words) => {
    const faults = compileFaults(source, engine, { schema });
    expect(faults).toMatchObject([{ code, marks }]);
    expect(`${faults[0].message}; ${faults[0].help}`).toContain(words);
  });

  test("every fault is reported, in the order of the source", () => {
    const faults = compileFaults('{{ define "t" }}{{ .one }}{{ end }}{{ .two | default .three }}', engine, { schema });
    expect(faults.map(({ marks }) => marks)).toEqual(["one", "two", "three"]);
  });

  test.each([
    ["a direct reference has the type of its path", "{{ .count }}", { type: "number" }],
    ["anything else is a string", "{{ .count | default 1 }}", { type: "string" }],
  ])("%s", (_rule, source, type) => expect(template(source, engine, { schema }).type).toEqual(type));

  test("a default is filled", () => {
    const program = template("{{ .mode }}", engine, { schema });
    expect(program.evaluateJson("{}")).toBe('"fast"');
  });

  test.each([
    ["under range", "{{ range .issues }}{{ .line }}{{ end }}"],
    ["under with", "{{ with .issues }}{{ range $v := . }}{{ .line }}{{ else }}none{{ end }}{{ end }}"],
    ["in a sub-template", '{{ block "t" . }}{{ json .issues }}{{ end }}'],
  ])("a value read %s is held to the schema", (_where, source) => {
    const program = template(source, engine, { schema });
    const faults = faultsOf(source, () => program.evaluateJson('{"issues":[{"line":1},{"line":"2"}]}'));
    expect(faults).toMatchObject([{ code: "invalid_context", message: expect.stringContaining("issues[1].line") }]);
  });
});

test("a scope is told each step once, with the paths that guard it", () => {
  const steps = [];
  const place = {
    type: OPEN,
    field(key, { parent, guards }) {
      steps.push(`${parent}/${key} under [${guards}]`);
      return { place };
    },
    element: () => ({ place }),
  };
  const source = "{{ if .a.b }}{{ with .c }}{{ range .d }}{{ .e }}{{ end }}{{ end }}{{ else }}{{ .f }}{{ end }}";
  const { tree } = parseTemplate(source, { tokenizer: portableTokenizer, limits: DEFAULT_LIMITS });
  checkTemplate(tree, { scope: place, surface: "text", budget: new Budget(DEFAULT_LIMITS) });
  expect(steps).toEqual([
    "/a under []",
    "a/b under []",
    "/c under [a.b]",
    "c/d under [a.b,c]",
    "c.d[*]/e under [a.b,c]",
    "/f under []",
  ]);
});
