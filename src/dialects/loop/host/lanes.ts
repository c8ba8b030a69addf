import { LANE_STEPS } from "../../../../assembly/shared/steps.ts";
import { SlotwiseError } from "../../../source/error.ts";
import { toJson } from "../../../value/json.ts";
import { readJson } from "../../../value/json-reader.ts";
import { isArray, kindOf } from "../../../value/kind.ts";
import type { Value, ValueObject } from "../../../value/value.ts";
import type { Lane } from "../loop.ts";
import { collectionNotList } from "../messages/graph.ts";
import type { Alias } from "../model.ts";
import { isSlot, partBelow, type SlotPart } from "../parts.ts";
import { atSlot, type HostCall, requireObject } from "./call.ts";
import { decideCondition } from "./decide.ts";

export function lanes(call: HostCall, id: string, given: unknown): Lane[] {
  const { node, part } = call.node(id, "a fan-out", ({ kind }) => kind === "fan-out");
  const context = requireObject(given, "the context");
  const collection = partBelow(part, "collection");
  const filter = partBelow(part, "filter");
  if (!node.fanOut || !isSlot(collection)) return [];
  const { batchSize, aliases } = node.fanOut;

  const elements = listOf(call, collection, context);
  call.budget.spend(elements.length * (LANE_STEPS + (filter ? Object.keys(context).length : 0)));
  const kept = [...elements.keys()].filter(
    (index) => !isSlot(filter) || passes(call, filter, { ...context, ...rootsOf(elements[index], index, aliases) }),
  );
  return Array.from({ length: Math.ceil(kept.length / batchSize) }, (_, lane) => {
    const batch = kept.slice(lane * batchSize, (lane + 1) * batchSize).map((index) => elements[index] ?? null);
    return rootsOf(toJson(batchSize > 1 ? batch : batch[0], call.budget), kept[lane * batchSize], aliases);
  });
}

function rootsOf<Item>(item: Item, index: number, aliases: readonly Alias[]): { item: Item; index: number } {
  const roots = { item, index };
  return { ...roots, ...Object.fromEntries(aliases.map(({ name, of }) => [name, roots[of]])) };
}

function passes(call: HostCall, filter: SlotPart, context: ValueObject): boolean {
  const decision = decideCondition(call, filter, context);
  if (!decision.ok) throw decision.error;
  return decision.value;
}

function listOf(call: HostCall, collection: SlotPart, context: ValueObject): readonly Value[] {
  const value = call.run(collection, context);
  const list = typeof value === "string" ? readOrNull(value, call) : value;
  if (isArray(list)) return list;
  const found = typeof value === "string" ? "a string that holds something else" : (kindOf(value) ?? "not JSON");
  throw new SlotwiseError("evaluate", [atSlot(collection, collectionNotList(found))]);
}

function readOrNull(text: string, { budget }: HostCall): Value {
  try {
    return readJson(text, budget.limits);
  } catch (error) {
    if (error instanceof SlotwiseError && error.code === "invalid_json") return null;
    throw error;
  }
}
