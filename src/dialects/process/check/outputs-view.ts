import { MEMBER_STEPS } from "../../../../assembly/shared/steps.ts";
import { FAILED, type Field, type Fields, NULL, objectWith, orNull, type Type } from "../../../types/type.ts";
import type { ControlFlow, Presence } from "../flow/flow.ts";
import { AFTER_ENDINGS } from "../flow/graph.ts";
import type { Task } from "../model.ts";
import { notPublishedYet, publishesNothing, unknownOutput } from "./messages.ts";
import type { NameLookup } from "./reading.ts";

/** Gives the names to look through for a suggestion, or none if nobody will read it. */
export type SuggestionSource = (names: () => readonly string[]) => readonly string[];

/** The root `outputs` at one point. It holds no copy of anything: each key is looked up when it is read. */
export class OutputsView implements Fields {
  readonly type: Type = objectWith(this);
  #keys: readonly string[] | undefined;

  constructor(
    readonly flow: ControlFlow,
    readonly outputOf: (task: Task) => Type,
    readonly point: number,
    /** Absent at an ending. */
    readonly reader?: Task,
  ) {}

  get(id: string): Field | undefined {
    const task = this.flow.model.tasksById.get(id);
    const presence = task ? this.#presence(task) : "never";
    if (!task || presence === "never") return undefined;
    if (presence === "always") return { type: this.outputOf(task), required: true };
    if (presence === "sometimes") return { type: orNull(this.outputOf(task)), required: false };
    return { type: presence === "elsewhere" ? NULL : FAILED, required: false };
  }

  keys(): readonly string[] {
    this.#keys ??= this.#visibleIds();
    return this.#keys;
  }

  /** `outputs.<id>`. */
  read(id: string, candidates: SuggestionSource): NameLookup {
    const { tasks, tasksById, hidesTasks } = this.flow.model;
    if (tasksById.size < tasks.length) return { type: FAILED };
    const field = this.get(id);
    if (field) return { type: field.type };
    const task = tasksById.get(id);
    if (task) return { problem: task.output ? notPublishedYet(id, task === this.reader) : publishesNothing(id) };
    if (hidesTasks) return { type: FAILED };
    const known = candidates(() => this.keys());
    return { problem: unknownOutput(id, known) };
  }

  #visibleIds(): string[] {
    const { model, budget } = this.flow;
    budget.spend(model.tasksById.size * MEMBER_STEPS);
    return [...model.tasksById.values()].filter((task) => this.#presence(task) !== "never").map(({ id }) => id);
  }

  /** `elsewhere`: the task publishes only on the way to another ending. `unsure`: a route could not be read. */
  #presence(task: Task): Presence | "elsewhere" | "unsure" {
    if (!task.output) return "never";
    if (this.#isUnreached(task)) return "unsure";
    const presence = this.flow.presence(task, this.point);
    if (presence !== "never") return presence;
    if (!this.reader && this.flow.presence(task, AFTER_ENDINGS) !== "never") return "elsewhere";
    return this.flow.model.hasGaps ? "unsure" : "never";
  }

  /** Nothing can be said of the paths to or from a task that is not reached. */
  #isUnreached(publisher: Task): boolean {
    return !this.flow.isReached(publisher) || (this.reader !== undefined && !this.flow.isReached(this.reader));
  }
}
