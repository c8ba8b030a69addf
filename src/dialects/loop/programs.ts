import { type Closures, compileClosures } from "../../engines/ts/closures.ts";
import { IrBuilder, shapeNode } from "../../ir/builder.ts";
import { guardIr } from "../../ir/guard.ts";
import type { Ir, Node } from "../../ir/nodes.ts";
import { createProgram, type Program } from "../../program/program.ts";
import { Budget } from "../../source/budget.ts";
import { type Diagnostic, slotDiagnostic } from "../../source/diagnostic.ts";
import { SlotwiseError } from "../../source/error.ts";
import { shapeType } from "../../types/shape-type.ts";
import { schemaOfType } from "../../types/to-schema.ts";
import { mapShape } from "../../value/shape.ts";
import type { JsonObject } from "../../value/value.ts";
import { cached } from "../cached.ts";
import type { Analysis } from "./analysis.ts";
import { defaultsOf, schemaWithInputs } from "./input-defaults.ts";
import { lowerHistory } from "./lower-history.ts";
import type { Part, SlotPart } from "./parts.ts";
import { shapeOfPart } from "./shapes.ts";

/** The runnable forms of a valid Loop's parts, each made on first use and then kept. */
export class Programs {
  readonly #closures = new Map<Part, Closures>();
  readonly #programs = new Map<Part, Program>();

  constructor(private readonly analysis: Analysis) {}

  /** For the host methods, whose slots share the budget of one call. */
  closures(part: Part): Closures {
    return cached(this.#closures, part, () => compileClosures(this.#lower(part).ir, this.analysis.options.limits));
  }

  program(part: Part): Program {
    return cached(this.#programs, part, () => this.#makeProgram(part));
  }

  #makeProgram(part: Part): Program {
    const { analysis } = this;
    const { engine, limits } = analysis.options;
    const { ir, warnings } = this.#lower(part);
    const type = (): JsonObject =>
      schemaOfType(
        shapeType(shapeOfPart(part), (slot) => analysis.checked(slot).type),
        new Budget(limits, "compile"),
      );
    const defaults = defaultsOf(analysis.model);
    const hasDefaults = Object.keys(defaults).length > 0;
    return createProgram(
      hasDefaults ? guardIr(ir, schemaWithInputs(defaults, limits), new Budget(limits, "compile")) : ir,
      {
        engine,
        limits,
        type,
        warnings,
      },
    );
  }

  #lower(part: Part): { ir: Ir; warnings: Diagnostic[] } {
    const builder = new IrBuilder();
    const warnings: Diagnostic[] = [];
    const lowerSlot = (slot: SlotPart): Node => {
      const { lower, faults } = this.analysis.checked(slot);
      const room = this.analysis.options.limits.diagnostics - warnings.length;
      for (const fault of faults.filter((found) => !found.onlyFailsLint).slice(0, room))
        warnings.push(slotDiagnostic(fault, slot.slot.text));
      if (!lower) throw new SlotwiseError("compile", warnings);
      return lower(builder);
    };
    return { ir: lowerHistory(builder.finish(shapeNode(mapShape(shapeOfPart(part), lowerSlot)))), warnings };
  }
}
