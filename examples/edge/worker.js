// An edge worker that keeps the webhooks of paid orders and answers with each as an invoice. The body is never turned
// into JS values, so its 64-bit ids and its prices stay exact.
import { compile, SlotwiseError } from "slotwise";

const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });

const schema = object({
  event: { type: "string" },
  order: object({
    id: { type: "integer" },
    customer: object({ name: { type: "string" } }),
    items: { type: "array", items: object({ price: { type: "number" }, qty: { type: "integer" } }) },
  }),
});
const limits = { contextLength: 1024 * 1024 };

// Compiled once, at start-up, so that a misspelt field stops the worker from starting.
const isWanted = compile("event == 'order.paid'", { syntax: "cel", schema, limits });
const toInvoice = compile(
  {
    order: "$: order.id",
    label: "order ${order.id} for ${order.customer.name}",
    amounts: "$: map(order.items, item => item.price * item.qty)",
  },
  { schema, limits },
);

/** Stops once the body is over the limit, which slotwise then reports, so that a huge one is never held whole. */
async function readBody(request) {
  const chunks = [];
  let length = 0;
  for await (const chunk of request.body ?? []) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > limits.contextLength) break;
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

function answer(body) {
  if (new TextDecoder().decode(isWanted.evaluateJson(body)) !== "true") return new Response(null, { status: 204 });
  const headers = { "content-type": "application/json", "x-slotwise-engine": toInvoice.engine };
  return new Response(toInvoice.evaluateJson(body), { headers });
}

export default {
  async fetch(request) {
    if (request.method !== "POST") return new Response(null, { status: 405, headers: { allow: "POST" } });
    try {
      return answer(await readBody(request));
    } catch (error) {
      if (!(error instanceof SlotwiseError)) throw error;
      // A message holds paths and type names, never the body's values, so it is safe to send back.
      return Response.json({ code: error.code, message: error.diagnostics[0].message }, { status: 400 });
    }
  },
};
