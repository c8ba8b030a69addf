import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { environment, load } from "../../src/index.ts";
import { folder, slotwise } from "./support.ts";

function applied(text, { line, column, endLine, endColumn, text: replacement }) {
  const offset = (row, at) =>
    text
      .split("\n")
      .slice(0, row - 1)
      .reduce((sum, { length }) => sum + length + 1, at - 1);
  return text.slice(0, offset(line, column)) + replacement + text.slice(offset(endLine, endColumn));
}

const INPUT =
  'input_schema: { type: object, required: [name, ship-to, "it\'s"], properties: { name: { type: string }, ship-to: { type: string }, "it\'s": { type: string } } }';
const processWith = (lines) =>
  `name: p\n${INPUT}\ntasks:\n  - id: first # 😀\n    ${lines}\n  - { id: last, switch: end }\n`;
const withOutput = (output) => processWith(`switch: next\n    output: ${output}`);
const loopWith = (keys) => `meta: { name: l }
inputs: { branch: { type: string, required: true } }
graph:
  nodes:
    - { id: a, class: control, kind: branch, condition: "true" }
    - id: b
      class: action
      kind: run-agent
      params:
        agent: x
        ${keys}
  edges: [{ from: a, to: b }]
`;

describe("a diagnostic's fix cures it", () => {
  test.each([
    ["in double quotes", withOutput('"😀 ${input.nmae}"'), '"😀 ${input.name}"'],
    ["with escapes", withOutput('"$: input.ship-to"'), '"$: input[\\"ship-to\\"]"'],
    ["in single quotes", withOutput("'$: input.its'"), `'$: input["it''s"]'`],
    ["in a block", withOutput("|\n      a\n      ${input.ship_to}"), '${input["ship-to"]}'],
    ["without quotes", withOutput("a ${input.ship_to}"), 'a ${input["ship-to"]}\n'],
    [
      "where brackets need quotes",
      processWith("switch: [{ case: input.ship_to == 'x', goto: end }, { goto: next }]"),
      `case: 'input["ship-to"] == ''x''',`,
    ],
    ["by quoting a slot", withOutput('$: input["name"]'), `'$: input["name"]'`],
    ["by quoting a template", loopWith("prompt: {{ .inputs.branch }} # why"), '"{{ .inputs.branch }}" # why'],
    ["of a key", processWith("swtich: next"), "switch: next"],
    ["of a target", processWith("switch: $lsat"), "switch: $last"],
    ["of a choice", processWith('switch: next\n    action: { type: "extrenal" }'), '"external"'],
    ["of a task's output", `${withOutput("1")}output: "$: outputs.frist"`, "outputs.first"],
    ["of an input", loopWith('prompt: "{{ .inputs.brnach }}"'), ".inputs.branch"],
  ])("%s", (_where, text, cured) => {
    const { diagnostics } = load({ "d.yaml": text });
    expect(diagnostics).toHaveLength(1);
    const fixed = applied(text, diagnostics[0].fix);
    expect(fixed).toContain(cured);
    expect(load({ "d.yaml": fixed }).diagnostics).toEqual([]);
  });

  test.each([
    ["expr", "a\n${ headers.content_type }", 'a\n${ headers["content-type"] }'],
    ["cel", "headers.content-type == 'x'", "headers['content-type'] == 'x'"],
  ])("in a slot of %s", (syntax, source, cured) => {
    const headers = { type: "object", properties: { "content-type": { type: "string" } }, required: ["content-type"] };
    const schema = { type: "object", properties: { headers }, required: ["headers"] };
    expect(applied(source, environment({ schema, syntax }).check(source).diagnostics[0].fix)).toBe(cured);
  });
});

describe("lint --fix", () => {
  async function fixed(text) {
    const cwd = folder({ "d.genroc.yaml": text });
    const { status, stderr } = await slotwise(["lint", "--fix"], { cwd });
    return { status, stderr, text: readFileSync(join(cwd, "d.genroc.yaml"), "utf8") };
  }

  test("quotes slots, and keeps the rest of the file as it was saved", async () => {
    const saved = (first, second) =>
      `\ufeff${withOutput(`\n      a: ${first}\n      b: [${second}]`)}`.replaceAll("\n", "\r\n");
    expect(await fixed(saved("$: input.name", "$: 1, ${input.name}"))).toEqual({
      status: 0,
      stderr: "3 faults fixed in 1 file\n1 file checked: no faults\n",
      text: saved('"$: input.name"', '"$: 1", "${input.name}"'),
    });
  });

  test.each([
    ["a guessed name", withOutput('"$: input.nmae"')],
    ["what may be a comment", withOutput("order #${input.name}")],
    ["a value that goes on below", withOutput("$: input.name +\n      input.name")],
  ])("leaves %s", async (_what, text) => expect(await fixed(text)).toMatchObject({ status: 1, text }));

  test("refuses standard input", async () => expect((await slotwise(["lint", "--fix", "-"])).status).toBe(2));
});
