# A shape: each string is a slot. `$:` gives a value of any type, and `${ }` fills in text.
order: "$: id"
label: "order ${id} for ${customer.name}"
contact: "$: customer.phone ?? customer.email"
lines: "$: map(items, item => item.price * item.qty)"
shipping: "$: fixed(shipping * (1 + tax), 2)"
instalment: "$: round(total / 3, 2)"
