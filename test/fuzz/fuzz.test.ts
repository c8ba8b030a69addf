import { expect, test } from "vitest";
import { fuzz } from "../../fuzz/fuzz.js";
import { Random } from "../../fuzz/random.js";
import * as library from "../../src/index.ts";

const faulty = (fault) => `${new URL("faulty-library.js", import.meta.url)}?${fault}`;

/** In this thread, since starting a worker takes longer than a slice does. */
async function slice(target, cases, under = library) {
  const { generate, check } = await import(`../../fuzz/targets/${target}.js`);
  const findings = [];
  for (let seed = 1; seed <= cases; seed++) {
    try {
      await check(generate(new Random(seed)), under);
    } catch (error) {
      findings.push(`--target ${target} --seed ${seed} --cases 1: ${error.message}`);
    }
  }
  return findings;
}

test.each([
  ["json", 150],
  ["lines", 15],
  ["slots", 200],
  ["positions", 50],
  ["definitions", 10],
])("%s: %d cases give no finding", async (target, cases) => expect(await slice(target, cases)).toEqual([]));

test("a diagnostic that is one column out is a finding", async () => {
  const shifted = (diagnostic) => ({ ...diagnostic, column: diagnostic.column + 1 });
  const load = (files) => ({ diagnostics: library.load(files).diagnostics.map(shifted) });
  expect(await slice("positions", 5, { load })).toContainEqual(expect.stringContaining("marks the name"));
});

test.concurrent("a rounded number and a RangeError are findings, each reported once", async () => {
  const { findings } = await fuzz("json", { seed: 1, cases: 30, library: faulty("errs") });
  const kinds = findings.map(({ kind }) => kind);
  expect(kinds).toContain("broken: a path gives what JSON.parse finds there");
  expect(kinds.filter((kind) => kind.startsWith("thrown"))).toEqual(["thrown: RangeError: Invalid array length"]);
});

test.concurrent("a hang ends the run, and is reported with its seed and input", async () => {
  const { cases, findings } = await fuzz("json", { seed: 1, patience: 0.25, library: faulty("hangs") });
  const input = expect.objectContaining({ json: expect.anything() });
  expect(findings).toMatchObject([{ kind: "hang: no answer in 0.25 s", seed: cases, input }]);
});
