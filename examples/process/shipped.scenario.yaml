description: The stock service fails once, the card is charged once, and the parcel leaves after the first poll.
definition: place-order
input: { order_id: 9007199254740993, sku: tea-100, price: 19.99, quantity: 3 }
answers:
  reserve: [{ status: 503 }, { status: 201, result: { hold: h-17 } }]
  charge: [{ status: 200 }]
  track: [{ result: {} }, { result: { tracking: RR123 } }]
expect:
  status: completed
  output: { total: 59.97, link: "https://parcels.example/RR123" }
  actions:
    charge: [{ body: { order: 9007199254740993, amount: 59.97 } }]
    wait: [{ for: 1h }]
