import { describe, expect, test } from "vitest";
import { portableTokenizer } from "../../bindings/tokenizer.ts";
import { checkTemplate } from "../../src/languages/template/check.ts";
import { parseTemplate } from "../../src/languages/template/parse.ts";
import { Budget } from "../../src/source/budget.ts";
import { DEFAULT_LIMITS } from "../../src/source/limits.ts";
import { OPEN } from "../../src/types/type.ts";
import { engines } from "../support/cases.ts";
import { compileFaults, faultsOf, template } from "./template-support.ts";

const object = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });
const string = { type: "string" };
const issue = object({ title: string, line: { type: "integer" } });
const schema = {
  ...object({
    slug: string,
    count: { type: "number" },
    mode: { type: "string", default: "fast" },
    maybe: { anyOf: [issue, { type: "null" }] },
    either: { oneOf: [object({ a: string }), object({ b: string })] },
    issues: { type: "array", items: issue },
    byName: { type: "object", additionalProperties: issue },
    open: { type: "object", additionalProperties: true },
    bare: { type: "object" },
    list: { type: "array" },
    any: {},
    tree: { $ref: "#/$defs/tree" },
  }),
  $defs: { tree: object({ name: string, children: { type: "array", items: { $ref: "#/$defs/tree" } } }) },
};

