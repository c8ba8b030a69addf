// The output of a transform and the item of a fan-out take their types from paths, which may lead to more of the same.

import { typeOfValue } from "../../../types/shape-type.ts";
import {
  elementType,
  FAILED,
  hasKind,
  isFailed,
  isUnknown,
  OPEN,
  objectOf,
  STRING,
  type Type,
} from "../../../types/type.ts";
import { postOrder } from "../../digraph.ts";
import type { YamlField } from "../../field.ts";
import type { LoopNode } from "../model.ts";
import { isSlot, type LoopPart, partBelow, type SlotPart } from "../parts.ts";
import { sourceOfEntry } from "../rules/transform.ts";
import { onlyFields } from "../scope/followed.ts";
import { providerOf } from "../scope/lanes.ts";
import type { Outputs } from "../scope/outputs.ts";
import { isHistoryRoot } from "../tables/roots.ts";
import type { DeclaredOutput } from "./declared-outputs.ts";
import type { LoopSlotChecker } from "./slot-checker.ts";

/**
 * Fills `outputs`, each type after those that it is read from. History can lead a type back to itself, and it is open
 * at that point. The slots' faults are not reported here, but by the check that follows.
 */
export function solveOutputs(
  tops: readonly LoopPart[],
  declared: (node: LoopNode) => DeclaredOutput,
  checker: LoopSlotChecker,
  outputs: Outputs,
): void {
  const inferred = new Map<LoopNode, LoopPart>();
  for (const part of tops) {
    const { node } = part.owner;
    if (!node) continue;
    const { type, followed } = declared(node);
    const needsMap = node.kind === "transform" && !type;
    if (type || needsMap) outputs.ofNodes.set(node, type ?? OPEN);
    if (followed) outputs.followed.set(node, followed);
    if (needsMap) outputs.followed.set(node, onlyFields(partBelow(part, "params", "map")?.field.keys() ?? []));
    if (needsMap || node.kind === "fan-out") inferred.set(node, part);
  }
  const needs = (node: LoopNode): LoopNode[] =>
    pathSlots(inferred.get(node)).flatMap((slot) => nodeBehind(slot, checker.directPath(slot)) ?? []);

  for (const node of postOrder([...inferred.keys()], needs)) {
    const part = inferred.get(node);
    if (!part) continue;
    if (node.kind === "fan-out") outputs.elements.set(node, elementOf(partBelow(part, "collection"), checker));
    else outputs.ofNodes.set(node, transformType(partBelow(part, "params", "map"), checker));
  }
}

function pathSlots(node: LoopPart | undefined): SlotPart[] {
  const entries = partBelow(node, "params", "map")?.children.values() ?? [];
  return [partBelow(node, "collection"), ...Array.from(entries, (entry) => partBelow(entry, "from"))].filter(isSlot);
}

/** The node whose output or item a path leads into. */
function nodeBehind(slot: SlotPart, [root = "", second, third]: readonly string[]): LoopNode | undefined {
  const { byName } = slot.owner.graph.ids;
  if (root === "nodes") return byName.get(second);
  return isHistoryRoot(root) ? byName.get(third) : providerOf(root, slot);
}

function elementOf(collection: LoopPart | undefined, checker: LoopSlotChecker): Type {
  const type = isSlot(collection) ? checker.check(collection).type : FAILED;
  if (isFailed(type)) return FAILED;
  if (hasKind(type, "string", "unknown")) return OPEN;
  const element = elementType(type);
  return element && isUnknown(element) ? OPEN : (element ?? FAILED);
}

function transformType(map: LoopPart | undefined, checker: LoopSlotChecker): Type {
  if (!map || map.field.entries().length === 0) return FAILED;
  return objectOf(
    map.field.entries().map(([key, entry]) => [key, entryType(entry, partBelow(map, key, "from"), checker)]),
  );
}

function entryType(entry: YamlField, from: LoopPart | undefined, checker: LoopSlotChecker): Type {
  if (isSlot(from)) return checker.check(from).type;
  const source = sourceOfEntry(entry);
  if (source === "value") return typeOfValue(entry.nearest([source]).value());
  return source === "template" ? STRING : FAILED;
}
