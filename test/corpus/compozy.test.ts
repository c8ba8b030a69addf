import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { load } from "../../src/index.ts";

const folder = new URL("../../../shared/corpus/compozy/", import.meta.url);
const undeclared = (id) => ({ severity: "warning", code: "output_undeclared", message: expect.stringContaining(id) });
const literal = (line) => [{ severity: "warning", code: "template_in_literal", line }];

const VERDICTS = {
  "batuta-deliver.yaml": [],
  "batuta-task.yaml": ["task_context", "record_question"].map(undeclared),
  "batuta-watch.yaml": [],
  "chargeback-triage.yaml": literal(46),
  "converse-and-decide.yaml": [],
  "docs-freshness.yaml": literal(44),
  "implement-tasks.yaml": [],
  "launch-readiness.yaml": [],
  "market-rollout-review.yaml": [...literal(48), { severity: "warning", code: "unknown_key", line: 87 }],
  "orchestrate-tasks.yaml": [],
  "release-train.yaml": [],
  "review-and-fix.yaml": [],
  "software-delivery.yaml": [
    ["unknown_parameter", 40],
    ["route_mapping_invalid", 167],
    ["unsafe_command_interpolation", 177],
    ["route_mapping_invalid", 181],
    ["route_mapping_invalid", 193],
  ].map(([code, line]) => ({ severity: "error", code, line })),
};

const read = (name) => load({ [name]: readFileSync(new URL(name, folder)) });

test("every definition has a verdict", () => {
  const names = readdirSync(folder).filter((name) => name.endsWith(".yaml"));
  expect(names.sort()).toEqual(Object.keys(VERDICTS));
});

test.each(Object.entries(VERDICTS))("%s", (name, diagnostics) => {
  const workspace = read(name);
  expect(workspace.diagnostics).toMatchObject(diagnostics);
  const [loop] = workspace.definitions;
  expect(Object.keys(loop.schemas("context"))).toEqual(
    expect.arrayContaining(loop.slots.map(({ address }) => address)),
  );
  if (diagnostics.some(({ severity }) => severity === "error")) return;
  for (const { address } of loop.slots) expect(loop.compile(address).type).toEqual(loop.typeAt(address));
});

test("an effect that is shared through an anchor renders under each of its addresses", () => {
  const loop = read("batuta-task.yaml").loop("batuta-task");
  const inputs = { delivery_id: "d", wave: 2, task_id: "t", execution: 1 };
  const effect = { identity: { loop_run_id: "r", trigger: "on_stalled", generation: 3 } };
  expect(loop.renderEffects("contract.on_stalled", { inputs, effect })).toEqual([
    {
      kind: "tool",
      tool: "ext__batuta__delivery_graph",
      with: { operation: "record_failure", ...inputs, child_run_id: "r", blocker_code: "task_terminal_on_stalled_g3" },
    },
  ]);
});
