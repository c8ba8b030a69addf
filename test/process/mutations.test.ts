import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { load } from "../../src/workspace/load.ts";

const example = (file) => readFileSync(new URL(`../../examples/process/${file}`, import.meta.url), "utf8");
const ORDER = JSON.stringify(parse(example("place-order.genroc.yaml")));
const REPLACEMENTS = [
  undefined,
  null,
  0,
  -1.5,
  true,
  "",
  "end",
  "$track",
  "$: self",
  "$: outputs",
  "${",
  [],
  [{}],
  {},
  { type: "child" },
];

/** Every pair of a container and one of its keys. */
function placesIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

function mutated(changes) {
  const document = JSON.parse(ORDER);
  for (const [place, replacement] of changes) {
    const places = placesIn(document).filter(([parent, key]) => parent !== document || key !== "name");
    const [parent, key] = places[place % places.length];
    parent[key] = structuredClone(replacement);
  }
  return JSON.stringify(document, null, 1);
}

test("whatever a definition holds, it loads and answers, and if it is valid its slots compile", () => {
  const changes = fc.array(fc.tuple(fc.noBias(fc.nat(10_000)), fc.constantFrom(...REPLACEMENTS)), {
    minLength: 1,
    maxLength: 3,
  });
  const survives = fc.property(changes, (chosen) => {
    const process = load({ "order.json": mutated(chosen) }).process("place-order");
    expect(process.schemas("type")).toHaveProperty("input");
    expect(process.schemas("context")).toHaveProperty("output");
    if (process.diagnostics.some(({ severity }) => severity === "error")) return;
    for (const { address } of process.slots) expect(process.compile(address).type).toBeTypeOf("object");
  });
  fc.assert(survives, { seed: 7, numRuns: 40 });
});
