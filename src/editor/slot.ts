import type { Setting } from "../ir/functions/row.ts";
import type { Language } from "../ir/functions/table.ts";
import type { NameUse } from "../languages/name-use.ts";
import type { Fault } from "../source/diagnostic.ts";
import type { Span } from "../source/span.ts";

/** Checks any text as if it stood in one slot: that of an environment, or one at some place in a definition. */
export interface SlotChecker {
  readonly syntax: Language;
  readonly setting: Setting;
  /** Where the whole text is code without the markers of its language: a process's condition, or a Loop's path. */
  readonly form?: "bare" | "path";
  /** Does not throw, whatever the source holds. */
  check(source: string): CheckedSlot;
}

export interface CheckedSlot {
  readonly names: readonly NameUse[];
  readonly faults: readonly Fault[];
}

/** A cursor at either edge of a span counts as in it. */
export function touches({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset <= end;
}
