// A draft as JSON, which is how a link and the browser's storage hold it.
import type { Draft } from "../../protocol.ts";
import { isMode } from "../modes.ts";

export function writeDraft({ mode, source, context, schema, cursor }: Draft): string {
  return JSON.stringify({ mode, source, context, schema, cursor });
}

/** Nothing, if the text is not a draft. */
export function readDraft(text: string): Draft | undefined {
  try {
    const { mode, source, context, schema, cursor } = JSON.parse(text);
    const hasTexts = [source, context, schema].every((pane) => typeof pane === "string");
    return isMode(mode) && hasTexts && Number.isInteger(cursor) ? { mode, source, context, schema, cursor } : undefined;
  } catch {
    return undefined;
  }
}
