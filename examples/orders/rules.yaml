large: order.total >= 1000
notable:
  when: order.total >= least
  constants: { least: 50 }
  output: { total: "$: order.total" }
