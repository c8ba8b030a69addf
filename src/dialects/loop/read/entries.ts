// The rules for the small mappings that the slot table meets: effects, criteria and the entries of a transform.

import type { YamlField } from "../../field.ts";
import * as messages from "../messages/structure.ts";
import { CRITERION_TYPES } from "../tables/kinds.ts";
import { filled, oneOf } from "./fields.ts";

export function inspectEffect(effect: YamlField): undefined {
  const emit = effect.given("emit");
  const tool = filled(effect, "tool");
  const kind = filled(emit, "kind");
  if (emit && tool) effect.reportAtStart(messages.effectHasBoth());
  else if (!emit && !tool) effect.reportAtStart(messages.effectHasNeither());
  else if (emit?.node.kind === "map" && !kind) emit.reportAtKey(messages.emitNeedsKind());
  else if (emit) effect.given("with")?.reportAtKey(messages.emitHasWith());
  tool?.string();
  kind?.string();
}

export function inspectCriterion(criterion: YamlField): undefined {
  oneOf(criterion.given("type"), CRITERION_TYPES, "type of criterion");
}

/** The key that gives a transform's entry its value. A blank template that nothing follows still gives its text. */
export function sourceOfEntry(entry: YamlField): "from" | "template" | "value" | undefined {
  if (filled(entry, "from")) return "from";
  if (filled(entry, "template")) return "template";
  if (entry.get("value")) return "value";
  return entry.given("template") && "template";
}

export function inspectTransformEntry(entry: YamlField): string | undefined {
  const source = sourceOfEntry(entry);
  if (source === undefined) entry.reportAtKey(messages.transformEntryEmpty());
  if (source === "value") warnOfTemplates(entry.nearest([source]));
  return source;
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
