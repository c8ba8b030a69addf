# Charges an order at most once. When nobody knows whether the charge went through, it asks the shop.
name: payment
input_schema:
  type: object
  properties:
    order: { type: integer }
    amount: { type: number }
  required: [order, amount]

config_schema:
  type: object
  properties:
    shop_url: { type: string }
    shop_key: { type: string, secret: true, default: demo-key }
  required: [shop_url]

tasks:
  - id: charge
    only_once: true
    action:
      type: fetch
      url: "${config.shop_url}/charges"
      headers: { authorization: "Bearer ${config.shop_key}" }
      body: "$: input"
      responses:
        201: { $ref: "#/$defs/charge" }
    on_error:
      - code: [only_once.interrupted, http.timeout, http.disconnected]
        goto: $look_up
    output: "$: self.result.id"
    switch: end

  - id: look_up
    action:
      type: fetch
      method: get
      url: "${config.shop_url}/charges"
      query: { order: "$: input.order" }
      headers: { authorization: "Bearer ${config.shop_key}" }
      responses:
        200: { $ref: "#/$defs/charge" }
    on_error:
      - code: [http.404]
        raise: { code: not_charged, message: "the charge for order ${input.order} never arrived" }
      - retry: 5
    output: "$: self.result.id"
    switch: end

output:
  charge: "$: outputs.charge ?? outputs.look_up"

$defs:
  charge:
    type: object
    properties:
      id: { type: string }
    required: [id]
