import { expect, test } from "vitest";
import { fuzz } from "../../fuzz/fuzz.js";

const faulty = (fault) => `${new URL("faulty-library.js", import.meta.url)}?${fault}`;

test.concurrent.each([
  ["json", 150],
  ["lines", 15],
  ["slots", 200],
  ["positions", 50],
  ["definitions", 10],
])("%s: %d cases give no finding", async (target, cases) => {
  const run = await fuzz(target, { seed: 1, cases });
  expect(run.findings.map(({ seed, kind }) => `--target ${target} --seed ${seed} --cases 1: ${kind}`)).toEqual([]);
  expect(run.cases).toBe(cases);
});

test.concurrent.each([
  ["rounds", "json", "broken: a path gives what JSON.parse finds there"],
  ["throws", "slots", "thrown: RangeError: Invalid array length"],
  ["misplaces", "positions", "broken: a diagnostic marks the name that it is about"],
])("a library that %s is found out", async (fault, target, kind) => {
  const { findings } = await fuzz(target, { seed: 1, cases: 15, library: faulty(fault) });
  expect(findings.map((finding) => finding.kind)).toContain(kind);
});

test.concurrent("a hang ends the run, and is reported with its seed and input", async () => {
  const { cases, findings } = await fuzz("json", { seed: 1, patience: 1, library: faulty("hangs") });
  const input = expect.objectContaining({ json: expect.anything() });
  expect(findings).toMatchObject([{ kind: "hang: no answer in 1 s", seed: cases, input }]);
});
