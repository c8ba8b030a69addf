// A link holds a whole draft in its fragment, which browsers send to no server: JSON, deflated, in base64url.
import type { Draft } from "../../protocol.ts";
import { readDraft, writeDraft } from "./draft-text.ts";

const PREFIX = "#draft=";
const MAX_FRAGMENT_LENGTH = 64_000;
const MAX_DRAFT_BYTES = 256_000;
/** A piece is inflated whole, to at most about a thousand times its size. */
const PIECE_BYTES = 256;

export function isLink(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

/** Nothing, if `draftIn` would refuse it as too large. */
export async function fragmentFor(draft: Draft): Promise<string | undefined> {
  const json = new Blob([writeDraft(draft)]);
  if (json.size > MAX_DRAFT_BYTES) return undefined;
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(""));
  const fragment = PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return fragment.length > MAX_FRAGMENT_LENGTH ? undefined : fragment;
}

export async function draftIn(fragment: string): Promise<Draft | "too large" | "damaged"> {
  if (fragment.length > MAX_FRAGMENT_LENGTH) return "too large";
  try {
    const binary = atob(fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    const json = await inflate(Uint8Array.from(binary, (character) => character.charCodeAt(0)));
    return json === undefined ? "too large" : (readDraft(json) ?? "damaged");
  } catch {
    return "damaged";
  }
}

/** Stops, and gives nothing, as soon as there is too much. */
async function inflate(deflated: Uint8Array<ArrayBuffer>): Promise<string | undefined> {
  let at = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      controller.enqueue(deflated.subarray(at, at + PIECE_BYTES));
      at += PIECE_BYTES;
      if (at >= deflated.length) controller.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0; size <= MAX_DRAFT_BYTES; ) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks).text();
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}
