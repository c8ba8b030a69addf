export const ORDER = `name: order
input_schema:
  type: object
  properties:
    id: {type: integer}
    price: {type: number}
  required: [id, price]
config_schema:
  type: object
  properties:
    token: {type: string, secret: true, default: 's3 "cret"/é'}
tasks:
  - id: pay
    action:
      type: fetch
      url: "https://pay.test/\${input.id}"
      headers:
        authorization: "Bearer \${config.token}"
      body:
        id: "$: input.id"
        total: "$: input.price * 3"
      responses:
        200: {type: object, properties: {ref: {type: string}}, required: [ref]}
    on_error:
      - code: [http.timeout]
        retry: 1
      - code: [http.402]
        raise: {code: declined, message: "order \${input.id} was declined"}
    output:
      ref: "$: self.result.ref"
    switch: next
  - id: rest
    action: {type: delay, for: 5s}
    switch: end
output: "$: outputs.pay.ref"
`;

export const REVIEW = `apiVersion: compozy.loop/v1
kind: Loop
meta: {name: review}
inputs:
  topic: {type: string, required: true}
contract:
  goal: "Review {{ .inputs.topic }}"
graph:
  nodes:
    - id: read
      class: action
      kind: run-agent
      params:
        agent: reader
        prompt: |
          Read about
          {{ .inputs.topic }}.
`;

/** A process of one task, whose output is `output`, written on line 4. */
export const tiny = (name, output = "1") =>
  `name: ${name}\ntasks:\n  - id: a\n    output: ${output}\n    switch: end\n`;
