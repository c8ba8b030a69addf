import fc from "fast-check";
import { expect, test } from "vitest";
import { DataflowBits } from "../../src/dialects/process/flow/dataflow.ts";
import { Budget } from "../../src/source/budget.ts";
import { DEFAULT_LIMITS } from "../../src/source/limits.ts";
import { processOf, workspaceOf } from "./support.ts";

const POINTS = 8;
const point = fc.nat(POINTS - 1);
const graph = fc.array(fc.record({ from: point, to: point }), { minLength: 1, maxLength: 20 }).chain((arcs) => {
  const mark = fc.record({
    gainedOn: fc.array(fc.nat(arcs.length - 1), { maxLength: 3 }),
    lostAt: fc.option(point, { nil: undefined }),
  });
  return fc.tuple(fc.constant(arcs), fc.array(mark, { minLength: 30, maxLength: 40 }));
});

/** Every pair of a point and whether the mark is held there, found by walking all paths. */
function walk(arcs, { gainedOn, lostAt }) {
  const states = new Set(["0 false"]);
  for (const state of states) {
    const [at, held] = state.split(" ");
    for (const [index, { from, to }] of arcs.entries()) {
      if (from === Number(at)) states.add(`${to} ${to !== lostAt && (held === "true" || gainedOn.includes(index))}`);
    }
  }
  return states;
}

test("marks agree with a walk over every path", () => {
  const agrees = fc.property(graph, ([arcs, all]) => {
    const marks = new DataflowBits(POINTS, arcs, all);
    const budget = new Budget(DEFAULT_LIMITS);
    return all.every((mark, index) => {
      const [states, lasting] = [walk(arcs, mark), walk(arcs, { ...mark, lostAt: undefined })];
      const reached = [...states].map((state) => Number(state[0]));
      return reached.every(
        (at) =>
          marks.onEveryPath(index, at, budget) === !states.has(`${at} false`) &&
          marks.onSomePath(index, at, budget) === lasting.has(`${at} true`),
      );
    });
  });
  fc.assert(agrees, { seed: 4, numRuns: 200 });
});

const tasksOf = (count, task) =>
  `tasks:\n${Array.from({ length: count }, (_, at) => `  - { id: t${at}, ${task(at, at === count - 1 ? "end" : "next")} }`).join("\n")}`;

test("forty outputs that each use the one before twice are checked and printed as shared types", () => {
  const twice = (at) => (at === 0 ? "1" : `{ a: "$: outputs.t${at - 1}", b: "$: outputs.t${at - 1}" }`);
  const process = processOf(
    `${tasksOf(40, (at, next) => `output: ${twice(at)}, switch: ${next}`)}\noutput: "$: outputs.t39"`,
  );
  expect(JSON.stringify(process.typeAt("output")).length).toBeLessThan(10_000);
});

test("checking 1,000 tasks with branches and loops takes a few hundred steps for each", () => {
  const task = (at, next) =>
    `output: { n: "$: (outputs.t${at >> 1}.n ?? 0) + (outputs.t${Math.max(0, at - 1)}.n ?? 0)" }, ` +
    `switch: [{ case: "self.output.n == 7", goto: $t${Math.max(0, at - 5)} }, { case: "self.output.n > 9", goto: $t${Math.min(999, at + 3)} }, { goto: ${next} }]`;
  expect(workspaceOf(tasksOf(1000, task), { limits: { steps: 1_000_000 } }).diagnostics).toEqual([]);
});

test("a process that is too costly to check is reported, and still answers", () => {
  const workspace = workspaceOf(
    tasksOf(50, (_, next) => `output: "$: 1 + 1", switch: ${next}`),
    { limits: { steps: 100 } },
  );
  expect(workspace.diagnostics.map(({ code }) => code)).toEqual(["limit_exceeded"]);
  expect(workspace.process("p").typeAt("input")).toEqual({});
});
