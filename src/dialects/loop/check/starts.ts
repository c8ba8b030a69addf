import * as messages from "../messages/structure.ts";
import type { LoopModel, Start } from "../model.ts";
import type { Suggester } from "../suggester.ts";

/** The faults of a start's mapping that are not inside one of its slots. */
export function checkMapping({ field, kind }: Start, { inputs }: LoopModel, suggester: Suggester): void {
  const mapping = field.given("input_mapping");
  if (mapping?.node.kind !== "map") return;
  for (const [name, value] of mapping.entries()) {
    if (kind === "schedule") {
      value.reportAtKey(messages.mappingOnSchedule());
      return;
    }
    const unknown = suggester.unknown("input", name, inputs);
    if (unknown) value.reportAtKey(unknown);
    if (!value.text?.trim()) value.report(messages.mappingNotDirect());
  }
}
