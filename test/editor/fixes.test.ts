import { expect, test } from "vitest";
import { applied, CHILD, LOOP, open, PARENT, withText } from "./support.ts";

const ORDER = withText(PARENT, "'pay'", "'pay' && input.tier == 'gold'");
const GATE = `kind: gate
      criteria: [{ id: tests, type: command, check: make }]
      verdict_policy: fixed_passes
      on_result: { fail: next_generation }
    - id: last
      class: action
      kind: transform`;
const REVIEW = LOOP.replace("class: action\n      kind: transform", `class: control\n      ${GATE}`)
  .replace("type: string, required", "type: string, enum: [bees, wasps], required")
  .replace("'topic' in inputs", "inputs.topic == 'wasps'")
  .replace("to: shape }", "to: shape }\n    - { from: shape, to: last }")
  .replace("kind: run-agent", "kind: run-agent\n      on_error: { route: shape }");

/** The last word of each is misspelt. */
const NAMES = [
  ...[
    "$tell",
    "switch: end",
    "on_error",
    "type: child",
    "name: payment",
    "[declined",
    "input.customer",
    "outputs.price",
  ]
    .concat(["$: outputs", "== 'gold", "type: object", "required: [email", "  properties", "$defs/Customer"])
    .map((name) => [name, ORDER]),
  ...["to: shape", "from: draft", "route: shape", "input_ref: topic", ".inputs.topic", "nodes.draft"]
    .concat(["kind: transform", "class: source", "kind: manual", "fail: next_generation", "== 'wasps", "iteration_cap"])
    .map((name) => [name, REVIEW]),
];

test.each(NAMES)("a slip in %s has a fix that undoes it", (name, text) => {
  const slip = withText(text, name, name + name.at(-1));
  const { service } = open({ slip, child: CHILD });
  expect(service.diagnostics("slip").flatMap(({ fix }) => (fix ? applied(slip, [fix]) : []))).toEqual([text]);
});
