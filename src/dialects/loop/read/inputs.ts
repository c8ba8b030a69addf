import { nearestName } from "../../../source/names.ts";
import { getOwn } from "../../../value/kind.ts";
import type { YamlField } from "../../field.ts";
import { violationOf } from "../input-values.ts";
import * as messages from "../messages/inputs.ts";
import type { Input, InputForm, Named } from "../model.ts";
import { filled } from "./fields.ts";

const FORMS: Readonly<Record<string, InputForm>> = {
  string: "string",
  number: "number",
  boolean: "boolean",
  file: "string",
  agent: "string",
  ref: "string",
  runtime: "runtime",
};
const KEYS = ["type", "required", "default", "description", "enum", "ref"];
const REF_KINDS = ["skill", "loop", "worktree", "session", "workspace", "secret"];

export function readInputs(inputs: YamlField | undefined): Named<Input> {
  const byName = new Map(
    inputs
      ?.mapping()
      ?.entries()
      .map(([name, field]) => [name, readInput(field)]),
  );
  return { byName, names: [...byName.keys()], mayHave: () => inputs !== undefined && inputs.node.kind !== "map" };
}

function readInput(field: YamlField): Input {
  if (!field.isNull && !field.mapping()) return { field, isRequired: false };
  refuseOtherKeys(field, KEYS, "an input");
  field.given("description")?.string();
  const type = readType(field);
  if (type === "ref") checkRef(field);
  const written = field.given("default");
  const input: Input = {
    field,
    form: type === undefined ? undefined : FORMS[type],
    choices: type === undefined ? undefined : readChoices(field.given("enum"), type),
    isRequired: field.given("required")?.boolean() ?? false,
    default: written?.value(),
  };
  const violation = input.default === undefined ? undefined : violationOf(input, input.default);
  if (violation) written?.report(messages.defaultInvalid(violation));
  return input;
}

function refuseOtherKeys(mapping: YamlField, known: readonly string[], owner: string): void {
  if (mapping.isNull) return;
  for (const [key, member] of mapping.entries()) {
    if (!known.includes(key)) member.reportAtKey(messages.keyUnknown(owner, key, known));
  }
}

/** A misspelt key has been reported as unknown, so the key that it stands for is not also missing. */
function hasSlipFor(mapping: YamlField | undefined, key: string): boolean {
  return mapping?.node.kind === "map" && nearestName(key, mapping.node.entries.keys()) !== undefined;
}

function readType(input: YamlField): string | undefined {
  const field = filled(input, "type");
  const type = field?.string();
  if (!field && !hasSlipFor(input, "type")) input.reportAtKey(messages.typeRequired(Object.keys(FORMS)));
  if (type === undefined || getOwn(FORMS, type)) return type;
  field?.report(messages.typeInvalid(type, Object.keys(FORMS)));
  return undefined;
}

function checkRef(input: YamlField): void {
  const ref = input.given("ref");
  if (ref && !ref.mapping()) return;
  if (ref) refuseOtherKeys(ref, ["kind"], '"ref"');
  const field = filled(ref, "kind");
  const kind = field?.string();
  const isMisspelt = hasSlipFor(input, "ref") || hasSlipFor(ref, "kind");
  if (!field && !isMisspelt) input.reportAtKey(messages.refRequired(REF_KINDS));
  if (kind !== undefined && !REF_KINDS.includes(kind)) field?.report(messages.refKindInvalid(kind, REF_KINDS));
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
