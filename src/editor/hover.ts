import { rowsOf } from "../ir/functions/table.ts";
import type { NameUse } from "../languages/name-use.ts";
import { isError } from "../source/diagnostic.ts";
import { isFailed } from "../types/type.ts";
import { describeFunction, descriptionOf, typeText } from "./describe.ts";
import { type SlotChecker, touches } from "./slot.ts";
import type { Hover } from "./types.ts";

export function hoverInSlot(slot: SlotChecker, source: string, offset: number): Hover | undefined {
  const { names, faults } = slot.check(source);
  const use = nameAt(names, offset);
  if (!use) return undefined;
  const { start: from, end: to } = use.span;
  const refusal = faults.find((fault) => isError(fault) && fault.span.start < to && from < fault.span.end);
  const why = refusal && [refusal.message, refusal.help].filter(Boolean).join("\n");
  if (use.kind === "function") {
    const rows = rowsOf(slot.syntax, slot.setting).filter(({ name }) => name === use.name);
    if (rows.length > 0) return { from, to, ...describeFunction(rows, slot.syntax) };
    return why ? { from, to, type: "unknown", description: why } : undefined;
  }
  const declared = "parent" in use ? descriptionOf(use.parent, use.name, use.type) : use.type.description;
  const description = isFailed(use.type) ? why : declared;
  return { from, to, type: typeText(use.type), ...(description !== undefined && { description }) };
}

/** The name under a cursor or, failing that, the one that ends at it. */
export function nameAt(names: readonly NameUse[], offset: number): NameUse | undefined {
  const near = names.filter(({ kind, span }) => kind !== "compared" && span.start < span.end && touches(span, offset));
  return near.find(({ span }) => offset < span.end) ?? near.at(0);
}
