import { IrBuilder, shapeNode } from "../../ir/builder.ts";
import { guardIr } from "../../ir/guard.ts";
import type { Ir, Node } from "../../ir/nodes.ts";
import { Budget } from "../../source/budget.ts";
import { type Diagnostic, slotDiagnostic } from "../../source/diagnostic.ts";
import { SlotwiseError } from "../../source/error.ts";
import { shapeType } from "../../types/shape-type.ts";
import { mapShape } from "../../value/shape.ts";
import type { LoweredAddress } from "../programs.ts";
import type { Analysis } from "./analysis.ts";
import { defaultsOf, schemaWithInputs } from "./input-defaults.ts";
import { lowerHistory } from "./lower-history.ts";
import type { LoopPart, SlotPart } from "./parts.ts";
import { shapeOfPart } from "./shapes.ts";

/** The warnings of the part's slots are added to `warnings`. */
export function lowerPart(part: LoopPart, analysis: Analysis, warnings: Diagnostic[] = []): Ir {
  const builder = new IrBuilder();
  const lowerSlot = (slot: SlotPart): Node => {
    const { lower, faults } = analysis.checked(slot);
    const room = analysis.options.limits.diagnostics - warnings.length;
    const shown = faults.filter(({ onlyFailsLint }) => !onlyFailsLint).slice(0, room);
    for (const fault of shown) warnings.push(slotDiagnostic(fault, slot.slot.text));
    if (!lower) throw new SlotwiseError("compile", warnings);
    return lower(builder);
  };
  return lowerHistory(builder.finish(shapeNode(mapShape(shapeOfPart(part), lowerSlot))));
}

/** For `compile`, whose programs see the defaults of the inputs. */
export function lowerAddress(part: LoopPart, analysis: Analysis): LoweredAddress {
  const { limits } = analysis.options;
  const warnings: Diagnostic[] = [];
  const ir = lowerPart(part, analysis, warnings);
  const defaults = defaultsOf(analysis.model);
  const hasDefaults = Object.keys(defaults).length > 0;
  return {
    ir: hasDefaults ? guardIr(ir, schemaWithInputs(defaults, limits), new Budget(limits, "compile")) : ir,
    warnings,
    type: () => shapeType(shapeOfPart(part), (slot) => analysis.checked(slot).type),
  };
}
