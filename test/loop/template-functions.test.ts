import { describe, expect, test } from "vitest";
import { load } from "../../src/index.ts";
import { rowsOf } from "../../src/ir/functions/table.ts";
import { engines } from "../support/cases.ts";
import { agent, document, marks } from "./support.ts";

const INPUTS = "inputs: { slug: { type: string, required: true }, n: { type: number, required: true } }";
const loopOf = (prompt) => document([agent("a", prompt)], "", INPUTS);
const errorsOf = (prompt) => marks(loopOf(prompt)).filter((mark) => !mark.startsWith("?"));
const inLoops = (row) => row.allowed.includes("loop");

test("a Loop has CompozyOS's functions, and the six comparisons", () => {
  const names = rowsOf("template")
    .filter(inLoops)
    .map(({ name }) => name);
  expect(names.join(" ")).toBe("default join json toJson len shellQuote eq ne lt le gt ge");
});

test.each(rowsOf("template").filter((row) => !inLoops(row)))(
  "$name is refused in the name of CompozyOS",
  ({ name }) => {
    const { diagnostics } = load({ "loop.yaml": loopOf(`{{ json (${name} .inputs.slug) }}`) });
    expect(diagnostics.filter(({ severity }) => severity === "error")).toMatchObject([
      { code: "invalid_syntax", message: `CompozyOS has no template function "${name}", so a Loop cannot use it` },
    ]);
  },
);

test.each([
  ["a string compared with a number", "{{ eq .inputs.slug 1 }}", "type_mismatch eq"],
  ["a boolean in an ordering", "{{ lt true .inputs.n }}", "type_mismatch true"],
  ["a third operand of ne", "{{ ne 1 2 3 }}", "invalid_syntax ne"],
  ["a field on a variable", "{{ $.inputs.slug }}", "unresolvable_path $.inputs.slug"],
  ["a field on a call", "{{ (default 1 .inputs.slug).title }}", "unresolvable_path title"],
  ["fields inside with over $", "{{ with $ }}{{ .inputs }}{{ .nodes }}{{ end }}", "unresolvable_path inputs"],
  [
    "a sub-template given a path",
    "{{ block `t` .inputs.slug }}{{ .title }}{{ end }}",
    "unresolvable_path .inputs.slug",
  ],
])("%s is one error", (_rule, prompt, mark) => expect(errorsOf(prompt)).toEqual([mark]));

test("a root inside range is reached through a variable, since a Loop has no fields of $", () => {
  const { diagnostics } = load({ "loop.yaml": loopOf("{{ range .inputs.n }}{{ .inputs.slug }}{{ end }}") });
  expect(diagnostics.find(({ severity }) => severity === "error").help).toContain("{{ $name := .inputs.slug }}");
});

describe.each(engines)("%s engine", (engine) => {
  test("a Loop's template compares", () => {
    const text = loopOf("{{ if eq .inputs.slug `a` `b` }}{{ .inputs.n | lt 1 }}{{ end }}");
    const program = load({ "loop.yaml": text }, { engine }).loop("sample").compile("nodes.a.params.prompt");
    expect([program.engine, program.evaluateJson('{"inputs":{"slug":"b","n":1.5}}')]).toEqual([engine, '"true"']);
  });
});
