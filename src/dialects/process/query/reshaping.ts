import { mismatchOf } from "../../../types/fit.ts";
import { typeOfSchema } from "../../../types/from-schema.ts";
import type { Schema } from "../../../types/schema.ts";
import { hasBranches, reachableSchemas } from "../../../types/schema-graph.ts";
import type { ProcessAnalysis } from "../check/analysis.ts";
import { checkSlot } from "../check/verdict.ts";
import type { SlotModel } from "../model.ts";
import { viewsAt } from "./addresses.ts";

/**
 * The schema beside a slot, if it may fill a default or leave a null out. The core does neither to a result, so any
 * other schema is kept out of the program.
 */
export function reshapingSchema(slot: SlotModel, analysis: ProcessAnalysis): Schema | undefined {
  const schema = slot.declared?.schema;
  const parts = schema ? [...reachableSchemas(schema)] : [];
  if (!schema || !parts.some(hasOptionalProperty)) return undefined;
  if (parts.some((part) => part.default !== undefined || hasBranches(part))) return schema;
  // The slot has passed lint, so all that can keep it from plainly fitting is a null under an optional property.
  const { budget } = analysis;
  const undeclared = { ...slot, declared: undefined };
  const mayDropNull = viewsAt(analysis, slot.moment).some(({ view }) =>
    mismatchOf(checkSlot(undeclared, view, budget).written, typeOfSchema(schema), budget),
  );
  return mayDropNull ? schema : undefined;
}

function hasOptionalProperty({ properties, required }: Schema): boolean {
  return [...(properties?.keys() ?? [])].some((key) => !required?.has(key));
}
