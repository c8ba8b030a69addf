// Valid definitions of any size, as YAML, in which every step reads the output of an earlier one.

/** Every fifth task may skip the next, and every tenth may go back. @param {number} size */
export function processText(size) {
  const tasks = Array.from({ length: size }, (_, at) => {
    const earlier = at === 0 ? "input.start" : `(outputs.t${at - 1}.total ?? 0)`;
    const cases = [];
    if (at % 10 === 9) cases.push(`{ case: self.result.again, goto: $t${at - 7} }`);
    if (at % 5 === 0 && at + 2 < size) cases.push(`{ case: "self.output.total > 100", goto: $t${at + 2} }`);
    cases.push(`{ goto: ${at === size - 1 ? "end" : "next"} }`);
    return `  - id: t${at}
    action:
      type: external
      input: { step: ${at}, so_far: "$: ${earlier}" }
      result_schema: { $ref: "#/$defs/answer" }
    output:
      total: "$: ${earlier} + self.result.amount"
      label: "step ${at} of \${input.name}"
    switch: [${cases.join(", ")}]
`;
  });
  return `name: generated
input_schema:
  type: object
  properties: { name: { type: string }, start: { type: number } }
  required: [name, start]
$defs:
  answer:
    type: object
    properties: { amount: { type: number }, again: { type: boolean } }
    required: [amount, again]
tasks:
${tasks.join("")}`;
}

const LOOP_BLOCK = 10;

/** Each ten nodes hold a branch, and a fan-out with its lane and its collect. @param {number} at */
function loopNode(at) {
  const position = at % LOOP_BLOCK;
  const first = `nodes.n${at - position}.output`;
  if (position === 2)
    return `class: control\n      kind: branch\n      condition: ${first}.score >= 0.5 && generation < 4`;
  if (position === 4)
    return `class: control\n      kind: fan-out\n      collection: "{{ .${first}.issues }}"\n      max_fan_out: 20`;
  if (position === 6) return "class: control\n      kind: collect";
  const earlier = at === 0 ? "inputs.topic" : `nodes.n${position === 0 ? at - 1 : at - position}.output.summary`;
  return `class: action
      kind: run-agent
      params:
        agent: worker
        prompt: "Go on from {{ .${earlier} }}${position === 5 ? " and mend {{ .item.title }}" : ""}."
        output_schema: { summary: string, score: number, issues: [{ title: string }] }`;
}

/** @param {number} size A multiple of ten. */
export function loopText(size) {
  const nodes = Array.from({ length: size }, (_, at) => `    - id: n${at}\n      ${loopNode(at)}\n`);
  const edges = Array.from({ length: size - 1 }, (_, at) => `    - { from: n${at}, to: n${at + 1} }\n`);
  return `apiVersion: compozy.loop/v1
kind: Loop
meta: { name: generated }
inputs:
  topic: { type: string, required: true }
contract:
  goal: Finish {{ .inputs.topic }}.
  definition_of_done: Every step has run.
graph:
  nodes:
${nodes.join("")}  edges:
${edges.join("")}`;
}
