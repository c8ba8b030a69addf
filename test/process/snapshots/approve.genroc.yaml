# The snapshots beside this file were saved from it by released versions. Change neither it nor them.
name: approve
input_schema:
  type: object
  required: [id, amount, tags]
  properties:
    id: { type: integer }
    amount: { type: number }
    tags: { type: object, additionalProperties: { type: string } }
config_schema:
  type: object
  required: [token]
  properties:
    url: { type: string, default: "https://bank.test" }
    token: { type: string, secret: true }
tasks:
  - id: hold
    action:
      type: fetch
      url: "${config.url}/holds/${input.id}"
      headers: { authorization: "Bearer ${config.token}", x-tenant: a }
      body: { description: a hold, amount: "$: input.amount", tags: "$: input.tags" }
      responses:
        200: { type: object, properties: { hold: { type: string } }, required: [hold] }
        409: { type: object, properties: { reason: { type: string } }, required: [reason] }
    on_error:
      - { code: [http.409], goto: $cool_off }
      - { code: ["http.5%", result.invalid], retry: { retries: 3, delay: 2s, factor: 1.5 } }
    output: { id: "$: self.result.hold", count: "$: (self.previous.count ?? 0) + 1" }
    switch: $ask
  - id: cool_off
    action: { type: external, input: "$: last_error.data.reason" }
    on_error: [{ goto: $hold }]
    switch: $hold
  - id: ask
    action:
      type: external
      input: "$: outputs.hold"
      result_schema: { type: object, properties: { approved: { type: boolean } }, required: [approved] }
    on_error: [{ code: [external.lost], goto: $hold }, { goto: $ask }]
    switch:
      - { case: self.result.approved, goto: end }
      - raise: { code: refused, message: "${outputs.hold.id} was refused", data: "$: input.id" }
output:
  id: "$: input.id"
  hold: "$: outputs.hold.id"
  label: "${input.amount} for ${input.tags.b ?? 'nobody'}"
