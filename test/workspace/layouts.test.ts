import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { layoutBelow, settle } from "../../src/dialects/layout.ts";
import { LOOP } from "../../src/dialects/loop/layout/document.ts";
import { PROCESS } from "../../src/dialects/process/layout.ts";
import { readDocuments } from "../../src/document/read.ts";
import { conform, load } from "../../src/index.ts";
import { DEFAULT_LIMITS } from "../../src/source/limits.ts";
import { readCases } from "../support/cases.ts";
import { editorSchema } from "../support/editor-schemas.ts";

const EXAMPLES = [
  ["examples/loop/loop.yaml", LOOP, 70],
  ["examples/process/place-order.genroc.yaml", PROCESS, 30],
  ["examples/process/welcome-user.genroc.yaml", PROCESS, 10],
];

/** The keys below a node that the layout lists, found as an editor finds them. */
function listedKeys(node, row) {
  const layout = row && settle(row, node);
  if (!layout || node.kind === "scalar") return [];
  if (node.kind === "list") return node.items.flatMap((item, index) => listedKeys(item, layoutBelow(layout, index)));
  const isFreeForm = layout.type !== "mapping" || layout.otherKeys === "nothing";
  return [...node.entries.values()].flatMap((entry) => [
    ...(isFreeForm ? [] : [entry]),
    ...listedKeys(entry.value, layoutBelow(layout, entry.key)),
  ]);
}

describe.each(EXAMPLES)("%s", (name, layout, least) => {
  const text = readFileSync(new URL(`../../${name}`, import.meta.url), "utf8");
  const keys = listedKeys(readDocuments(text, name, DEFAULT_LIMITS).documents[0].root, layout);
  const faultsOf = (written) => load({ [name]: written }).diagnostics.filter(({ code }) => code !== "unknown_process");

  test("has no fault", () => expect(faultsOf(text)).toEqual([]));

  test("each key outside its free-form maps is reported when it is misspelt", () => {
    expect(keys.length).toBeGreaterThan(least);
    const passedOver = keys.filter(({ key, keySpan: { start, end } }) => {
      const slip = key + key.at(-1);
      const line = text.slice(0, start).split("\n").length;
      const faults = faultsOf(text.slice(0, start) + slip + text.slice(end));
      return !faults.some((fault) => fault.line === line && fault.message.includes(`"${slip}"`));
    });
    expect(passedOver.map(({ key }) => key)).toEqual([]);
  });
});

test.each([
  ["process", PROCESS],
  ["loop", LOOP],
])("every row of the %s layout has a sentence of documentation", (_dialect, root) => {
  const rows = new Set([root]);
  for (const { keys = {}, variants = {}, options = [], item, rest, otherwise } of rows) {
    const below = [...Object.values(keys), ...Object.values(variants), ...options, item, rest, otherwise];
    for (const row of below) if (row) rows.add(row);
  }
  expect(rows.size).toBeGreaterThan(60);
  expect([...rows].map(({ doc }) => doc).filter((doc) => !/^[A-Z].*\.$/.test(doc))).toEqual([]);
});

describe("the JSON Schemas for editors", () => {
  const refusal = (dialect, document) => {
    try {
      conform(editorSchema(dialect), document);
    } catch (error) {
      return error.message;
    }
  };

  test.each([
    ["loop", "loop-lint"],
    ["loop", "loop-publishing"],
    ["process", "process-lint"],
    ["process", "process-sources"],
  ])("%s.json passes the valid cases of %s", (dialect, name) => {
    const texts = readCases(name)
      .filter(({ valid }) => valid)
      .flatMap(({ files }) => Object.values(files).filter((text) => /^(?:tasks|graph):/m.test(text)));
    // A directive under `<<` is no mapping to merge, so the key stays.
    const documents = texts.flatMap((text) => parseAllDocuments(text, { merge: !/<<: *["']?\$/.test(text) }));
    expect(documents.length).toBeGreaterThan(20);
    expect(documents.flatMap((document) => refusal(dialect, document.toJS()) ?? [])).toEqual([]);
  });

  const inTask = (keys) => `{ name: p, tasks: [{ id: a, switch: end, ${keys} }] }`;
  const inNode = (keys) => `{ meta: { name: l }, graph: { nodes: [{ id: a, ${keys} }] } }`;
  test.each([
    ["process", inTask("only_onec: true"), /only_onec/],
    ["process", inTask("action: { type: fetch }"), /url/],
    ["process", inTask("action: { type: delay, url: u }"), /url/],
    ["process", inTask("action: { type: post }"), /type/],
    ["loop", inNode("class: action, kind: run-agent, params: { agent: a }"), /prompt/],
    ["loop", inNode("class: action, kind: ext__a__b, timeout: 1d"), /timeout/],
    ["loop", inNode("class: control, kind: sub-loop, body: { nodes: [{ id: b, class: step }] }"), /class/],
  ])("%s.json refuses %s", (dialect, text, named) => expect(refusal(dialect, parse(text))).toMatch(named));
});
