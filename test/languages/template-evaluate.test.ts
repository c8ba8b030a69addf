import { describe, expect, test } from "vitest";
import { engines } from "../support/cases.ts";
import { faultsOf, template } from "./template-support.ts";

const raw = String.raw;
const CONTEXT = `{"s":"ash","n":1.50,"e":1e3,"zero":-0.00,"nil":null,"none":[],"xs":["a","b"],"holes":[1,null],
  "o":{"k":{"v":1}},"secret":{"name":"hunter2"},"previous":null,"best":{"generation":0,"score":9}}`;

describe.each(engines)("%s engine", (engine) => {
  test.each([
    ["a comment trims on both sides", "a {{- /* c */ -}} b", "ab"],
    ["trimming stops at a comment", "a {{/* c */}} {{- 1 }}", "a 1"],
    ["braces inside a raw string close nothing", "{{ `}}\r\n` }}", "}}\n"],
    ["an escaped backslash does not hide the quote", raw`{{ "a\\" }}`, "a\\"],
    ["every simple escape", raw`{{ "\a\b\f\n\r\t\v" }}`, "\x07\b\f\n\r\t\v"],
    ["bytes spell characters, a byte-order mark too", raw`{{ "\xef\xbb\xbf\360\237\214\262\x41" }}`, "\ufeff🌲A"],
    [
      "characters are numbers",
      raw`{{ '\'' }} {{ '"' }} {{ '\xff' }} {{ '🌲' }} {{ '\u00e9' }}`,
      "39 34 255 127794 233",
    ],
    ["integers in every base", "{{ 0B101 }} {{ -0X_1f }} {{ 0_17 }} {{ 00 }} {{ 0x1e }}", "5 -31 15 0 30"],
    ["a leading zero is decimal before a point", "{{ 08.5 }} {{ 010e1 }} {{ 1. }} {{ -.5 }}", "8.5 100 1 -0.5"],
    ["literals print in plain decimal", "{{ 1e-7 }} {{ 1E+21 }} {{ -0.0 }}", `0.0000001 1${"0".repeat(21)} 0`],
    ["a literal is exact at any size", `{{ ${"9".repeat(1200)} }}`, "9".repeat(1200)],
    ["data keeps its spelling", "{{ .n }} {{ .e | default 1 }} {{ toJson .n }}", "1.50 1e3 1.50"],
    ["any zero is false", '{{ if .zero }}yes{{ end }}{{ .zero | default "no" }}', "no"],
    ["a field follows brackets", "{{ (.o).k.v }}{{ (default 1 .o).k.v }}", "11"],
    [
      "a head's variable reaches every later arm",
      "{{ if $x := 0 }}{{ else if $y := $x }}{{ else }}{{ $x }}{{ $y }}{{ end }}",
      "00",
    ],
    ["a later head runs only when it is reached", "{{ $x := 1 }}{{ if 1 }}{{ else if $x = 2 }}{{ end }}{{ $x }}", "1"],
    [
      "a declaration reads the variable that it hides",
      "{{ $x := .s }}{{ if 1 }}{{ $x := len $x }}{{ $x }}{{ end }}{{ $x }}",
      "3ash",
    ],
    ["a copy does not follow its original", "{{ $x := 1 }}{{ $y := $x }}{{ $x = 2 }}{{ $y }}{{ $x }}", "12"],
    ["assigning with's variable leaves dot", "{{ with $x := .s }}{{ $x = 1 }}{{ . }}{{ $x }}{{ end }}", "ash1"],
    [
      "assigning range's variable leaves dot",
      "{{ range $i, $x := .xs }}{{ $x = 1 }}{{ $i = 7 }}{{ . }}{{ $x }}{{ $i }}{{ end }}",
      "a17b17",
    ],
    ["range can assign an outer variable", "{{ $x := 0 }}{{ range $x = .xs }}{{ end }}{{ $x }}", "b"],
    ["range's variable holds the source in the else", "{{ range $x := .none }}{{ else }}{{ $x }}{{ end }}", "[]"],
    ["$ can be assigned", "{{ $ = .s }}{{ $ }}{{ .n }}", "ash1.50"],
    ["an assignment in brackets prints and lasts", "{{ ($x := .s) }}{{ len ($y := $x) }}{{ $y }}", "ash3ash"],
    ["arguments run from left to right", "{{ $x := 1 }}{{ default $x ($x = 0) }}", "1"],
    ["a piped value runs first", '{{ ($x := ",") | join $x }}', ","],
    [
      "break in an inner else ends the outer range",
      "{{ range 3 }}{{ . }}{{ range 0 }}{{ else }}{{ break }}{{ end }}{{ end }}",
      "0",
    ],
    [
      "a blank definition gives way",
      '{{ define "a" }} {{ end }}{{ define "a" }}x{{ end }}{{ define "a" }}{{ end }}{{ template "a" }}',
      "x",
    ],
    ["a block runs inside a range", '{{ range .xs }}{{ block "a" . }}<{{ $ }}>{{ end }}{{ end }}', "<a><b>"],
    [
      "one sub-template takes the context and a value",
      '{{ define "a" }}{{ len . }} {{ end }}{{ template "a" . }}{{ template "a" .s }}',
      "12 3 ",
    ],
    [
      "each call has its own variables",
      '{{ define "a" }}{{ $x := . }}{{ range . }}{{ template "a" . }}{{ end }}{{ $x }}{{ end }}{{ template "a" 2 }}',
      "0012",
    ],
  ])("%s", (_rule, source, text) => {
    const program = template(source, engine);
    expect(JSON.parse(program.evaluateJson(CONTEXT))).toBe(text);
  });

  test("previous and best are keys like any other", () => {
    expect(JSON.parse(template("{{ json . }}", engine).evaluateJson('{"best":{"generation":0,"sku":"a"}}'))).toBe(
      '{"best":{"generation":0,"sku":"a"}}',
    );
  });

  test("a direct reference keeps its type inside a shape", () => {
    const shape = {
      a: ["{{ .n }}", " {{ .nil }} ", "{{ .n }}{{/* c */}}", "{{/* c */}}{{ .n }}", "{{ .n -}}", "\f{{ .n }}"],
    };
    expect(template(shape, engine).evaluateJson(CONTEXT)).toBe(raw`{"a":[1.50,null,"1.50","1.50","1.50","\f1.50"]}`);
  });

  test.each([
    ["a missing key", "x{{ .secret.nmae }}", "missing_key", "nmae", '.secret has no key "nmae"; did you mean "name"?'],
    ["a missing root", "{{ .nope }}", "missing_key", "nope", "the context has no key"],
    ["a key of a string", "{{ .secret.name.x }}", "missing_key", "x", ".secret.name is string"],
    ["a key under with", "{{ with .o }}{{ .s }}{{ end }}", "missing_key", "s", ".o has no key"],
    ["a key under range", "{{ range .xs }}{{ .id }}{{ end }}", "missing_key", "id", "an element of .xs is string"],
    ["null in text", "x{{ .nil }}", "type_mismatch", ".nil", "default"],
    ["null in a joined list", '{{ join "," .holes }}', "type_mismatch", "join", "null"],
    ["the length of a number", "{{ .n | len }}", "type_mismatch", "len", "but got number"],
    ["a range over a string", "{{ range .secret.name }}{{ end }}", "type_mismatch", ".secret.name", "but got string"],
    ["a range over a fraction", "{{ range .n }}{{ end }}", "type_mismatch", ".n", "whole number"],
  ])("%s is named, marked, and shows no value", (_rule, source, code, marks, words) => {
    const program = template(source, engine);
    const faults = faultsOf(source, () => program.evaluateJson(CONTEXT));
    expect(faults).toMatchObject([{ code, marks }]);
    expect(`${faults[0].message}; ${faults[0].help}`).toContain(words);
    expect(JSON.stringify(faults)).not.toContain("hunter2");
  });

  test("sub-templates call each other 100 deep and no deeper", () => {
    const chain = (depth) =>
      Array.from(
        { length: depth },
        (_, at) => `{{ template "${at}" }}${at > 0 ? "{{ end }}" : ""}{{ define "${at}" }}`,
      ).join("");
    expect(template(`${chain(100)}x{{ end }}`, engine).evaluateJson("{}")).toBe('"x"');
    const tooDeep = template(`${chain(101)}x{{ end }}`, engine);
    expect(faultsOf("", () => tooDeep.evaluateJson("{}"))).toMatchObject([{ code: "limit_exceeded" }]);
  });

  test.each([
    ["paths", "{{ .a.b }} {{ .c | len }} {{ .a.b }}", ["a.b", "c"]],
    ["dot through range", "{{ range .input.items }}{{ .price }}{{ $.tax }}{{ end }}", ["input.items[*].price", "tax"]],
    ["a variable", "{{ $o := .a }}{{ $o.b }}", ["a.b"]],
    ["a sub-template of the context", '{{ block "t" . }}{{ .a.b }}{{ end }}', ["a.b"]],
    ["a sub-template that never runs", '{{ define "t" }}{{ .a }}{{ end }}', []],
  ])("references follow %s", (_what, source, references) => {
    expect(template(source, engine).references).toEqual(references);
  });
});

test("printf takes a JS number at its shortest text, whatever its size", () => {
  const program = template('{{ printf "%.1f %.8f %d %.1f %d" .large .small .large .zero .zero }}', "ts");
  const large = `1${"0".repeat(21)}`;
  expect(program.evaluate({ large: 1e21, small: 1e-7, zero: -0 })).toBe(`${large}.0 0.00000010 ${large} 0.0 0`);
});
