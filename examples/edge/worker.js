// An edge worker that routes each webhook to the tenants whose rules match it. The body is scanned once for all rules, and
// is never turned into JS values, so its 64-bit ids and its prices stay exact.
import { environment, SlotwiseError } from "slotwise";
import { tenants } from "./tenants.js";

const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });

const schema = object({
  type: { type: "string" },
  shop: { type: "string" },
  order: object({
    id: { type: "integer" },
    customer: object({ name: { type: "string" } }),
    items: { type: "array", items: object({ price: { type: "number" }, qty: { type: "integer" } }) },
  }),
});
const limits = { contextLength: 1024 * 1024 };

// Compiled once, at start-up, so that a misspelt field stops the worker from starting. A tenant's settings are constants
// of its own rules: no other rule can read them, and no value is pasted into a source.
const router = environment({ root: "event", schema, limits }).rules(
  Object.entries(tenants).flatMap(([tenant, { settings, rules }]) =>
    Object.entries(rules).map(([name, rule]) => [`${tenant}/${name}`, { ...rule, constants: { settings } }]),
  ),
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

/** A real router would queue each delivery for its tenant. This one answers with them. */
function answer(body) {
  const { matches, errors } = router.matchJson(body);
  if (matches.length === 0 && errors.length === 0) return new Response(null, { status: 204 });
  // An output is JSON text already. Parsing it would round its numbers.
  const deliveries = matches.map(
    ({ id, output }) => `{"rule":${JSON.stringify(id)},"body":${new TextDecoder().decode(output)}}`,
  );
  const failures = errors.map(({ id, error }) => ({ rule: id, ...describe(error) }));
  const headers = { "content-type": "application/json", "x-slotwise-engine": router.engine };
  return new Response(`{"deliveries":[${deliveries}],"failures":${JSON.stringify(failures)}}`, { headers });
}

/** A message holds paths and type names, never the body's values, so it is safe to send back. */
function describe({ code, diagnostics }) {
  return { code, message: diagnostics[0].message };
}

export default {
  async fetch(request) {
    if (request.method !== "POST") return new Response(null, { status: 405, headers: { allow: "POST" } });
    try {
      return answer(await readBody(request));
    } catch (error) {
      if (!(error instanceof SlotwiseError)) throw error;
      return Response.json(describe(error), { status: 400 });
    }
  },
};
