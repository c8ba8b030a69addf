import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { ORDER } from "../workspace/samples.ts";
import { slotwise } from "./support.ts";

const graph = async (name, text) => (await slotwise(["graph", name], { files: { "d.yaml": text } })).stdout;

/** The arrows, with the first line of each box in place of its name. */
function arrows(chart) {
  const decoded = chart.replace(/#(\d+);/g, (_all, code) => String.fromCodePoint(code));
  const boxes = Object.fromEntries(
    Array.from(decoded.matchAll(/(n\d+)[[({]+"(.*?)(?:<br>|")/g), ([, id, text]) => [id, text]),
  );
  return Array.from(decoded.matchAll(/(n\d+) (-\.?->)(?:\|"(.*)"\|)? (n\d+)/g), ([, from, arrow, label, to]) =>
    [boxes[from], arrow, label && `[${label}]`, boxes[to]].filter(Boolean).join(" "),
  );
}

test("a process has its cases and its error routes on the edges", async () => {
  const text = `name: p
tasks:
  - id: a
    action: { type: external, raises: { no: null } }
    on_error: [{ code: [no], case: "1 < 2", goto: $b }, { code: [external.lost], retry: 2, raise: { code: gone, message: m } }, {}]
    switch: [{ case: "1 > 2", goto: end }, { goto: next }]
  - { id: b, switch: end }`;
  expect(await graph("p", text)).toContain('"a<br>external<br>retry on external.lost"');
  expect(arrows(await graph("p", text))).toEqual([
    "p --> a",
    "a --> [1 > 2] end",
    "a --> [otherwise] b",
    "a -.-> [no if 1 < 2] b",
    "a -.-> [external.lost, after retries] raise gone",
    "a -.-> [any error] fail",
    "b --> end",
  ]);
});

test("so has a Loop, with a sub-loop in a frame", async () => {
  const text = `meta: { name: l }
contract: { stop_when: generation > 2 }
graph:
  nodes:
    - { id: a, class: action, kind: ext__a__b, on_error: { route: c } }
    - { id: r, class: control, kind: route, routes: [{ when: generation == 1, to: s }], default: c }
    - id: s
      class: control
      kind: sub-loop
      body:
        nodes: [{ id: i, class: control, kind: branch, condition: "true" }, { id: a, class: action, kind: ext__a__b }]
        edges: [{ from: i, to: a }]
    - { id: c, class: action, kind: ext__a__b }
  edges: [{ from: a, to: r }, { from: a, to: c }, { from: r, to: s }, { from: r, to: c }]`;
  expect(arrows(await graph("l", text))).toEqual([
    "i --> [true] a",
    "a --> r",
    "a -.-> [error] c",
    "r --> [generation == 1] s",
    "r --> [default] c",
    "s --> stop when",
    "c --> stop when",
  ]);
});

test.each([
  'a"] --> evil["x',
  '\nclick n0 call alert()\n%%{init: {"securityLevel": "loose"}}%%',
  "<img src=x onerror=alert(1)> &lt; #60; `b` **c** _d_ $$e$$ fa:fa-car \\n | ; {}",
  "x direction LR",
])("the text %j stays inside its label", async (id) => {
  const task = { id, switch: [{ case: `${JSON.stringify(id)} == ''`, goto: "end" }, { goto: "end" }] };
  const chart = await graph("p", JSON.stringify({ name: "p", tasks: [task] }));
  const label = String.raw`"(?:[\w ().,!=?+'/-]|#\d+;)+"`;
  const line = new RegExp(String.raw`^  n\d+(?:[[({]+${label}[\])}]+| -->(?:\|${label}\|)? n\d+)$`);
  expect(
    chart
      .trimEnd()
      .split("\n")
      .filter((text) => !line.test(text)),
  ).toEqual(["flowchart TD"]);
  expect(chart).not.toContain("direction LR");
  expect(chart.replace(/#(\d+);/g, (_all, code) => String.fromCodePoint(code))).toContain(
    id.trim().replace(/\s+/g, " "),
  );
});

test("a definition with errors is drawn, with a warning", async () => {
  const files = { "d.yaml": ORDER.replace("input.id", "input.di") };
  expect(await slotwise(["graph", "order"], { files })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("pay"),
    stderr: expect.stringContaining("has errors"),
  });
});

test("the graph in the manual is the one that the command prints", async () => {
  const root = new URL("../../", import.meta.url);
  const { stdout } = await slotwise(["graph", "place-order", "-f", "examples"], { cwd: fileURLToPath(root) });
  expect(readFileSync(new URL("docs/testing.md", root), "utf8")).toContain(`\`\`\`mermaid\n${stdout}\`\`\``);
});
