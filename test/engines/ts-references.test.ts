import { expect, test } from "vitest";
import { compile } from "../../src/index.ts";

test.each([
  ["paths are sorted and given once", "expr", "${b.c} ${a} ${b.c}", ["a", "b.c"]],
  ["a literal reads nothing", "expr", "text", []],
  ["a lambda's parameter is each element", "expr", "$: map(input.items, x => x.price)", ["input.items[*].price"]],
  ["loops nest", "expr", "$: map(a, x => map(x.b, y => y.c + d))", ["a[*].b[*].c", "d"]],
  ["a parameter hides a root", "expr", "$: map(xs, a => a)", ["xs[*]"]],
  ["literal keys and indexes are kept", "expr", '$: a[0]["unit price"]', ['a[0]["unit price"]']],
  ["a computed key is any member", "expr", "$: a[k].b", ["a[*].b", "k"]],
  ["both sides of ?? are followed", "expr", "$: (a ?? b).c", ["a.c", "b.c"]],
  ["a value used whole stands beside its fields", "expr", "$: [a, a.b]", ["a", "a.b"]],
  ["with moves dot", "template", "{{ with .a }}{{ .b }}{{ else }}{{ .c }}{{ end }}", ["a.b", "c"]],
  ["range moves dot", "template", "{{ range .xs }}{{ .id }}{{ $.top }}{{ end }}", ["top", "xs[*].id"]],
  ["variables are followed", "template", "{{ $v := .a }}{{ $v.b }}", ["a.b"]],
  ["an assigned variable is read whole", "template", "{{ $v := .a }}{{ $v = .b }}{{ $v.c }}", ["a", "b"]],
  [
    "sub-templates are followed",
    "template",
    '{{ block "t" .a }}{{ .x }}{{ end }}{{ template "t" .b }}',
    ["a.x", "b.x"],
  ],
  ["recursion ends", "template", '{{ block "t" .a }}{{ template "t" .next }}{{ end }}', ["a.next"]],
  ["the whole context is a dot", "template", "{{ json . }}", ["."]],
  ["macros bind each element", "cel", "xs.exists(x, x.ok) && has(a.b)", ["a.b", "xs[*].ok"]],
  ["size reads its list", "cel", "size(xs) > 0 && xs[0].n == m['k']", ["m.k", "xs", "xs[0].n"]],
])("%s", (_rule, syntax, source, references) => {
  expect(compile(source, { syntax, engine: "ts" }).references).toEqual(references);
});

test("sub-templates that each call the next twice are not followed down every path", () => {
  const call = (name, field) => `{{ template "t${name}" .${field} }}`;
  const define = (_, at) => `{{ define "t${at}" }}${at < 40 ? call(at + 1, "a") + call(at + 1, "b") : ""}{{ end }}`;
  const source = Array.from({ length: 41 }, define).join("") + call(0, "root");
  expect(compile(source, { syntax: "template", engine: "ts" }).references.length).toBeLessThan(1000);
});