describe.each(engines)("%s engine", (engine) => {
  test.each([
    ["a field of a nullable object", "{{ .maybe.title }}"],
    ["a field of one branch", "{{ json .either.a }}{{ json .either.b }}"],
    ["any path under an open value", "{{ range .open.a.b }}{{ .c }}{{ end }}"],
    [
      "any path under a bare object, an any-value or a bare list",
      "{{ .bare.a }}{{ .any.a.b }}{{ range .list }}{{ .a }}{{ end }}",
    ],
    ["a key of a map", "{{ .byName.x.line }}{{ range .byName }}{{ .title }}{{ end }}"],
    [
      "dot through with and range",
      "{{ with .issues }}{{ range . }}{{ .title }}{{ else }}{{ len . }}{{ end }}{{ end }}",
    ],
    ["the outer dot in an else", "{{ with .maybe }}{{ .line }}{{ else }}{{ .slug }}{{ end }}"],
    ["a path in brackets", "{{ with (.maybe) }}{{ (.).title }}{{ end }}{{ json (.maybe).line }}"],
    [
      "fields of variables",
      "{{ $s := . }}{{ range $i, $v := .issues }}{{ $s.slug }}{{ add $i $v.line }}{{ $.slug }}{{ end }}",
    ],
    [
      "fields of a call",
      "{{ with or .maybe (index .issues 0) }}{{ .title }}{{ end }}{{ range slice .issues 1 }}{{ .line }}{{ end }}",
    ],
    ["a range over a number", "{{ range .count }}{{ . }}{{ end }}"],
    ["operands of unknown type", '{{ len .any }}{{ join "," .any }}{{ range .any }}{{ end }}'],
    ["a variable that changes its type", "{{ $x := .count }}{{ $x = .slug }}{{ len $x }}"],
    [
      "a variable that is set later",
      '{{ $last := "" }}{{ range .issues }}{{ if $last }}{{ json $last.title }}{{ end }}{{ $last = . }}{{ end }}',
    ],
    ["a sub-template that is given the context", '{{ if .slug }}{{ block "t" . }}{{ .slug }}{{ end }}{{ end }}'],
    [
      "a sub-template that is given a part",
      '{{ range .issues }}{{ block "t" . }}{{ .title }}{{ $.line }}{{ end }}{{ end }}',
    ],
    [
      "a sub-template over a tree",
      '{{ block "t" .tree }}{{ .name }}{{ range .children }}{{ template "t" . }}{{ end }}{{ end }}',
    ],
    [
      "a recursion that slices",
      '{{ block "t" .issues }}{{ if . }}{{ (index . 0).title }}{{ template "t" (slice . 1) }}{{ end }}{{ end }}',
    ],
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
    ["the length of a list, as a field", "{{ .issues.length }}", "unresolvable_path", "length", "len .issues"],
    [
      "a root inside range",
      "{{ range .issues }}{{ .slug }}{{ end }}",
      "unresolvable_path",
      "slug",
      "range has moved dot; a root is reached with $.slug",
    ],
    ["a field of a count", "{{ range .count }}{{ .a }}{{ end }}", "unresolvable_path", "a", "is integer"],
    ["a field on a variable", "{{ $m := .maybe }}{{ $m.titel }}", "unresolvable_path", "titel", 'did you mean "title"'],
    ["a field on $", "{{ range .issues }}{{ $.slgu }}{{ end }}", "unknown_reference", "slgu", 'did you mean "slug"'],
    [
      "a field on a variable that changes",
      "{{ $m := .maybe }}{{ $m = index .issues 0 }}{{ $m.titel }}",
      "unresolvable_path",
      "titel",
      "title",
    ],
    ["a field on a call", "{{ (default 1 .maybe).titel }}", "unresolvable_path", "titel", "title"],
    ["a key of index", '{{ index .issues 0 "titel" }}', "unresolvable_path", '"titel"', "issues[*] has no field"],
    [
      "a field below index",
      "{{ (index .byName .slug).titel }}",
      "unresolvable_path",
      "titel",
      "byName[*] has no field",
    ],
    ["a name as a position", '{{ index .issues "a" }}', "type_mismatch", '"a"', "a list and a whole number"],
    [
      "a field inside a sub-template",
      '{{ block "t" .maybe }}{{ json .titel }}{{ end }}',
      "unresolvable_path",
      "titel",
      "maybe has no field",
    ],
    [
      "a field that one caller lacks",
      '{{ block "t" .maybe }}{{ json .title }}{{ end }}{{ template "t" .tree }}',
      "unresolvable_path",
      "title",
      "tree has",
    ],
    ["a string compared with a number", "{{ eq .slug 1 }}", "type_mismatch", "eq", "string and integer"],
    [
      "a string for %d",
      '{{ printf "%s %d" .count .slug }}',
      "type_mismatch",
      ".slug",
      "%d, %x and %X take a whole number",
    ],
    ["a fraction as a count", "{{ trunc 1.5 .slug }}", "type_mismatch", "1.5", "a whole number"],
    ["a verb that printf lacks", '{{ printf "%5e" 1 }}', "invalid_syntax", '"%5e"', "%5e"],
    [
      "a variable set where and may skip it",
      "{{ and .slug ($x := 1) }}",
      "invalid_syntax",
      "$x := 1",
      "action of its own",
    ],
    [
      "a body that runs twice",
      '{{ block "t" . }}{{ .nope }}{{ end }}{{ template "t" . }}',
      "unknown_reference",
      "nope",
      "it has",
    ],
    ["a body that never runs", '{{ define "t" }}{{ .nope }}{{ end }}', "unknown_reference", "nope", "it has"],
    ["a range over a string", "{{ range .slug }}{{ .a }}{{ end }}", "type_mismatch", ".slug", "but got string"],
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
      "but got integer",
    ],
    ["joining an object", '{{ join "," .maybe }}', "type_mismatch", ".maybe", "but got object"],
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
    const faults = faultsOf(source, () =>
      program.evaluateJson('{"issues":[{"title":"a","line":1},{"title":"b","line":"2"}]}'),
    );
    expect(faults).toMatchObject([{ code: "invalid_context", message: expect.stringContaining("issues[1].line") }]);
  });
});

test("a Loop's scope is told each step once, with the paths that guard it", () => {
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
  checkTemplate(tree, { scope: place, surface: "text", setting: "loop", budget: new Budget(DEFAULT_LIMITS) });
  expect(steps).toEqual([
    "/a under []",
    "a/b under []",
    "/c under [a.b]",
    "c/d under [a.b,c]",
    "c.d[*]/e under [a.b,c]",
    "/f under []",
  ]);
});
