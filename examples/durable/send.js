import { parseJson, stringifyJson } from "slotwise";
import { readBody } from "./http.js";

/** @typedef {import("slotwise").Answer | { error: import("slotwise").Failure }} Outcome */

/**
 * Performs a fetch action.
 * @param {import("slotwise").FetchAction} action @param {number} timeoutMs @returns {Promise<Outcome>}
 */
export async function send(action, timeoutMs) {
  let request;
  try {
    request = requestFor(action);
  } catch {
    return { error: { code: "pre.error", message: "the URL, the method or a header is not valid" } };
  }
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetch(request, { signal });
    const text = await readBody(response);
    if (text === undefined) return { error: { code: "result.too_large" } };
    return { status: response.status, headers: response.headers, result: resultOf(text) };
  } catch {
    // `fetch` does not say whether the request left, so this is never one of the `pre.` errors that are safe to retry.
    return { error: { code: signal.aborted ? "http.timeout" : "http.disconnected" } };
  }
}

/** @param {import("slotwise").FetchAction} action @returns {Request} */
function requestFor({ url, method, query = {}, headers: given, body }) {
  const target = new URL(url);
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values].flat()) target.searchParams.append(name, String(value));
  }
  const headers = new Headers(given);
  if (body !== undefined && !headers.has("content-type")) headers.set("content-type", "application/json");
  // A redirect would send the action a second time, with its headers, to a place that the definition does not name.
  return new Request(target, {
    method,
    headers,
    redirect: "manual",
    body: body === undefined ? null : stringifyJson(body),
  });
}

/**
 * What is not JSON is handed on as a string, which a task that declares its result then refuses.
 * @param {string} text @returns {unknown}
 */
function resultOf(text) {
  try {
    return text === "" ? null : parseJson(text);
  } catch {
    return text;
  }
}
