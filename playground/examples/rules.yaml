# The order is scanned once, however many rules there are.
warehouse/tea: items.exists(item, item.sku == 'tea')
billing/discount:
  when: tier == 'gold'
  output:
    off: "$: round(sum(items, item => item.price * item.qty) * 0.05, 2)"
mail/thanks:
  when: customer != ''
  syntax: template
  output: "Thank you, {{ .customer }}."
review/bulk: items.exists(item, item.qty >= 100)
