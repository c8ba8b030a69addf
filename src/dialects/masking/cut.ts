import { exceedsBytes } from "../../value/text.ts";

const ELLIPSIS_BYTES = 3;

/** A longer text is cut between characters, and ends in `…` within the limit. */
export function cutToBytes(text: string, limit: number): string {
  if (!exceedsBytes(text, limit)) return text;
  const { read } = new TextEncoder().encodeInto(text.slice(0, limit), new Uint8Array(limit - ELLIPSIS_BYTES));
  return `${text.slice(0, read)}…`;
}
