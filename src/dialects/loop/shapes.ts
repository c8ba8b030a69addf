import { dataOf, hasUncheckedPart } from "../../document/convert.ts";
import type { YamlNode } from "../../document/nodes.ts";
import type { Shape } from "../../value/shape.ts";
import { isSlot, type LoopPart, type SlotPart } from "./parts.ts";
import type { ScopeName } from "./tables/roots.ts";

const TRANSFORM_SOURCES = ["from", "template", "value"];

/**
 * What a part evaluates to. In a mapping or list, that is the value slots of the part's own scope: its conditions, and
 * slots that read another context, stay as authored.
 */
export function shapeOfPart(part: LoopPart): Shape<SlotPart> {
  const { node } = part.field;
  return isSlot(part)
    ? { kind: "slot", slot: part, isUnchecked: node.isUnchecked }
    : shapeWithin(part.scope, part, node);
}

function shapeWithin(scope: ScopeName, part: LoopPart | undefined, node: YamlNode): Shape<SlotPart> {
  if (part?.scope !== scope || part.slot?.surface === "condition") {
    return { kind: "constant", value: dataOf(node), isUnchecked: hasUncheckedPart(node) };
  }
  const { isUnchecked } = node;
  if (isSlot(part)) return { kind: "slot", slot: part, isUnchecked };
  const below = (key: string | number, child: YamlNode): Shape<SlotPart> =>
    shapeWithin(scope, part.children.get(String(key)), child);
  if (node.kind === "scalar") return { kind: "constant", value: node.value };
  if (node.kind === "list")
    return { kind: "array", items: node.items.map((item, index) => below(index, item)), isUnchecked };
  const entries = Array.from(node.entries.values(), ({ key, value }) => [key, below(key, value)] as const);
  const from = part.children.get("from");
  if (!isSlot(from) || from.slot.surface !== "path") return { kind: "object", entries, isUnchecked };
  // The result of a transform's `from` becomes its `value`. Its other sources, such as `template`, are dropped so that
  // they cannot override it.
  const others = entries.filter(([key]) => !TRANSFORM_SOURCES.includes(key));
  return { kind: "object", entries: [["value", { kind: "slot", slot: from }], ...others] };
}
