import type { Code } from "../../../source/codes.ts";
import type { Problem } from "../../../source/diagnostic.ts";
import { quote } from "../../../source/names.ts";
import type { YamlField } from "../../field.ts";
import { emitHasWith, filterTooBroad } from "../messages/structure.ts";
import { filled } from "../read/fields.ts";
import { SESSION_RECORD_KIND } from "../tables/event-kinds.ts";

/** Something that CompozyOS refuses to publish, although slotwise can evaluate it. */
export function unpublishable(code: Code, message: string, help?: string): Problem {
  return { code, message, help, onlyFailsLint: true };
}

export function retiredKey(key: string, replacement: string): Problem {
  return unpublishable("retired_key", `${quote(key)} has been retired`, `write ${replacement}`);
}

export function checkEffect(effect: YamlField): void {
  if (filled(effect.given("emit"), "kind") && !filled(effect, "tool")) effect.given("with")?.reportAtKey(emitHasWith());
}

export function refuseTemplate(field: YamlField): void {
  if (!field.text?.includes("{{")) return;
  const help = 'write the value, or take the whole runtime from an input: runtime: "{{ .inputs.<name> }}"';
  field.report(unpublishable("runtime_validation", "a field of a runtime cannot be a template", help));
}

export function checkSubscription(subscription: YamlField): void {
  const kind = subscription.get("kind");
  if (kind?.text === SESSION_RECORD_KIND && !filled(subscription, "filter")) kind.report(filterTooBroad());
}
