# Waits for a person's approval, takes the payment through a child process, and asks the shop to ship.
name: order
input_schema:
  type: object
  properties:
    id: { type: integer }
    amount: { type: number }
  required: [id, amount]

config_schema:
  type: object
  properties:
    shop_url: { type: string }
  required: [shop_url]

tasks:
  - id: approve
    action:
      type: external
      input: "$: input"
      result_schema:
        type: object
        properties:
          approved: { type: boolean }
        required: [approved]
      timeout: 3d
    switch:
      - case: self.result.approved
        goto: next
      - raise: { code: refused, message: "order ${input.id} was not approved" }

  - id: pay
    action:
      type: child
      <<: "$process: ./payment.genroc.yaml"
      input: { order: "$: input.id", amount: "$: input.amount" }
    output: "$: self.result"
    switch: next

  - id: settle
    action: { type: delay, for: 1s }
    switch: next

  - id: ship
    action:
      type: fetch
      url: "${config.shop_url}/orders/${input.id}/shipment"
      method: put
    on_error:
      - code: ["http.5%", http.timeout, http.disconnected]
        retry: { retries: 5, delay: 500ms }
    switch: end

output:
  order: "$: input.id"
  charge: "$: outputs.pay.charge"
