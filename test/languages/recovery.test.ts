import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compile, load } from "../../src/index.ts";
import { readCases } from "../support/cases.ts";
import { ORDER_SCHEMA as schema, translate } from "../support/front-ends.ts";
import { faultsOf } from "./template-support.ts";

const SYNTAX = "invalid_syntax";
const TYPO = "unresolvable_path nmae";

/** Each fault as its code, with the text that it marks unless it is a syntax error. */
function report(syntax, source) {
  const faults = faultsOf(source, () => compile(source, { syntax, schema }));
  return faults.map(({ code, marks }) => (code === SYNTAX ? code : `${code} ${marks}`));
}

describe.each([
  [
    "expr",
    [
      ["$: input.nmae + ", TYPO, SYNTAX],
      ["$: + * input.nmae", SYNTAX, TYPO],
      ["$: input.nmae.", TYPO, SYNTAX],
      ["$: [input.name., input.nmae]", SYNTAX, TYPO],
      ["$: input.nmae == 'op", TYPO, SYNTAX],
      ["$: {a: 1 2, b: input.nmae}", SYNTAX, TYPO],
      ["$: map(lines, l => l.nmae + ", TYPO, SYNTAX],
      ["$: mpa(input.nmae, l => l.sku)", SYNTAX, TYPO],
      ["${input.name +} ${input.nmae}", SYNTAX, TYPO],
      ["$: .input.nmae", SYNTAX, TYPO],
      ["$: input?.nmae", SYNTAX, TYPO],
      ["$: note != null && (note + 'a' == 'b' || ", SYNTAX],
      ["$: input.ok && input.count = 1", SYNTAX],
      ["$: 1 + note ?? 0", SYNTAX],
      ["$: note ?: 'x'", SYNTAX],
      ["$: not input.ok", SYNTAX],
      ["$: input.name.trim() + 1", SYNTAX],
      ["$: map(lines, l", SYNTAX],
      ["$: input.name == 'it's fine'", SYNTAX],
      ["${[1, 2}", SYNTAX],
      ["${{ github.ref }}", SYNTAX],
    ],
  ],
  [
    "cel",
    [
      ["input.nmae + ", TYPO, SYNTAX],
      ["input.nmae.", TYPO, SYNTAX],
      ["input. == 1 && input.nmae", SYNTAX, TYPO],
      ["input.nmae == 'op", TYPO, SYNTAX],
      ["input.count = 1 && input.nmae", SYNTAX, TYPO],
      ["lines.exists(l, l.nmae == ", TYPO, SYNTAX],
      ["input.nmae.startswith('a')", TYPO, SYNTAX],
      ["input.ok && input.count + ", SYNTAX],
      ["input.ok && input.count = 1", SYNTAX],
      ["input.ok && size(lines", SYNTAX],
      ["not input.ok", SYNTAX],
      ["lines.exsts(l, l.sku == 'a')", SYNTAX],
      ["lines.exists(l", SYNTAX],
      ["has(input.", SYNTAX],
      ["input.name == 'it's fine'", SYNTAX],
      ["{{ .input.name }} == 'a'", SYNTAX],
    ],
  ],
  [
    "template",
    [
      ["{{ .input.nmae | }}", TYPO, SYNTAX],
      ["{{ .input.nmae | ", SYNTAX, TYPO],
      ["{{ .input. }} {{ .input.nmae }}", SYNTAX, TYPO],
      ['{{ "open }} {{ .input.nmae }}', SYNTAX, TYPO],
      ["{{ lne .input.nmae }}", SYNTAX, TYPO],
      ["{{ lne .input.name }} {{ .input.nmae }}", SYNTAX, TYPO],
      ["{{ range .lines }}{{ .sku }} {{ .note }}", SYNTAX],
      ["{{ range .lines }}{{ .nmae }}", SYNTAX, TYPO],
      ["{{ end }}{{ .input.nmae }}", SYNTAX, TYPO],
      ["{{ if }}{{ .input.nmae }}{{ end }}", SYNTAX, TYPO],
      ["{{ rnage $i, $l := .lines }}{{ .sku }}{{ $l }}{{ end }}", SYNTAX],
      ["{{ with .lines[0] }}{{ .sku }}{{ end }}", SYNTAX],
      ["{{ if .input.ok }}{{ .input.name {{ end }}", SYNTAX],
      ["{{ .input.first-name }}", SYNTAX],
      ["{{ len (.input.count }}", SYNTAX],
    ],
  ],
])("a syntax error in %s hides no other fault, and adds none", (syntax, rows) => {
  test.each(rows)("%s", (source, ...faults) => expect(report(syntax, source)).toEqual(faults));
});

test("a definition reports the typo beside a missing operand", () => {
  const text = `name: p
input_schema: {type: object, properties: {name: {type: string}}}
tasks:
  - id: a
    output: "$: input.nmae + "
    switch: end
`;
  const { diagnostics } = load({ "p.genroc.yaml": text });
  expect(diagnostics.map(({ code }) => code)).toEqual(["unresolvable_path", SYNTAX]);
});

test("every prefix of every case's source has a tree, which can be checked", () => {
  const files = readdirSync(new URL("../cases", import.meta.url)).filter((name) => name.endsWith(".jsonl"));
  const cases = files.flatMap((name) => readCases(name.replace(".jsonl", "")));
  const seen = new Set();
  for (const { syntax, source } of cases.filter((row) => row.syntax && typeof row.source === "string")) {
    for (let end = 0; end <= source.length; end++) {
      const prefix = source.slice(0, end);
      if (seen.size === seen.add(`${syntax} ${prefix}`).size) continue;
      // The front end checks the tree, and lowers it exactly when there is no error.
      const { node, faults } = translate(syntax, prefix);
      const isPlaced = faults.every(({ span }) => span.start >= 0 && span.start <= span.end && span.end <= end + 1);
      if (!isPlaced || (node === undefined && faults.length === 0)) expect.fail(`${syntax}: ${prefix}`);
    }
  }
  expect(new Set(Array.from(seen, (key) => key.split(" ")[0]))).toEqual(new Set(["expr", "template", "cel"]));
  expect(seen.size).toBeGreaterThan(10_000);
});
