import { describe, expect, test } from "vitest";
import { parseJson } from "../../src/index.ts";
import { failureOf } from "../support/cases.ts";
import { agent, control, document, tool, validLoop } from "./support.ts";

const producer = tool("t", "produces: { n: integer, x: number, any: anything, ok: boolean, xs: array }");
const withOutput = (output) => ({ nodes: { t: { output } } });

function stopWhen(condition, context, options = {}) {
  const loop = validLoop(document([producer], "", `contract: { stop_when: ${JSON.stringify(condition)} }`), options);
  return loop.decide("contract.stop_when", context);
}

test.each([
  [
    "19-digit ids differ",
    "nodes.t.output.x != nodes.t.output.any",
    '{"x":1234567890123456789,"any":1234567890123456788}',
  ],
  ["an integer divides as an int", "nodes.t.output.n / 2 == 1", '{"n":3.0}'],
  ["a number divides exactly", "nodes.t.output.x / 2.0 == 1.5", '{"x":3}'],
  ["with no declaration a number is exact", "nodes.t.output.any / 2 == 1.5", '{"any":3}'],
])("%s", (_rule, condition, output) => {
  expect(stopWhen(condition, withOutput(parseJson(output)))).toMatchObject({ ok: true, value: true });
});

describe("cost", () => {
  const scanning = (length, options) =>
    stopWhen("nodes.t.output.xs.all(x, x == 0)", withOutput({ xs: Array(length).fill(0) }), options);

  test("is counted for each read, selection and operator", () => {
    expect(stopWhen("nodes.t.output.n > 1", withOutput({ n: 2 }))).toEqual({
      ok: true,
      value: true,
      cost: 5,
      warnings: [],
    });
  });

  test.each([
    ["nodes.t.output.xs.all(x, x.ok == true)", 6],
    ["nodes.t.output.xs.all(x, x.ok)", 5],
    ["nodes.t.output.xs.exists(x, x.id == 1)", 7],
    ["size(nodes.t.output.xs.map(x, x.id)) > 0", 14],
    ["size(nodes.t.output.xs.filter(x, x.ok)) > 0", 15],
    ["nodes.t.output.xs.exists_one(x, x.ok)", 4],
    ["nodes.t.output.xs.all(x, size([x]) > 0)", 16],
  ])("%s warns from 80%% of the limit at CompozyOS's price of %i for an element", (condition, price) => {
    const warningsAt = (share) => {
      const xs = Array(Math.round((share * 1000) / price)).fill({ ok: true, id: 0 });
      const { warnings } = stopWhen(condition, withOutput({ xs }), { limits: { cost: 1000 } });
      return warnings;
    };
    expect(warningsAt(0.78)).toEqual([]);
    expect(warningsAt(0.81)).toMatchObject([{ code: "predicate_cost_warning", address: "contract.stop_when" }]);
  });

  test("warns from 80% of the limit at slotwise's own prices too", () => {
    const searching = (length) => stopWhen("1 in nodes.t.output.xs", withOutput({ xs: Array(length).fill(0) }));
    expect(searching(7900).warnings).toEqual([]);
    expect(searching(8100).warnings).toMatchObject([{ code: "predicate_cost_warning", severity: "warning" }]);
  });

  test("is limited to 10,000", () => {
    expect(scanning(10_000).error.diagnostics[1]).toMatchObject({
      code: "limit_exceeded",
      message: expect.stringContaining("limits.cost is 10000"),
    });
  });
});

describe("a condition that fails", () => {
  const WHEN = "nodes.t.output.ok";
  const route = control("c", "route", `routes: [{ when: ${WHEN}, to: a }, { when: 'true', to: b }], default: d`);
  const subLoop = control("c", "sub-loop", `body: { nodes: [${producer}] }, contract: { stop_when: ${WHEN} }`);
  test.each([
    ["contract.stop_when", "exit", agent("c"), `contract: { stop_when: ${WHEN} }`],
    ["contract.stop_when", "fail", agent("c"), `contract: { stop_when: { expr: ${WHEN}, on_eval_error: fail } }`],
    ["nodes.c.contract.stop_when", "exit", subLoop, "contract: { stop_when: { expr: 'true', on_eval_error: fail } }"],
    ["nodes.c.condition", "fail", control("c", "branch", `condition: ${WHEN}`), ""],
    ["nodes.c.condition", "exit", control("c", "branch", `condition: ${WHEN}, on_eval_error: exit`), ""],
    [
      "nodes.c.review.when",
      "fail",
      control("c", "branch", `condition: 'true', on_eval_error: exit, review: { when: ${WHEN} }`),
      "",
    ],
  ])("at %s has the outcome %s", (address, outcome, node, top) => {
    const decision = validLoop(document([producer, node], "t>c", top)).decide(address, withOutput({}));
    expect(decision).toMatchObject({
      ok: false,
      outcome,
      error: { code: "predicate_evaluation_failed", phase: "evaluate" },
    });
    expect(decision.error.diagnostics).toMatchObject([{ address }, { address, code: "missing_key" }]);
  });

  test("includes one that gives no boolean", () => {
    const { error } = stopWhen(WHEN, withOutput({ ok: "hunter2" }));
    expect(error.diagnostics[1].code).toBe("type_mismatch");
    expect(error.message).not.toContain("hunter2");
  });

  test("never falls through to a later route", () => {
    const loop = validLoop(document([producer, route, agent("a"), agent("b"), agent("d")], "t>c>a c>b c>d"));
    expect(loop.decide("nodes.c.routes", withOutput({}))).toMatchObject({ ok: false, outcome: "fail" });
    expect(loop.decide("nodes.c.routes.0.when", withOutput({}))).toMatchObject({ ok: false, outcome: "fail" });
  });
});

test.each([
  [3, "a"],
  [2, "b"],
  [1, "d"],
])("in generation %i the first true route, or else the default, is %s", (generation, value) => {
  const route = control(
    "r",
    "route",
    "routes: [{ when: generation > 2, to: a }, { when: generation > 1, to: b }], default: d",
  );
  const loop = validLoop(document([route, agent("a"), agent("b"), agent("d")], "r>a r>b r>d"));
  expect(loop.decide("nodes.r.routes", { generation })).toMatchObject({ ok: true, value });
});

test.each(["nodes.a.params.prompt", "contract.stop_when"])("%s is no condition", (address) => {
  expect(failureOf(() => validLoop(document([agent("a")])).decide(address, {})).code).toBe("unknown_address");
});

test("a wrong call throws, and does not end the Loop as done", () => {
  const loop = validLoop(document([agent("a")], "", "contract: { stop_when: generation > 3 }"));
  expect(failureOf(() => loop.decide("contract.stop_when")).code).toBe("invalid_context");
  expect(failureOf(() => loop.decide(undefined, {})).code).toBe("unknown_address");
});
