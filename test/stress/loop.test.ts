import { expect, test } from "vitest";
import { load } from "../../src/index.ts";
import { agent, document, fanOut, tool, validLoop } from "../loop/support.ts";
import { failureOf } from "../support/cases.ts";

const ids = (count) => Array.from({ length: count }, (_, n) => `n${n}`);
const copying = (id, path) => `{id: ${id}, class: action, kind: transform, params: {map: {v: {from: ${path}}}}}`;

test("a type is carried along a chain of 5,000 transforms, against the edges", () => {
  const chain = ids(5000);
  const nodes = chain.map((id, n) => copying(id, n < 4999 ? `previous.nodes.n${n + 1}.output.v` : "generation"));
  expect(validLoop(document(nodes, chain.join(">"))).typeAt("nodes.n0.output.v")).toEqual({ type: "integer" });
});

test("outputs that each hold the one before twice are shared", () => {
  const chain = ids(200);
  const doubling = (id, n) =>
    `{id: ${id}, class: action, kind: transform, params: {map: {a: &p${n} {from: ${n ? `nodes.n${n - 1}.output` : "generation"}}, b: *p${n}}}}`;
  const loop = validLoop(document(chain.map(doubling), chain.join(">")));
  expect(JSON.stringify(loop.typeAt("nodes.n199.output")).length).toBeLessThan(100_000);
});

test("a cycle through 8,000 nodes is one fault", () => {
  const chain = ids(8000);
  const text = document(
    chain.map((id) => tool(id)),
    `${chain.join(">")}>n0`,
  );
  expect(load({ "loop.yaml": text }).diagnostics).toMatchObject([{ code: "cycle", address: "graph.edges.0" }]);
});

test("the last of 4,000 nested fan-outs sees the alias of the first", () => {
  const chain = ids(4000);
  const nodes = chain.map((id, n) => fanOut(id, n ? ".a0" : ".inputs.s", `bind_as: a${n}`));
  const loop = validLoop(document(nodes, chain.join(">"), "inputs: { s: { type: string } }"));
  expect(loop.lanes("n3999", { a0: [7] })).toEqual([{ item: 7, index: 0, a3999: 7 }]);
});

test("40,000 slips in one slot, among 4,000 nodes, are capped", () => {
  const nodes = [...ids(4000).map((id) => tool(id)), agent("a", "{{.nodes.nx1.status}}".repeat(40_000))];
  expect(load({ "loop.yaml": document(nodes) }).diagnostics).toHaveLength(201);
});

test("the contexts of 1,000 nodes are summarized, and too many to print in full", () => {
  const chain = ids(1000);
  const loop = validLoop(
    document(
      chain.map((id) => agent(id)),
      chain.join(">"),
    ),
  );
  expect(loop.summaries("context")).toHaveLength(2000);
  expect(failureOf(() => loop.schemas("context")).code).toBe("limit_exceeded");
});

test("the zeros of history for an output that holds itself 40 times are few", () => {
  const properties = ids(40).map((id) => `${id}: { $ref: "#" }`);
  const node = tool("t", `produces: { type: object, properties: { ${properties.join(", ")} } }`);
  const text = document([node], "", "contract: { stop_when: best.score < 1 }");
  expect(load({ "loop.yaml": text }).diagnostics).toMatchObject([{ code: "empty_history_differs" }]);
});
