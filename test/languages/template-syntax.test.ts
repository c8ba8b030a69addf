import { describe, expect, test } from "vitest";
import { parseBarePath } from "../../src/languages/template/reference.ts";
import { DEFAULT_LIMITS, maxTreeHeight } from "../../src/source/limits.ts";
import { engines } from "../support/cases.ts";
import { compileFaults, template } from "./template-support.ts";

const raw = String.raw;
const height = maxTreeHeight(DEFAULT_LIMITS);

describe.each(engines)("%s engine", (engine) => {
  test.each([
    ["an unclosed action", "a {{ .x", "{{", "not closed"],
    ["an empty action", "a {{- -}}", "{{- -}}", "is empty"],
    ["an unclosed string", '{{ "a }}', '"', "same line"],
    ["an unclosed raw string", "{{ `a }}", "`", "end it with `"],
    ["an unclosed comment", "{{/* a }}", "/*", "*/}}"],
    ["a space after a comment", "{{/* a */ }}", "*/", "touches its braces"],
    ["two spaces before a trimmed comment", "{{-  /* a */}}", "/", "touches its braces"],
    ["two spaces after a trimmed comment", "{{/* a */  -}}", "*/", "touches its braces"],
    ["a trim marker with no space after it", "{{-.a }}", "-.a", "white space after"],
    ["a trim marker with no space before it", "{{ len .a-}}", "-", "white space before"],
    ["a path with no dot", "{{ inputs.slug }}", "inputs.slug", "write .inputs.slug"],
    ["a path with no dot, as an argument", "{{ len inputs.slug }}", "inputs.slug", "write .inputs.slug"],
    ["an index", "{{ .a[0] }}", "[", "range"],
    ["a hyphen in a key", "{{ .a-b }}", "-", "letters, digits and _"],
    ["an operator", "{{ if .a == 1 }}{{ end }}", "=", "no operators"],
    ["a symbol in a name", "{{ .a€b }}", "€", "U+20AC"],
    ["a name that starts with another script's digit", "{{ .٣a }}", "٣", "no digit first"],
    ["a field on a literal", '{{ "a".b }}', ".b", "expected }}"],
    ["a misspelt function", "{{ .a | shellquote }}", "shellquote", 'did you mean "shellQuote"?'],
    ["a function that every object has", "{{ constructor .a }}", "constructor", "the functions are"],
    ["a call with brackets", "{{ len(.a) }}", "(", "separated by spaces"],
    ["arguments with no space between", '{{ default "a""b" }}', '"b"', "a space"],
    ["a function as an argument", "{{ json len .a }}", "len", "(len value)"],
    ["too few arguments", "{{ .a | join }}", "join", "got 1, the piped value included"],
    ["a pipe into nothing", "{{ .a | }}", "}}", "expected a function"],
    ["a pipe into a call in brackets", "{{ .a | (len .b) }}", "len .b", "only a function"],
    ["nil before a pipe", "{{ nil | json }}", "nil", "argument of a function"],
    ["nil stored", "{{ $x := nil }}", "nil", "argument of a function"],
    ["an unclosed bracket", "{{ (.a }}", "}}", "expected )"],
    ["a misspelt variable", "{{ $slug := 1 }}{{ $slgu }}{{ $slgu }}", "$slgu", 'did you mean "$slug"?'],
    ["a variable in its own declaration", "{{ $x := $x }}", "$x", "not in scope"],
    ["assigning an undeclared variable", "{{ $x = 1 }}", "$x", "declare it first"],
    ["a body's variable in the else", "{{ if .a }}{{ $x := 1 }}{{ else }}{{ $x }}{{ end }}", "$x", "not in scope"],
    ["three range variables", "{{ range $a, $b, $c := .x }}{{ end }}", ",", "expected :="],
    ["a missing end", "{{ with .a }}{{ if .b }}{{ end }}", "{{ with .a }}", "has no end"],
    ["words after end", "{{ if .a }}{{ end if }}", "if", "expected }}"],
    ["else if after range", "{{ range .a }}{{ else if .b }}{{ end }}", "if", "cannot continue range"],
    ["else in a define", '{{ define "a" }}{{ else }}{{ end }}', "else", "continues nothing"],
    ["break in a block in a range", '{{ range 1 }}{{ block "a" . }}{{ break }}{{ end }}{{ end }}', "break", "outside"],
    ["a block with no value", '{{ block "a" }}{{ end }}', "block", "needs a value"],
    ["a define in a define", '{{ define "a" }}{{ define "b" }}{{ end }}{{ end }}', "define", "top level"],
    ["two definitions", '{{ define "a" }}1{{ end }}{{ block `a` . }}2{{ end }}', "`a`", "defined twice"],
    ["a misspelt sub-template", '{{ define "line" }}{{ end }}{{ template "lien" }}', '"lien"', 'did you mean "line"?'],
    ["an apostrophe escaped in a string", raw`{{ "a\'" }}`, raw`\'`, "not a valid escape"],
    ["a surrogate escape", raw`{{ "\ud83c" }}`, raw`\ud83c`, "not a valid escape"],
    ["an escape past Unicode", raw`{{ "\U00110000" }}`, raw`\U00110000`, "not a valid escape"],
    ["an octal escape past a byte", raw`{{ "\400" }}`, raw`\4`, "not a valid escape"],
    ["bytes that are not UTF-8", raw`{{ "a\xc3b" }}`, raw`\xc3`, "not UTF-8"],
    ["an empty character", "{{ '' }}", "''", "exactly one"],
    ["two bytes as a character", raw`{{ '\xc3\xa9' }}`, raw`'\xc3\xa9'`, "exactly one"],
  ])("%s is one fault, on its token", (_rule, source, marks, words) => {
    const faults = compileFaults(source, engine);
    expect(faults).toMatchObject([{ code: "invalid_syntax", marks }]);
    expect(`${faults[0].message}; ${faults[0].help}`).toContain(words);
  });

  test.each(["2i", "0x1p2", "0x", "0b2", "089", "1__0", "1_", "1_.5", "1._5", "1e", "1e_3", "1.2.3", "3px", "0x1_"])(
    "%s is not a number",
    (number) =>
      expect(compileFaults(`{{ ${number} }}`, engine)).toMatchObject([{ code: "invalid_syntax", marks: number }]),
  );

  test("faults in separate actions are all reported", () => {
    const faults = compileFaults('{{ title .a }} {{ $x }} {{ template "t" }}', engine);
    expect(faults.map(({ marks }) => marks)).toEqual(["title", "$x", '"t"']);
  });

  test.each([
    ["{{ rnage .a }}{{ if . }}{{ break }}{{ end }}{{ end }}", "rnage", 'did you mean "range"'],
    ["{{ iff .a }}x{{ else }}y{{ end }}", "iff", 'did you mean "if"'],
    ['{{ with .a }}x{{ edn }}{{ define "d" }}{{ end }}', "edn", 'did you mean "end"'],
    ["{{ if .a }}x{{ endif }}", "endif", "ends with {{ end }}"],
  ])("the misspelt keyword in %s is its one fault", (source, marks, help) => {
    expect(compileFaults(source, engine)).toMatchObject([{ marks, help: expect.stringContaining(help) }]);
  });

  test("a path with no dot does not hide a missing end", () => {
    expect(compileFaults("{{ if .a }}{{ a.b }}", engine)).toHaveLength(2);
  });

  test("positions count lines, and columns in UTF-16 units", () => {
    expect(compileFaults("one\r\n🌲 {{ lne .a }}", engine)).toMatchObject([{ line: 2, column: 7, endColumn: 10 }]);
  });

  test.each([
    ["blocks", (n) => `${"{{ if 1 }}".repeat(n)}x${"{{ end }}".repeat(n)}`, 250, '"x"'],
    ["brackets", (n) => `{{ ${"(".repeat(n)}1${")".repeat(n)} }}`, 250, '"1"'],
    ["stages", (n) => `{{ 1${" | default 2".repeat(n)} }}`, height, '"1"'],
    ["fields", (n) => `{{ if 0 }}{{ ${".a".repeat(n)} }}{{ end }}`, height - 1, '""'],
    ["characters", (n) => `{{/*${"x".repeat(n - 8)}*/}}`, 2 ** 20, '""'],
  ])("%s run up to their limit and are refused past it", (_what, write, limit, json) => {
    expect(template(write(limit), engine).evaluateJson("{}")).toBe(json);
    expect(compileFaults(write(limit + 1), engine)).toMatchObject([{ code: "limit_exceeded" }]);
  });

  test("a huge exponent is refused before it is expanded", () => {
    expect(compileFaults("{{ 1e999999999 }}", engine)).toMatchObject([
      { code: "limit_exceeded", marks: "1e999999999" },
    ]);
  });

  test("a long else-if chain is not nesting", () => {
    const source = `{{ if 0 }}${"{{ else if 0 }}".repeat(5000)}{{ else }}last{{ end }}`;
    expect(template(source, engine).evaluateJson("{}")).toBe('"last"');
  });

  test("a flood of faults is cut short", () => {
    expect(compileFaults("{{ nope }}".repeat(5000), engine).length).toBeLessThanOrEqual(201);
  });
});

describe("a bare path", () => {
  const parse = (source) => parseBarePath(source, { limits: DEFAULT_LIMITS });

  test("is a direct reference, with a span for each name", () => {
    expect(parse(" nodes.größe ").tree.reference.fields).toEqual([
      { name: "nodes", span: { start: 1, end: 6 } },
      { name: "größe", span: { start: 7, end: 12 } },
    ]);
  });

  test.each(["", ".a", "a..b", "a.0", "a b", "{{ .a }}"])("is not %j", (source) => {
    expect(parse(source)).toMatchObject({ faults: [{ code: "invalid_syntax" }] });
  });
});
