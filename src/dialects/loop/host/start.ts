import { problemError, SlotwiseError } from "../../../source/error.ts";
import { getOwn, isObject } from "../../../value/kind.ts";
import type { JsonObject, Value } from "../../../value/value.ts";
import * as messages from "../messages/host.ts";
import type { Start } from "../model.ts";
import { isSlot, partBelow, type SlotPart } from "../parts.ts";
import { atSlot, type HostCall } from "./call.ts";

export function resolveStart(call: HostCall, kindOrIndex: string | number, payload: unknown): JsonObject {
  const start = call.addresses.at(findStart(call.analysis.model.starts, kindOrIndex).field.address);
  const fixed = start.field.given("inputs")?.entries() ?? [];
  const mapping = partBelow(start, "input_mapping")?.children ?? [];
  const values = new Map(fixed.map(([name, field]) => [name, field.value()]));
  for (const [name, slot] of mapping) if (isSlot(slot)) values.set(name, mappedValue(call, slot, payload));
  return call.result(Object.fromEntries(values));
}

function findStart(starts: readonly Start[], kindOrIndex: string | number): Start {
  const positions = [...starts.keys()].filter((at) => at === kindOrIndex || starts[at].kind === kindOrIndex);
  if (positions.length === 1) return starts[positions[0]];
  if (positions.length > 1) throw problemError("compile", messages.ambiguousStart(String(kindOrIndex), positions));
  const kinds = starts.flatMap(({ kind }) => kind ?? []);
  throw problemError("compile", messages.unknownStart(kindOrIndex, kinds));
}

/** Lint has held the slot to `trigger.payload.<field>`, so there is nothing to run. */
function mappedValue(call: HostCall, slot: SlotPart, payload: unknown): Value {
  const field = call.analysis.checked(slot).path?.at(-1) ?? "";
  const value = isObject(payload) ? getOwn(payload, field) : undefined;
  if (value === undefined) throw new SlotwiseError("evaluate", [atSlot(slot, messages.payloadLacks(field))]);
  return value;
}
