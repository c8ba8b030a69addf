import { nodeAt } from "../../../document/convert.ts";
import type { Budget } from "../../../source/budget.ts";
import type { FileFault, Problem } from "../../../source/diagnostic.ts";
import { type Mismatch, mismatchesOf } from "../../../types/fit.ts";
import { isFailed, isOnly, type Type } from "../../../types/type.ts";
import { cached } from "../../cached.ts";
import type { YamlField } from "../../field.ts";
import { quotedCondition } from "../../messages.ts";
import type { SlotModel } from "../model.ts";
import { breaksDeclaration, breaksRequirement, conditionNotBoolean } from "./messages.ts";
import { typeOfDeclaration } from "./results.ts";

/** A fault whose span counts in the file. */
export interface AddressedFault extends FileFault {
  readonly address: string | undefined;
}

/** Holds a slot, given the type of what is written, to the schema beside it and to its row of the layout. */
export function fitFaults(slot: SlotModel, written: Type, budget: Budget): AddressedFault[] {
  const { kind, requires } = slot.row;
  if (kind === "condition") return conditionFaults(slot.field, written);
  const isTimeLiteral = kind !== "text" && kind !== "shape" && isLiteralText(slot);
  const { name, declared } = slot;
  const undeclared = declared ? mismatchesOf(written, typeOfDeclaration(declared), budget, "declared") : [];
  if (undeclared.length > 0) return faultsOf(slot, undeclared, (mismatch) => breaksDeclaration(name, mismatch));
  if (!requires || isTimeLiteral) return [];
  const mismatches = mismatchesOf(written, requires.type(), budget);
  return faultsOf(slot, mismatches, (mismatch) => breaksRequirement(name, requires, mismatch));
}

/** One fault for each part of the slot. It is `nullable_value` only if null is all that is wrong with that part. */
function faultsOf(
  slot: SlotModel,
  mismatches: readonly Mismatch[],
  describe: (mismatch: Mismatch) => Problem,
): AddressedFault[] {
  // A mapping with a misspelt key also lacks the key that was meant.
  const withStrayKey = new Set(
    mismatches.filter(({ onKey }) => onKey).map(({ path }) => JSON.stringify(path.slice(0, -1))),
  );
  const byPlace = new Map<number, AddressedFault>();
  for (const mismatch of mismatches.toSorted((a, b) => Number(a.onlyNull) - Number(b.onlyNull))) {
    if (withStrayKey.has(JSON.stringify(mismatch.path))) continue;
    const fault = locate(slot, mismatch, describe(mismatch));
    cached(byPlace, fault.span.start, () => fault);
  }
  return [...byPlace.values()];
}

function isLiteralText({ shape }: SlotModel): boolean {
  return shape.kind === "slot" && shape.slot.tree?.kind === "literal";
}

function conditionFaults(field: YamlField, type: Type): AddressedFault[] {
  if (isFailed(type) || isOnly(type, "boolean")) return [];
  const problem = quotedCondition(field.text ?? "") ?? conditionNotBoolean(type);
  return [{ ...problem, span: field.node.span, address: field.address }];
}

/** Marks a scalar itself, and a mapping or list by its key. */
function locate({ field, isImplied }: SlotModel, { path, onKey }: Mismatch, problem: Problem): AddressedFault {
  const { node, entry, address } = isImplied ? field : field.nearest(path);
  const marksKey = node.kind !== "scalar" || (onKey && nodeAt(field.node, path) !== undefined);
  return { ...problem, span: marksKey && entry ? entry.keySpan : node.span, address };
}
