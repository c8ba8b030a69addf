import { hasUncheckedPart } from "../../../document/convert.ts";
import { getOwn } from "../../../value/kind.ts";
import type { YamlField } from "../../field.ts";
import { violationOf } from "../input-values.ts";
import { SPEEDS } from "../layout/shared.ts";
import * as messages from "../messages/inputs.ts";
import type { Input, NameTable } from "../model.ts";
import { INPUT_FORMS } from "../tables/kinds.ts";
import { filled } from "./fields.ts";

export function readInputs(root: YamlField): NameTable<Input> {
  const inputs = root.given("inputs");
  const byName = new Map(inputs?.entries().map(([name, field]) => [name, readInput(field)]));
  const mayHave = (name: string): boolean =>
    inputs ? inputs.node.kind !== "map" || inputs.mayHide(name) : root.mayHide("inputs");
  return { byName, names: [...byName.keys()], mayHave };
}

function readInput(field: YamlField): Input {
  const type = field.get("type")?.text ?? "";
  // Whether it is optional, and what it may be, can depend on any of its keys.
  const form = hasUncheckedPart(field.node) ? undefined : getOwn(INPUT_FORMS, type);
  const written = field.given("default");
  const input: Input = {
    field,
    form,
    choices: form && readChoices(field.given("enum"), type),
    isRequired: field.get("required")?.value() === true,
    default: written?.value(),
  };
  const violation = input.default === undefined ? undefined : violationOf(input, input.default);
  const speed = form === "runtime" ? filled(written, "speed") : undefined;
  if (violation) written?.report(messages.defaultInvalid(violation));
  else if (speed && !SPEEDS.includes(speed.text ?? "")) speed.report(messages.speedInvalid(SPEEDS));
  return input;
}

function readChoices(field: YamlField | undefined, type: string): string[] | undefined {
  if (!field) return undefined;
  if (type !== "string") field.reportAtKey(messages.enumNeedsString(type));
  else if (field.node.kind !== "list" || field.node.items.length === 0) field.report(messages.enumNeedsChoices());
  else return distinctChoices(field.items());
  return undefined;
}

/** A faulty enum is one fault, marked at its first bad choice. */
function distinctChoices(items: readonly YamlField[]): string[] | undefined {
  const choices = new Set<string>();
  for (const item of items) {
    const choice = item.text;
    if (!choice?.trim() || choices.has(choice)) {
      item.report(choice?.trim() ? messages.choiceRepeated(choice) : messages.choiceNotText());
      return undefined;
    }
    choices.add(choice);
  }
  return [...choices];
}
