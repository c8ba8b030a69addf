import type { YamlField } from "../../field.ts";
import { unknownKind } from "../messages/structure.ts";
import type { LoopNode } from "../model.ts";
import { KINDS, type KindName, NODE_CLASSES, type NodeClass, TOOL_ID } from "../tables/kinds.ts";
import { readFanOut } from "./fan-out.ts";
import { filled } from "./fields.ts";
import { readNodePolicy } from "./policy.ts";

export function readNode(field: YamlField, tools: ReadonlyMap<string, unknown>): LoopNode {
  const idField = filled(field, "id");
  const id = idField?.node.isUnchecked ? undefined : idField?.text;
  const nodeClass = NODE_CLASSES.find((known) => known === field.get("class")?.text);
  const kind = nodeClass && readKind(field, nodeClass, tools);
  // A misspelt fan-out still gives `item` to the nodes after it.
  const isFanOut = kind === undefined ? field.given("collection") : kind === "fan-out";
  const fanOut = isFanOut ? readFanOut(field) : undefined;
  return { field, id, nodeClass, kind, fanOut, onEvalError: kind && readNodePolicy(field, kind) };
}

function readKind(node: YamlField, nodeClass: NodeClass, tools: ReadonlyMap<string, unknown>): KindName | undefined {
  const field = filled(node, "kind");
  const name = field?.text;
  if (!field) node.reportAtStart(unknownKind(nodeClass, undefined));
  if (name === undefined) return undefined;
  const kind = KINDS[nodeClass].find((known) => known === name);
  if (kind) return kind;
  if (nodeClass === "action" && (TOOL_ID.test(name) || tools.has(name))) return "tool";
  field?.report(unknownKind(nodeClass, name));
  return undefined;
}
