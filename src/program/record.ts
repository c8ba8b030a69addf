// One record as a caller gives it, made ready for an engine.

import { withoutMark } from "../engines/line-breaks.ts";
import type { Limits } from "../source/limits.ts";
import { exceedsBytes } from "../value/text.ts";
import { isBytes, notBytes } from "./bytes.ts";
import { tooLong } from "./lines.ts";

const BYTE_ORDER_MARK = 0xfeff;

export function checkedText(json: string, limits: Limits): string {
  const text = json.charCodeAt(0) === BYTE_ORDER_MARK ? json.slice(1) : json;
  if (exceedsBytes(text, limits.contextLength)) throw tooLong(limits);
  return text;
}

export function checkedBytes(json: unknown, limits: Limits): Uint8Array {
  if (!isBytes(json)) throw notBytes(json, "JSON must be given as a string or a Uint8Array");
  const bytes = withoutMark(json);
  if (bytes.length > limits.contextLength) throw tooLong(limits);
  return bytes;
}
