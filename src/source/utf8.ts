import { problemError } from "./error.ts";
import { NOT_UTF8 } from "./json-error.ts";

const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Strict, and keeps a byte-order mark: the readers of JSON and YAML drop it, since strings can hold one too. */
export function decodeUtf8(bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes);
  } catch {
    throw problemError("evaluate", NOT_UTF8);
  }
}
