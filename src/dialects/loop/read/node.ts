import type { YamlField } from "../../field.ts";
import * as messages from "../messages/structure.ts";
import type { Input, LoopNode, Named } from "../model.ts";
import type { Suggester } from "../suggester.ts";
import { eventKinds, payloadFields, SESSION_RECORD_KIND } from "../tables/event-kinds.ts";
import { KINDS, type KindName, NODE_CLASSES, type NodeClass, TOOL_ID } from "../tables/kinds.ts";
import { readFanOut } from "./fan-out.ts";
import { filled, lacksItems, mappingsIn, NAME, oneOf } from "./fields.ts";
import { readNodePolicy } from "./policy.ts";

/** What a node may name outside its graph. */
export interface Surroundings {
  readonly inputs: Named<Input>;
  readonly tools: ReadonlyMap<string, unknown>;
  readonly suggester: Suggester;
}

const RESERVED_IDS = ["budget", "contract"];

/** What each kind needs besides well-formed slots. Fan-outs and the targets of routes have files of their own. */
const RULES: Readonly<Partial<Record<KindName, (node: YamlField, surroundings: Surroundings) => void>>> = {
  "run-agent": (node) => requireParams(node, ["agent", "prompt"]),
  "run-loop": (node) => requireParams(node, ["loop"]),
  transform: checkTransform,
  branch: (node) => requireCondition(node, node, "condition"),
  route: checkRoute,
  input: checkInputRef,
  "file-import": checkFileImport,
  "watch-events": checkSubscriptions,
};

export function readNode(field: YamlField, surroundings: Surroundings): LoopNode {
  const id = readId(field);
  const nodeClass = readClass(field);
  const kind = nodeClass && readKind(field, nodeClass, surroundings);
  if (kind === undefined) {
    // A misspelt fan-out still gives `item` to the nodes after it.
    return { field, id, nodeClass, fanOut: field.given("collection") && readFanOut(field) };
  }
  RULES[kind]?.(field, surroundings);
  if (kind !== "watch-events") field.given("events")?.reportAtKey(messages.eventsMisplaced());
  const fanOut = kind === "fan-out" ? readFanOut(field) : undefined;
  return { field, id, nodeClass, kind, fanOut, onEvalError: readNodePolicy(field, kind) };
}

function readId(node: YamlField): string | undefined {
  const field = filled(node, "id");
  if (!field) node.reportAtStart(messages.idMissing());
  else if (field.node.kind !== "scalar") field.string();
  else if (field.text === undefined || !NAME.test(field.text)) field.report(messages.idMalformed(field.text));
  else if (RESERVED_IDS.includes(field.text)) field.report(messages.idReserved(field.text));
  return field?.text;
}

function readClass(node: YamlField): NodeClass | undefined {
  const field = filled(node, "class");
  const name = field?.string();
  const nodeClass = NODE_CLASSES.find((known) => known === name);
  if (!field) node.reportAtStart(messages.unknownClass(undefined));
  else if (name !== undefined && !nodeClass) field.report(messages.unknownClass(name));
  return nodeClass;
}

function readKind(node: YamlField, nodeClass: NodeClass, { tools }: Surroundings): KindName | undefined {
  const field = filled(node, "kind");
  const name = field?.string();
  if (!field) node.reportAtStart(messages.unknownKind(nodeClass, undefined));
  if (name === undefined) return undefined;
  const kind = KINDS[nodeClass].find((known) => known === name);
  if (kind) return kind;
  if (nodeClass === "action" && (TOOL_ID.test(name) || tools.has(name))) return "tool";
  field?.report(messages.unknownKind(nodeClass, name));
  return undefined;
}

/** Params of the wrong YAML type are reported by the slot table, and not again for each key that they lack. */
function hasReadableParams(node: YamlField): boolean {
  return (node.given("params")?.node.kind ?? "map") === "map";
}

function requireParams(node: YamlField, keys: readonly string[]): void {
  if (!hasReadableParams(node)) return;
  const missing: string[] = [];
  for (const key of keys) {
    const param = filled(node.given("params"), key);
    if (param) param.string();
    else missing.push(`params.${key}`);
  }
  if (missing.length > 0) node.reportAtStart(messages.fieldRequired(missing.join(" and ")));
}

function checkTransform(node: YamlField): void {
  const map = node.given("params")?.given("map")?.node;
  const isEmpty = map === undefined || (map.kind === "map" && map.entries.size === 0);
  if (isEmpty && hasReadableParams(node)) node.reportAtStart(messages.fieldRequired("params.map"));
}

function requireCondition(node: YamlField, holder: YamlField, key: string): void {
  if (!filled(holder, key)) node.reportAtStart(messages.conditionRequired(key));
}

function checkRoute(node: YamlField): void {
  if (lacksItems(node, "routes")) node.reportAtStart(messages.routesRequired());
  if (!filled(node, "default")) node.reportAtStart(messages.defaultRequired());
  for (const route of mappingsIn(node.given("routes"))) {
    requireCondition(node, route, "when");
    if (!filled(route, "to")) node.reportAtStart(messages.routeNeedsTarget());
  }
}

function checkInputRef(node: YamlField, { inputs, suggester }: Surroundings): void {
  const field = filled(node, "input_ref");
  const name = field?.string();
  if (!field) node.reportAtStart(messages.inputRefRequired(inputs.names));
  const unknown = name === undefined ? undefined : suggester.unknown("input", name, inputs);
  if (unknown) field?.report(unknown);
}

function checkFileImport(node: YamlField): void {
  if (!filled(node, "pattern")) node.reportAtStart(messages.fieldRequired("pattern"));
  oneOf(filled(node, "parse"), ["json", "text"], "way to parse a file");
}

function checkSubscriptions(node: YamlField): void {
  if (lacksItems(node, "events")) node.reportAtStart(messages.subscriptionRequired());
  for (const subscription of mappingsIn(node.given("events"))) {
    const field = filled(subscription, "kind");
    const kind = field?.string();
    if (!field) subscription.reportAtStart(messages.unknownEventKind(undefined, eventKinds()));
    else if (kind !== undefined && !payloadFields(kind)) field.report(messages.unknownEventKind(kind, eventKinds()));
    else if (kind === SESSION_RECORD_KIND && !filled(subscription, "filter")) field.report(messages.filterTooBroad());
  }
}
