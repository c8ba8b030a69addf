// A host for the repair Loop. slotwise says what each step needs; the agents' answers here are canned.

import { readFileSync } from "node:fs";
import { load, parseJson, stringifyJson } from "slotwise";

const loop = load({ "loop.yaml": readFileSync(new URL("loop.yaml", import.meta.url)) }).loop("repair-build");

const payload = parseJson('{"ref": "fix/login", "build": 9007199254740993, "task": "task-7"}');
const event = { kind: "task.run.failed", task_id: "task-7", payload: { error: "2 tests fail" } };
const answers = [
  {
    faults: [
      { file: "login.ts", flaky: false },
      { file: "clock.ts", flaky: true },
    ],
    verdict: { outcome: "rejected", score: 0.6, blocking_issues: ["the session leak"], criteria: [] },
  },
  {
    faults: [{ file: "session.ts", flaky: false }],
    verdict: { outcome: "approved", score: 0.95, blocking_issues: [], criteria: [] },
  },
];

/** A condition that fails is neither true nor false. A real host would follow `decision.outcome`. */
function isTrue(decision) {
  if (!decision.ok) throw decision.error;
  return decision.value;
}

function runGeneration(context, { faults, verdict }) {
  const { nodes } = context;
  console.log(`generation ${context.generation}`);
  console.log(`  diagnose: ${loop.materializeNode("diagnose", context).params.prompt}`);
  nodes.diagnose = { status: "succeeded", output: { faults } };

  const lanes = loop.lanes("each_fault", context);
  for (const lane of lanes) console.log(`  fix: ${loop.materializeNode("fix", { ...context, ...lane }).params.prompt}`);
  nodes.fixed = { status: "succeeded", output: { total: lanes.length, succeeded: lanes.length } };

  console.log(`  review: ${loop.materializeNode("review", context).criteria[0].check} scores ${verdict.score}`);
  return verdict;
}

function runLoop(inputs) {
  let previous;
  let best;
  for (let generation = 1; ; generation++) {
    const nodes = { build_failed: { status: "succeeded", output: { events: [event] } } };
    const verdict = runGeneration({ inputs, nodes, generation, previous, best }, answers[generation - 1]);
    if (!best || verdict.score > best.score) best = { generation, score: verdict.score, nodes };
    if (isTrue(loop.decide("contract.stop_when", { inputs, nodes, generation, previous, best }))) return generation;
    previous = { generation, nodes, verdicts: { review: verdict }, route_causes: [] };
  }
}

const inputs = loop.effectiveInputs(loop.resolveStart("webhook", payload));
console.log(`goal: ${loop.materialize(inputs).materialized_contract.goal}`);

if (
  loop.doorbell("build_failed", { event, inputs }) &&
  isTrue(loop.wake("build_failed", { event, inputs, nodes: {} }))
) {
  const effect = { identity: { generation: runLoop(inputs) }, links: { run: "https://bot:pa55@ci.example/runs/1" } };
  for (const entry of loop.renderEffects("contract.on_done", { inputs, effect })) console.log(stringifyJson(entry));
}
