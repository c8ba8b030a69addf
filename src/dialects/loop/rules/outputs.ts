// The rules that need to know what a node's output is declared to be.

import { quote, suggest, suggestName } from "../../../source/names.ts";
import { declaredType, elementType, fieldNames, hasKind, isFailed, isOpen, type Type } from "../../../types/type.ts";
import type { YamlField } from "../../field.ts";
import type { LoopNode } from "../model.ts";
import { filled } from "../read/fields.ts";
import { REF_KINDS } from "../tables/kinds.ts";
import { unpublishable } from "./shared.ts";

const ENTITY_KEY = "x-compozy-kind";
const ENTITY_KINDS = ["agent", ...REF_KINDS];
const EVENT_FIELDS = { events: "array", cursors: "object" } as const;

/** `output` is undefined when it is undeclared. */
export function checkOutput(node: LoopNode, output: Type | undefined): void {
  const { field, kind } = node;
  if (output && isFailed(output)) return;
  // A tool may declare its output in a place that only the daemon knows.
  if (output || kind !== "tool") {
    checkResultContract(field.given("result_contract"), output);
    if (node.nodeClass === "action") checkRespond(field, output);
  }
  if (kind === "ask") checkEntityKinds(field.get("params")?.get("expect"));
  if (kind === "watch-events" && output) checkEventOutput(field.given("produces"), output);
}

function checkResultContract(contract: YamlField | undefined, output: Type | undefined): void {
  const paths = ["failure_field", "message_field"].flatMap((key) => filled(contract, key)?.text ?? []);
  const path = paths.find((written) => !declares(output, written.trim().split(".")));
  if (path === undefined) return;
  const help = (output && suggest(path, fieldNames(output), "its fields are")) ?? "declare it with produces";
  contract?.reportAtKey(unpublishable("result_contract_invalid", `the output does not declare ${quote(path)}`, help));
}

function declares(output: Type | undefined, path: readonly string[]): boolean {
  const below = (type: Type | undefined, key: string): Type | undefined =>
    type && (isOpen(type) || isFailed(type) ? type : declaredType(elementType(type) ?? type, key));
  return path.reduce(below, output) !== undefined;
}

function checkRespond(node: YamlField, output: Type | undefined): void {
  const decisions = node.get("review")?.get("decisions");
  if (!decisions?.items().some(({ text }) => text === "respond")) return;
  if (output) checkEntityKinds(node.given("produces") ?? node.get("params")?.get("output_schema"));
  else {
    const message = "a reviewer can respond in the action's place only if its output is declared";
    decisions.reportAtKey(unpublishable("review_respond_schema_required", message, "declare it with produces"));
  }
}

function checkEntityKinds(schema: YamlField | undefined): void {
  const found = schema ? [schema] : [];
  for (const part of found) {
    for (const member of part.items()) found.push(member);
    for (const [key, member] of part.entries()) if (key !== ENTITY_KEY) found.push(member);
    const kind = part.get(ENTITY_KEY);
    if (!kind) continue;
    if (!ENTITY_KINDS.includes(kind.text ?? "")) {
      kind.report({
        ...unpublishable("request_entity_kind_invalid", "this is no kind of thing that can be picked"),
        ...suggestName(kind.text ?? "", ENTITY_KINDS, "the kinds are"),
      });
    } else if (part.get("type")?.text !== "string") {
      kind.report(unpublishable("request_entity_kind_invalid", `${ENTITY_KEY} needs type: string beside it`));
    }
  }
}

function checkEventOutput(produces: YamlField | undefined, output: Type): void {
  const fits = (key: string): boolean => {
    const type = declaredType(output, key);
    return (key === "events" || key === "cursors") && type !== undefined && hasKind(type, EVENT_FIELDS[key]);
  };
  if (fieldNames(output).every(fits)) return;
  const message = 'a watch-events node produces only "events", a list, and "cursors", an object';
  produces?.reportAtKey(unpublishable("watch_events_shape_invalid", message, "declare only those"));
}
