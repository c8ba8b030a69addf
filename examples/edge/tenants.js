// What each tenant has asked to be told. A real router would load this from its store, and call `set` when it changes.

export const tenants = {
  acme: {
    settings: { shop: "acme" },
    rules: {
      invoices: {
        when: "event.type == 'order.paid' && event.shop == settings.shop",
        output: {
          order: "$: event.order.id",
          label: "order ${event.order.id} for ${event.order.customer.name}",
          amounts: "$: map(event.order.items, item => item.price * item.qty)",
        },
      },
    },
  },
  globex: {
    settings: { shops: ["acme", "globex"], bulk: 100 },
    rules: {
      bulk: {
        when: "event.shop in settings.shops && event.order.items.exists(item, item.qty >= settings.bulk)",
        output: "$: event.order.id",
      },
    },
  },
  initech: {
    settings: { shop: "initech" },
    rules: {
      chat: {
        when: "event.type == 'order.refunded' && event.shop == settings.shop",
        output: "Refunded order {{ .event.order.id }} of {{ .event.order.customer.name }}",
        syntax: "template",
      },
    },
  },
};
