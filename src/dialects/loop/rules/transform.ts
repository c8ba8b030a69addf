import type { YamlField } from "../../field.ts";
import * as messages from "../messages/structure.ts";
import { filled } from "../read/fields.ts";

/** The key that gives a transform's entry its value. A blank template that nothing follows still gives its text. */
export function sourceOfEntry(entry: YamlField): "from" | "template" | "value" | undefined {
  if (filled(entry, "from")) return "from";
  if (filled(entry, "template")) return "template";
  if (entry.get("value")) return "value";
  return entry.given("template") && "template";
}

export function checkTransformEntry(entry: YamlField): void {
  const source = sourceOfEntry(entry);
  if (source === undefined) entry.reportAtKey(messages.transformEntryEmpty());
  if (source === "value") warnOfTemplates(entry.nearest([source]));
}

function warnOfTemplates(literal: YamlField): void {
  if (literal.node.kind === "list") for (const item of literal.items()) warnOfTemplates(item);
  else if (literal.node.kind === "map") for (const [, member] of literal.entries()) warnOfTemplates(member);
  else {
    const shape = literal.shape();
    const start = literal.text?.indexOf("{{") ?? -1;
    if (shape.kind !== "slot" || start < 0) return;
    literal.reporter.reportInSlot(shape.slot, [{ ...messages.templateInLiteral(), span: { start, end: start + 2 } }]);
  }
}
