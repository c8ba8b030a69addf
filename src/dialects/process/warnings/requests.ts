import { scalarOf, writtenSpan } from "../../../document/convert.ts";
import type { Fetch, Leaf, SlotModel } from "../model.ts";
import { leavesOf, literalOf } from "../shapes.ts";
import { trailingNewline, unknownMethod } from "./messages.ts";

const METHODS = [
  ...["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "CONNECT", "QUERY"],
  ...["PROPFIND", "PROPPATCH", "MKCOL", "COPY", "MOVE", "LOCK", "UNLOCK", "REPORT", "SEARCH", "PURGE"],
];

/** Warns of what a fetch would send that no server expects. `faultyIn` gives the addresses of the leaves that have errors. */
export function warnOfRequest(fetch: Fetch, faultyIn: (slot: SlotModel) => ReadonlySet<string | undefined>): void {
  const literal = literalOf(fetch.method?.shape);
  const method = typeof literal === "string" ? literal.trim().toUpperCase() : "";
  if (method !== "" && !METHODS.includes(method)) fetch.method?.field.report(unknownMethod(method, METHODS));
  for (const slot of [fetch.url, fetch.headers, fetch.query].filter((given) => given !== undefined)) {
    const blocks = leavesOf(slot.shape).filter(endsInBlockNewline);
    const faulty = blocks.length > 0 ? faultyIn(slot) : undefined;
    for (const { text } of blocks.filter((leaf) => !faulty?.has(leaf.text.address))) {
      const { start } = writtenSpan(text);
      slot.field.reporter.report({ ...trailingNewline(), span: { start, end: start + 1 } }, text.address);
    }
  }
}

function endsInBlockNewline({ text, tree, syntaxFaults }: Leaf): boolean {
  if (!text.text.endsWith("\n") || syntaxFaults?.length || tree?.kind === "expression") return false;
  return "|>".includes(text.file.text[writtenSpan(text).start]) && !scalarOf(text)?.hasUnknownText;
}
