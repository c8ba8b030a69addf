description: A charge that is interrupted is looked up, and never sent again.
definition: order
input: { id: 9007199254740993, amount: 19.99 }
env: { GENROC_GLOBAL_SHOP_URL: "https://shop.example" }
answers:
  approve: [{ result: { approved: true } }]
  charge: [{ error: { code: only_once.interrupted } }]
  look_up: [{ result: { id: ch-1 } }]
  ship: [{ status: 204 }]
expect:
  output: { order: 9007199254740993, charge: ch-1 }
  actions:
    charge: [{ body: { order: 9007199254740993, amount: 19.99 } }]
