import { hasUncheckedPart } from "../../../document/convert.ts";
import { guardIr } from "../../../ir/guard.ts";
import { isError } from "../../../source/diagnostic.ts";
import type { ValueObject } from "../../../value/value.ts";
import { type AddressIndex, parseAddress } from "../../address.ts";
import type { LoweredAddress } from "../../programs.ts";
import type { ProcessAnalysis } from "../check/analysis.ts";
import { lowerShape } from "../lower.ts";
import type { SlotModel } from "../model.ts";
import { refuseIfUnresolved } from "../sources/unresolved.ts";
import { contextSchemaOf } from "./context-schema.ts";
import { type Selection, SlotSelector } from "./selection.ts";

/** The program for what is at an address. It conforms what it reads, so its result has the type that lint gave it. */
export function lowerAddress(
  address: string,
  slots: AddressIndex<SlotModel>,
  analysis: ProcessAnalysis,
  config: ValueObject = {},
): LoweredAddress {
  const selection = new SlotSelector(analysis, slots).select(parseAddress(address));
  const unknown = selection.slots.find(({ field }) => hasUncheckedPart(field.node));
  if (unknown) refuseIfUnresolved(analysis.model, unknown.field.node.span);
  const ir = guardIr(lowerShape(selection.shape), contextSchemaOf(selection, analysis, config), analysis.budget);
  const warnings = analysis.model.field.reporter.diagnostics.filter(
    (diagnostic) => !isError(diagnostic) && isUnder(diagnostic.address, selection),
  );
  return { ir: { ...ir, resultSchema: selection.reshapedBy }, warnings, type: () => selection.type };
}

function isUnder(inner: string | undefined, { address }: Selection): boolean {
  return inner === address || [".", "["].some((separator) => inner?.startsWith(address + separator));
}
