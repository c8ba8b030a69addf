# Move the cursor from slot to slot, or misspell a field.
name: charge-order
input_schema:
  type: object
  properties:
    id: { type: integer }
    price: { type: number, description: "Of one unit." }
    qty: { type: integer, default: 1 }
  required: [id, price]

tasks:
  - id: charge
    action:
      type: fetch
      url: "https://shop.example/orders/${input.id}/charges"
      body:
        amount: "$: input.price * input.qty"
      responses:
        200:
          type: object
          properties:
            receipt: { type: string }
          required: [receipt]
    output: "$: self.result"
    switch: end

output:
  message: "order ${input.id} is paid: ${outputs.charge.receipt}"
