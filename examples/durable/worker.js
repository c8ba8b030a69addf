// Checks each request, and hands it to the Durable Object of its run. docs/saved-runs.md lists the requests.
import { load, parseJson, stringifyJson } from "slotwise";
import { MAX_BYTES, readBody, refusal, refusalFor } from "./http.js";
import order from "./order.genroc.yaml";
import payment from "./payment.genroc.yaml";

export { DurableRun } from "./durable-run.js";

const files = { "order.genroc.yaml": order, "payment.genroc.yaml": payment };

// A faulty definition stops the worker from starting.
const fault = load(files).diagnostics.find(({ severity }) => severity === "error");
if (fault) throw new Error(`${fault.file}:${fault.line}: ${fault.message}`);

/** The dotted parts are those of a child. */
const ROUTE = /^\/runs\/(?<id>[\w-]{1,100}(?<child>(?:\.\d+)+)?)(?:\/steps\/(?<step>\d+))?$/;

export default {
  /** @param {Request} request @param {{ RUNS: DurableObjectNamespace, TOKEN?: string }} env @returns {Promise<Response>} */
  async fetch(request, env) {
    const isAllowed = await holdsToken(request, env.TOKEN);
    const { status, json } = isAllowed
      ? await route(request, env.RUNS)
      : refusal(401, "unauthorized", "send the token as Authorization: Bearer <token>");
    const headers = { "content-type": "application/json", ...(!isAllowed && { "www-authenticate": "Bearer" }) };
    return new Response(json, { status, headers });
  },
};

/**
 * With no token set, nobody is let in. Digests have one length, so comparing them takes the same time whatever was sent.
 * @param {Request} request @param {string | undefined} token @returns {Promise<boolean>}
 */
async function holdsToken({ headers }, token) {
  if (!token) return false;
  const digest = (text) => crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return crypto.subtle.timingSafeEqual(
    await digest(headers.get("authorization") ?? ""),
    await digest(`Bearer ${token}`),
  );
}

/** @param {Request} request @param {DurableObjectNamespace} runs @returns {Promise<import("./http.js").Reply>} */
async function route(request, runs) {
  const { id, child, step } = ROUTE.exec(new URL(request.url).pathname)?.groups ?? {};
  if (!id) return refusal(404, "unknown_path", "the paths are /runs/<id> and /runs/<id>/steps/<step>");
  const methods = step ? ["POST"] : child ? ["GET"] : ["GET", "PUT"];
  if (!methods.includes(request.method)) return refusal(405, "wrong_method", `this path takes ${methods.join(" or ")}`);
  const run = runs.getByName(id);
  if (request.method === "GET") return run.show();

  const text = await readBody(request);
  if (text === undefined) return refusal(413, "body_too_large", `a body may have ${MAX_BYTES} bytes`);
  if (step) return run.answer(Number(step), text);
  try {
    const { process, input = {}, ...others } = Object(parseJson(text));
    if (typeof process !== "string" || Object.keys(others).length > 0) {
      return refusal(400, "invalid_request", 'the body must be {"process": "<name>", "input": …}');
    }
    return await run.start({ id, files, process }, stringifyJson(input));
  } catch (error) {
    return refusalFor(error);
  }
}
