import { SlotwiseError, stringifyJson } from "slotwise";

/** For a request, a response and a snapshot alike. */
export const MAX_BYTES = 1024 * 1024;

/** @typedef {{ status: number, json: string }} Reply A response as data, which can leave a Durable Object. */

/** @param {number} status @param {unknown} body @returns {Reply} */
export function reply(status, body) {
  return { status, json: stringifyJson(body) };
}

/** @param {number} status @param {string} code @param {string} message @returns {Reply} */
export function refusal(status, code, message) {
  return reply(status, { code, message });
}

/**
 * A message of slotwise's holds paths and type names, never values, so it is safe to send back.
 * @param {unknown} error @returns {Reply}
 */
export function refusalFor(error) {
  if (!(error instanceof SlotwiseError)) throw error;
  const [{ code, message, help }] = error.diagnostics;
  return reply(code === "limit_exceeded" ? 413 : 400, { code, message, help });
}

/**
 * Nothing if the body is too large, which is found without holding all of it.
 * @param {Request | Response} message @returns {Promise<string | undefined>}
 */
export async function readBody({ body }) {
  const chunks = [];
  let length = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > MAX_BYTES) return undefined;
  }
  return new Blob(chunks).text();
}
