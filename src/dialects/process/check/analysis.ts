import { Budget } from "../../../source/budget.ts";
import { isError } from "../../../source/diagnostic.ts";
import { FAILED, type Type } from "../../../types/type.ts";
import { cached } from "../../cached.ts";
import { ControlFlow } from "../flow/flow.ts";
import type { ProcessModel, SlotModel, Task } from "../model.ts";
import { warnOfDroppedKeys } from "../warnings/dropped-keys.ts";
import { arrivingSchemas, warnOfEmptiedObjects } from "../warnings/emptied-objects.ts";
import { warnOfRequest } from "../warnings/requests.ts";
import { RuleWarnings } from "../warnings/rules.ts";
import { checkAtEndings } from "./endings.ts";
import { ErrorTypes, type FindProcess } from "./errors.ts";
import { unreachableTask } from "./messages.ts";
import { typeOfDeclaration } from "./results.ts";
import { Scopes, type View } from "./scopes.ts";
import { type Group, outputGroups, solveLoop } from "./solve.ts";
import { checkSlot, type Verdict } from "./verdict.ts";

/** The types of one process: what lint reports from, and what every query reads. */
export class ProcessAnalysis {
  readonly flow: ControlFlow;
  readonly scopes: Scopes;
  readonly #outputs: Map<Task, Type>;
  readonly #verdicts: Map<SlotModel, Verdict>;
  readonly #findProcess: FindProcess;

  constructor(
    readonly model: ProcessModel,
    findProcess: FindProcess,
    readonly budget: Budget,
    checked?: ProcessAnalysis,
  ) {
    this.#outputs = checked ? checked.#outputs : new Map();
    this.#verdicts = checked ? checked.#verdicts : new Map();
    this.#findProcess = findProcess;
    this.flow = new ControlFlow(model, budget, checked?.flow);
    this.scopes = new Scopes(this.flow, new ErrorTypes(findProcess, budget), (task) => this.outputOf(task));
  }

  /** The same types with a budget of their own, on which one query works out the scopes that it needs. */
  forQuery(): ProcessAnalysis {
    return new ProcessAnalysis(this.model, this.#findProcess, new Budget(this.budget.limits, "compile"), this);
  }

  /** Infers the outputs that have no schema, then checks every other slot against the finished types. */
  check(): void {
    if (!this.model.hasGaps) {
      for (const { head, followers } of this.flow.reach.islands) {
        head.field.get("id")?.report(unreachableTask(head.id, followers));
      }
    }
    for (const group of outputGroups(this.flow)) this.#typeOutputs(group);
    for (const slot of this.model.slots) this.#verdict(slot);
    this.#warn();
  }

  #warn(): void {
    const { model, budget } = this;
    const rules = new RuleWarnings(budget);
    const faultyIn = (slot: SlotModel): Set<string | undefined> =>
      new Set(this.#verdicts.get(slot)?.faults.flatMap((fault) => (isError(fault) ? [fault.address] : [])));
    for (const task of model.tasks) {
      rules.check(task);
      if (task.action?.type === "fetch") warnOfRequest(task.action, faultyIn);
    }
    warnOfDroppedKeys(arrivingSchemas(model), model.field.reporter, budget);
    warnOfEmptiedObjects(model, () => [...this.#verdicts.values()].flatMap(({ passedOn }) => passedOn), budget);
  }

  outputOf(task: Task): Type {
    const declared = task.output?.declared;
    return declared ? typeOfDeclaration(declared) : (this.#outputs.get(task) ?? FAILED);
  }

  /** What readers see of a slot. */
  typeOf(slot: SlotModel): Type {
    if (slot.moment.phase === "output" && !slot.isImplied) return this.outputOf(this.model.tasks[slot.moment.task]);
    return this.#verdicts.get(slot)?.type ?? FAILED;
  }

  /** A slot's type for fitting, in which a literal keeps its value. */
  writtenTypeOf(slot: SlotModel): Type {
    return this.#verdicts.get(slot)?.written ?? FAILED;
  }

  #typeOutputs({ tasks, isLoop }: Group): void {
    const viewOf = (task: Task): View => this.scopes.inTask({ phase: "output", task: task.index }, false);
    if (isLoop) solveLoop(tasks, this.#outputs, viewOf, this.budget);
    // All are checked before any is replaced, since a failed type would hide the faults of the others.
    const checked = tasks.flatMap((task) => (task.output ? [[task, this.#verdict(task.output)] as const] : []));
    for (const [task, { type, faults }] of checked) {
      if (!isLoop || faults.some(isError)) this.#outputs.set(task, type);
    }
  }

  #verdict(slot: SlotModel): Verdict {
    return cached(this.#verdicts, slot, () => {
      const { moment, field } = slot;
      const verdict =
        moment.phase === "ending"
          ? checkAtEndings(slot, this.scopes, this.budget)
          : checkSlot(slot, this.scopes.inTask(moment, !field.reporter.isFull), this.budget);
      for (const { address, ...fault } of verdict.faults) {
        if (fault.code !== "nullable_value" || !this.model.hasUncheckedCase) field.reporter.report(fault, address);
      }
      return verdict;
    });
  }
}
