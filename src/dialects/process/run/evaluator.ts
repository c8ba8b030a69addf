import { COPIED_KEY_STEPS } from "../../../../assembly/shared/steps.ts";
import type { Closures } from "../../../engines/ts/closures.ts";
import type { Budget } from "../../../source/budget.ts";
import { problemError, SlotwiseError } from "../../../source/error.ts";
import type { Limits } from "../../../source/limits.ts";
import { conformValue } from "../../../types/conform.ts";
import type { Schema } from "../../../types/schema.ts";
import type { Value, ValueObject } from "../../../value/value.ts";
import { cached } from "../../cached.ts";
import type { Programs } from "../../programs.ts";
import type { SlotModel } from "../model.ts";
import { pathsReadByShape, weightOf } from "../shapes.ts";
import { slotFailed, violationIn } from "./messages.ts";

/** The roots of one phase of a run. */
export interface Roots extends ValueObject {
  readonly outputs: ValueObject;
}

/** Evaluates a slot in the phase that a run is in. */
export type Render = (slot: SlotModel) => Value;

/** An evaluate error in a slot, which ends a run instead of being thrown at its host. */
export class SlotFailure extends Error {}

interface Compiled {
  readonly closures: Closures;
  /** The engine does not count straight-line work, but a loop of tasks repeats it without end. */
  readonly steps: number;
  readonly readsAllOutputs: boolean;
}

/** The slots of one process, each compiled once for all its runs. */
export class Evaluator {
  readonly #compiled = new Map<SlotModel, Compiled>();
  readonly #programs: Programs<SlotModel>;

  constructor(
    programs: Programs<SlotModel>,
    readonly limits: Limits,
  ) {
    this.#programs = programs;
  }

  evaluate(slot: SlotModel, roots: Roots, budget: Budget): Value {
    return failingAsSlot(slot.field.address, budget, () => {
      const { closures, steps, readsAllOutputs } = cached(this.#compiled, slot, () => this.#compile(slot));
      budget.spend(steps);
      const value = closures.run(readsAllOutputs ? withOwnOutputs(roots, budget) : roots, budget);
      return slot.declared?.schema ? applyDeclaration(slot.name, slot.declared.schema, value, budget) : value;
    });
  }

  #compile(slot: SlotModel): Compiled {
    const { shape } = slot;
    return {
      closures: this.#programs.closures(slot),
      steps: weightOf(shape),
      readsAllOutputs: pathsReadByShape(shape).some(([root, id]) => root === "outputs" && id === undefined),
    };
  }
}

/** A run keeps adding to its `outputs` object, so a result that may hold that object is computed from a copy. */
function withOwnOutputs(roots: Roots, budget: Budget): Roots {
  budget.spend(Object.keys(roots.outputs).length * COPIED_KEY_STEPS);
  return { ...roots, outputs: { ...roots.outputs } };
}

/** Leaves out each null that feeds an optional property, and fills the defaults that readers were promised. */
function applyDeclaration(name: string, schema: Schema, value: Value, budget: Budget): Value {
  const conformed = conformValue(schema, value, { budget, omitNull: true });
  if (conformed.violation) throw problemError("evaluate", violationIn(name, conformed.violation));
  return conformed.value;
}

/** Running out of steps is no fault of the slot at which it happens, so that is thrown as it is. */
export function failingAsSlot<Result>(address: string, budget: Budget, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof SlotwiseError) || budget.steps < 0) throw error;
    throw new SlotFailure(slotFailed(error.diagnostics[0], address));
  }
}
