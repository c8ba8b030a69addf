import { languageService } from "../../src/editor/index.ts";

export const CURSOR = "▮";

/** A service over some files, one of which holds the cursor. */
export function open(files, options?) {
  const service = languageService(options);
  const texts = {};
  let [file, offset] = [Object.keys(files)[0], 0];
  for (const [name, marked] of Object.entries<string>(files)) {
    if (marked.includes(CURSOR)) [file, offset] = [name, marked.indexOf(CURSOR)];
    texts[name] = marked.replace(CURSOR, "");
    service.setFile(name, texts[name]);
  }
  return { service, texts, file, offset };
}

export function applied(text, changes) {
  return changes
    .toSorted((one, other) => other.from - one.from)
    .reduce((edited, { from, to, insert }) => edited.slice(0, from) + insert + edited.slice(to), text);
}

export function accepted(text, { from, to }, { insert, changes = [] }) {
  return applied(text, [{ from, to, insert }, ...changes]);
}

export function renamed(texts, changes) {
  return Object.fromEntries(
    Object.entries(texts).map(([name, text]) => [
      name,
      applied(
        text,
        changes.filter(({ file }) => file === name),
      ),
    ]),
  );
}

export const PARENT = `name: order
input_schema:
  type: object
  required: [customer]
  properties:
    customer: { $ref: "#/$defs/Customer" }
    tier: { type: string, enum: [gold, basic], description: "<b>The</b> *tier*." }
$defs:
  Customer:
    type: object
    required: [email]
    properties:
      email: { type: string }
      full name: { type: string }
tasks:
  - id: price
    output: { total: 5, who: "$: input.customer.email" }
    switch: $pay
  - id: pay
    action:
      type: child
      name: payment
      input: { amount: "$: outputs.price.total" }
    on_error:
      - code: [declined]
        goto: $tell
    switch: end
  - id: tell
    output: "$: last_error.task == 'pay'"
    switch: end
output: "$: outputs.price.total"
`;

export const CHILD = `name: payment
input_schema:
  type: object
  required: [amount]
  properties:
    amount: { type: number }
tasks:
  - id: charge
    switch:
      - case: input.amount > 100
        raise: { code: declined, message: too much }
      - goto: end
`;

export const LOOP = `apiVersion: compozy.loop/v1
kind: Loop
meta: { name: review }
inputs:
  topic: { type: string, required: true, description: What to write about. }
contract:
  goal: "Write about {{ .inputs.topic }}"
  definition_of_done: It is written.
  iteration_cap: 3
  stop_when: "nodes.draft.status == 'succeeded' && 'topic' in inputs"
graph:
  nodes:
    - { id: subject, class: source, kind: input, input_ref: topic }
    - id: draft
      class: action
      kind: run-agent
      params:
        agent: writer
        prompt: |
          Write 😀 about {{ .inputs.topic }}.
          {{ if .previous.generation }}{{ .previous.nodes.draft.output.text }}{{ end }}
        output_schema:
          type: object
          required: [text]
          properties: { text: { type: string } }
    - id: shape
      class: action
      kind: transform
      params:
        map:
          body: { from: nodes.draft.output.text }
  edges:
    - { from: subject, to: draft }
    - { from: draft, to: shape }
start:
  - kind: manual
    inputs: { topic: bees }
`;

/** `text` with its one `old` replaced. */
export function withText(text, old, replacement) {
  if (!text.includes(old)) throw new Error(`the sample has no ${old}`);
  return text.replace(old, () => replacement);
}
