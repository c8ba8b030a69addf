import type { Reading } from "../../../languages/expr/scope.ts";
import { FAILED, type Field, type Fields, NULL, objectWith, orNull, type Type } from "../../../types/type.ts";
import type { Flow } from "../flow/flow.ts";
import { AFTER_ENDINGS } from "../flow/graph.ts";
import type { Task } from "../model.ts";
import { notPublishedYet, publishesNothing, unknownOutput } from "./messages.ts";

/** The root `outputs` at one point. It holds no copy of anything: each key is looked up when it is read. */
export class OutputsView implements Fields {
  readonly type: Type = objectWith(this);

  constructor(
    readonly flow: Flow,
    readonly outputOf: (task: Task) => Type,
    readonly point: number,
    /** Absent at an ending. */
    readonly reader?: Task,
  ) {}

  get(id: string): Field | undefined {
    const task = this.flow.model.tasksById.get(id);
    if (!task?.output) return undefined;
    if (this.#isAdrift(task)) return { type: FAILED, required: false };
    const presence = this.flow.presence(task, this.point);
    if (presence === "always") return { type: this.outputOf(task), required: true };
    if (presence === "sometimes") return { type: orNull(this.outputOf(task)), required: false };
    const isAtOtherEnding = !this.reader && this.flow.presence(task, AFTER_ENDINGS) !== "never";
    if (isAtOtherEnding) return { type: NULL, required: false };
    return this.flow.model.hasGaps ? { type: FAILED, required: false } : undefined;
  }

  keys(): string[] {
    const { model, budget } = this.flow;
    budget.spend(model.tasksById.size);
    return [...model.tasksById.keys()].filter((id) => this.get(id));
  }

  /** `outputs.<id>`. Looking for a name to suggest is costly, so it waits until someone reads the problem. */
  read(id: string, explain: boolean): Reading {
    const { tasks, tasksById } = this.flow.model;
    if (tasksById.size < tasks.length) return { type: FAILED };
    const field = this.get(id);
    if (field) return { type: field.type };
    const task = tasksById.get(id);
    if (!task) return { problem: unknownOutput(id, explain ? this.keys() : []) };
    return { problem: task.output ? notPublishedYet(id, task === this.reader) : publishesNothing(id) };
  }

  /** Nothing can be said of the paths to or from a task that is not reached. */
  #isAdrift(publisher: Task): boolean {
    return !this.flow.isReached(publisher) || (this.reader !== undefined && !this.flow.isReached(this.reader));
  }
}
