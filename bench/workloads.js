// Each workload as slotwise takes it, and as each peer whose language can say the same thing does.

import Decimal from "decimal.js";

const string = { type: "string" };
const number = { type: "number" };
const integer = { type: "integer" };
const nullableString = { type: ["string", "null"] };

/** @param {Record<string, object>} properties */
function object(properties) {
  return { type: "object", properties, required: Object.keys(properties) };
}

const event = object({
  seq: integer,
  kind: string,
  at: string,
  task_id: string,
  payload: object({
    from_status: string,
    to_status: { enum: ["completed", "failed", "blocked"] },
    score: { type: "number", minimum: 0, maximum: 1 },
  }),
});
const inputs = object({ task_id: string, topic: string, urgent: { type: "boolean" } });
const config = object({ base_url: string, tax: number, fx_rate: number });
const input = object({
  order_id: integer,
  customer: object({
    name: string,
    email: string,
    phone: nullableString,
    address: object({ city: string, zip: string }),
  }),
  items: { type: "array", items: object({ sku: string, name: string, price: number, qty: integer }) },
  price: number,
  qty: { type: "integer", minimum: 1 },
  discount: number,
  shipping: number,
  installments: integer,
  note: nullableString,
});

// decimal.js rounds every result to its precision, so only division is given slotwise's 34 digits.
const Exact = Decimal.clone({ precision: 200 });
const Quotient = Decimal.clone({ precision: 34, rounding: Decimal.ROUND_HALF_UP });

/** @param {unknown} value A JS number or a LosslessNumber. */
const exact = (value) => new Exact(String(value));

/** @param {Decimal} dividend @param {unknown} divisor */
const divide = (dividend, divisor) => new Exact(Quotient.div(dividend, String(divisor)));

/**
 * @typedef {object} Workload
 * @property {"expr" | "template" | "cel"} syntax
 * @property {string | object} source
 * @property {object} schema
 * @property {(context: any) => unknown} byHand The reference that every other output is checked against.
 * @property {string} [cel]
 * @property {string} [jsonata]
 * @property {string} [handlebars]
 * @property {string} [liquid]
 */

const TOTAL = "input.price * input.qty * (1.0 + config.tax)";

/** @type {Workload} */
const body = {
  syntax: "expr",
  schema: object({ config, input }),
  source: {
    id: "$: input.order_id",
    email: "$: input.customer.email",
    city: "$: input.customer.address.city",
    note: '$: input.note ?? "none"',
    url: "${config.base_url}/orders/${input.order_id}",
    greeting: "Dear ${input.customer.name},",
    total: "$: input.price * input.qty * (1 + config.tax)",
    installment: "$: input.price / input.installments",
  },
  cel: `{
    "id": input.order_id, "email": input.customer.email, "city": input.customer.address.city,
    "note": input.note == null ? "none" : input.note,
    "url": config.base_url + "/orders/" + string(input.order_id), "greeting": "Dear " + input.customer.name + ",",
    "total": ${TOTAL}, "installment": input.price / input.installments
  }`,
  jsonata: `{
    "id": input.order_id, "email": input.customer.email, "city": input.customer.address.city,
    "note": input.note = null ? "none" : input.note,
    "url": config.base_url & "/orders/" & input.order_id, "greeting": "Dear " & input.customer.name & ",",
    "total": ${TOTAL}, "installment": input.price / input.installments
  }`,
  byHand: ({ input, config }) => ({
    id: input.order_id,
    email: input.customer.email,
    city: input.customer.address.city,
    note: input.note ?? "none",
    url: `${config.base_url}/orders/${input.order_id}`,
    greeting: `Dear ${input.customer.name},`,
    total: exact(input.price).times(exact(input.qty)).times(exact(config.tax).plus(1)),
    installment: divide(exact(input.price), input.installments),
  }),
};

const FILTER =
  "event.payload.to_status == 'completed' && event.task_id == inputs.task_id && event.payload.score >= 0.9";
const WORDY_FILTER = FILTER.replaceAll("&&", "and");

/** @type {Workload} */
const filter = {
  syntax: "cel",
  schema: object({ event, inputs }),
  source: FILTER,
  cel: FILTER,
  jsonata: WORDY_FILTER.replaceAll("==", "="),
  liquid: WORDY_FILTER,
  byHand: ({ event, inputs }) =>
    event.payload.to_status === "completed" &&
    event.task_id === inputs.task_id &&
    exact(event.payload.score).gte("0.9"),
};

