name: place-order
input_schema:
  type: object
  properties:
    sku: { type: string }
    count: { type: integer }
    state: { type: string, enum: [new, paid] }
  required: [sku, state]
tasks:
  - id: reserve
    action:
      type: fetch
      url: "https://shop.example/stock/${input.skuu}"
      method: psot
      body: { count: "$: input.count + 1" }
      responses:
        200: { type: object, properties: { hold: { type: string } }, required: [hold] }
    on_eror:
      - { code: [http.503], retry: 2 }
    output: "$: self.result"
    switch:
      - { case: 'input.state == "payed"', goto: $shipp }
      - goto: end
  - id: ship
    output: "$: outputs.reserve.hold * 2"
    switch: end
