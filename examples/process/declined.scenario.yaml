description: A declined card releases the stock that was held.
definition: place-order
input: { order_id: 7, sku: tea-100, price: 19.99 }
answers:
  reserve: [{ status: 201, result: { hold: h-17 } }]
  charge: [{ error: { code: pre.timeout } }, { status: 402, result: { reason: expired } }]
  release: [{ status: 204 }]
expect:
  status: raised
  fault: { code: declined, message: "the card was declined: expired" }
  actions:
    release: [{ method: DELETE, url: "https://shop.example/holds/h-17" }]