const URGENT = "This order is urgent. Put anything that would delay it first, and say who can unblock it.\n";

/** The prompt's text, with each changing part as one language writes it. @param {Record<string, unknown>} part */
function promptText(part) {
  return `You are reviewing an order before it is released to the warehouse. Work only from the facts below, and say so
when one that you need is missing. Do not contact the customer, and do not change the order yourself.

## Order ${part.id}

It was placed by ${part.name} for delivery to ${part.city}, and concerns "${part.topic}".
${part.urgency}
## Lines

${part.lines}
## What to check

1. Every line has a plausible price and quantity for its description. A slipped decimal point is the commonest
   mistake, followed by a quantity that was typed into the price.
2. No two lines describe the same article under different codes. If they do, name the one that should be kept.
3. The delivery city is one that we serve. Orders for other cities are held, never cancelled.
4. Nothing in the order suggests a resale: many units of one costly article, or a name that looks like a company's.

## How to answer

Reply with one JSON object that has the keys "decision" ("release" or "hold"), "reasons" (a list of short sentences,
the most serious first) and "confidence" (a number from 0 to 1). Quote a line's code whenever you mention it, so that
the person who reads your answer can find it. Hold the order if you are unsure: a late parcel costs less than a wrong one.

When you hold an order, add the key "question" with the one thing that a person should find out first. Keep it to a
single sentence that can be answered with yes or no, and do not repeat the reasons in it.
`;
}

/** @type {Workload} */
const prompt = {
  syntax: "template",
  schema: object({ inputs, input }),
  source: promptText({
    id: "{{ .input.order_id }}",
    name: "{{ .input.customer.name }}",
    city: "{{ .input.customer.address.city }}",
    topic: "{{ .inputs.topic }}",
    urgency: `{{ if .inputs.urgent }}${URGENT}{{ end }}`,
    lines: "{{ range .input.items }}- {{ .name }} at {{ .price }}\n{{ end }}",
  }),
  handlebars: promptText({
    id: "{{input.order_id}}",
    name: "{{input.customer.name}}",
    city: "{{input.customer.address.city}}",
    topic: "{{inputs.topic}}",
    // Handlebars drops the line of a block's closing tag when nothing else is on it.
    urgency: `{{#if inputs.urgent}}${URGENT}{{/if}}\n`,
    lines: "{{#each input.items}}- {{name}} at {{price}}\n{{/each}}\n",
  }),
  liquid: promptText({
    id: "{{ input.order_id }}",
    name: "{{ input.customer.name }}",
    city: "{{ input.customer.address.city }}",
    topic: "{{ inputs.topic }}",
    urgency: `{% if inputs.urgent %}${URGENT}{% endif %}`,
    lines: "{% for item in input.items %}- {{ item.name }} at {{ item.price }}\n{% endfor %}",
  }),
  byHand: ({ input, inputs }) =>
    promptText({
      id: input.order_id,
      name: input.customer.name,
      city: input.customer.address.city,
      topic: inputs.topic,
      urgency: inputs.urgent ? URGENT : "",
      lines: input.items.map((item) => `- ${item.name} at ${item.price}\n`).join(""),
    }),
};

const INVOICE = `((input.price * input.qty - input.discount) * (1.0 + config.tax) + input.shipping * (1.0 + config.tax))
  / config.fx_rate + input.price * input.qty * 0.02 / input.installments`;

/** @type {Workload} */
const invoice = {
  syntax: "expr",
  schema: object({ config, input }),
  source: `$: ${INVOICE}`,
  cel: INVOICE,
  jsonata: INVOICE,
  byHand: ({ input, config }) => {
    const goods = exact(input.price).times(exact(input.qty));
    const taxed = exact(config.tax).plus(1);
    const gross = goods.minus(exact(input.discount)).times(taxed).plus(exact(input.shipping).times(taxed));
    return divide(gross, config.fx_rate).plus(divide(goods.times("0.02"), input.installments));
  },
};

/** @type {Workload} */
const label = {
  syntax: "expr",
  schema: object({ input }),
  source: "order ${input.order_id}",
  cel: '"order " + string(input.order_id)',
  jsonata: '"order " & input.order_id',
  handlebars: "order {{input.order_id}}",
  liquid: "order {{ input.order_id }}",
  byHand: ({ input }) => `order ${input.order_id}`,
};

export const WORKLOADS = { body, filter, prompt, invoice, label };
