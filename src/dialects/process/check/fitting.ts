import { nodeAt } from "../../../document/convert.ts";
import type { Budget } from "../../../source/budget.ts";
import type { Fault, Problem } from "../../../source/diagnostic.ts";
import { type FitMode, type Misfit, misfitsOf } from "../../../types/fit.ts";
import { isFailed, isOnly, type Type } from "../../../types/type.ts";
import type { Field } from "../../field.ts";
import type { SlotModel } from "../model.ts";
import { slotRow } from "../slot-table.ts";
import { conditionNotBoolean, slotMisfit } from "./messages.ts";
import { typeOfDeclaration } from "./results.ts";

/** A fault whose span counts in the file. */
export interface Finding extends Fault {
  readonly address: string | undefined;
}

/** Holds a slot, given the type of what is written, to the schema beside it and to its row of the slot table. */
export function fitFindings(slot: SlotModel, written: Type, budget: Budget): Finding[] {
  const { kind, requires } = slotRow(slot.name);
  if (kind === "condition") return conditionFindings(slot.field, written);
  const isTimeLiteral = kind !== "text" && kind !== "shape" && isLiteralText(slot);
  const findings = (target: Type, wanted: string, mode: FitMode): Finding[] =>
    misfitsOf(written, target, budget, mode).map((misfit) =>
      locate(slot, misfit, slotMisfit(slot.name, wanted, misfit)),
    );
  const declared = slot.declared ? findings(typeOfDeclaration(slot.declared), "fit its schema", "declared") : [];
  if (declared.length > 0 || !requires || isTimeLiteral) return declared;
  return findings(requires.type(), `be ${requires.words}`, "fits");
}

function isLiteralText({ shape }: SlotModel): boolean {
  return shape.kind === "slot" && shape.slot.tree?.kind === "literal";
}

function conditionFindings(field: Field, type: Type): Finding[] {
  if (isFailed(type) || isOnly(type, "boolean")) return [];
  return [{ ...conditionNotBoolean(type), span: field.node.span, address: field.address }];
}

/** Marks a scalar itself, and a mapping or list by its key. */
function locate({ field, isImplied }: SlotModel, { path, onKey }: Misfit, problem: Problem): Finding {
  const { node, entry, address } = isImplied ? field : field.nearest(path);
  const marksKey = node.kind !== "scalar" || (onKey && nodeAt(field.node, path) !== undefined);
  return { ...problem, span: marksKey && entry ? entry.keySpan : node.span, address };
}
