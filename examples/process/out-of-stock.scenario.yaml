definition: place-order
input: { order_id: 9007199254740993, sku: tea-100, price: 19.99, quantity: 3 }
env: { GENROC_GLOBAL_SHOP_URL: "https://shop.example" }
answers:
  reserve: [{ status: 409, result: { reason: sold out } }]
expect:
  status: raised
  fault: { code: out_of_stock }
  actions:
    reserve: [{ method: POST, body: { quantity: 3 } }]
    charge: []
