import { WHOLE_READ_STEPS } from "../../../../assembly/shared/steps.ts";
import { checkExpr } from "../../../languages/expr/check.ts";
import type { Budget } from "../../../source/budget.ts";
import { shapeType } from "../../../types/shape-type.ts";
import { EMPTY, FAILED, type Type } from "../../../types/type.ts";
import { Widener } from "../../../types/widening.ts";
import { Digraph } from "../../digraph.ts";
import type { ControlFlow } from "../flow/flow.ts";
import { entryPoint } from "../flow/graph.ts";
import type { Leaf, Task } from "../model.ts";
import { pathsReadByShape, weightOf } from "../shapes.ts";
import type { View } from "./scopes.ts";

/** Tasks whose outputs are typed together: one alone, or all that feed each other. */
export interface Group {
  readonly tasks: readonly Task[];
  readonly isLoop: boolean;
}

/** Every task whose output has to be inferred, each group after those that it reads. */
export function outputGroups(flow: ControlFlow): Group[] {
  const inferred = flow.model.tasks.filter(isInferred);
  const reads = inferred.flatMap((to) => sourcesOf(to, flow).map((from) => ({ from, to })));
  const graph = new Digraph(inferred, reads);
  return graph.components().map((group) => ({
    tasks: group.toSorted((a, b) => a.index - b.index),
    isLoop: group.length > 1 || graph.successors(group[0]).includes(group[0]),
  }));
}

function isInferred({ output }: Task): boolean {
  return output !== undefined && !output.declared;
}

/** The tasks whose inferred outputs go into the type of this one's. */
function sourcesOf(task: Task, flow: ControlFlow): Task[] {
  const { tasks, tasksById } = flow.model;
  const sources = new Set<Task | undefined>();
  for (const [root, name] of task.output ? pathsReadByShape(task.output.shape) : []) {
    if (root === "self" && (name === undefined || name === "previous")) sources.add(task);
    if (root === "outputs" && name !== undefined) sources.add(tasksById.get(name));
    if (root === "outputs" && name === undefined) {
      flow.budget.spend(tasks.length * WHOLE_READ_STEPS);
      for (const other of tasks) sources.add(other);
    }
  }
  const isVisible = (source: Task): boolean => flow.presence(source, entryPoint(task.index)) !== "never";
  return [...sources]
    .filter((source) => source !== undefined)
    .filter((source) => isInferred(source) && isVisible(source));
}

/** Starts each output of a loop as the empty type and widens it in `estimates` until a whole pass changes nothing. */
export function solveLoop(
  tasks: readonly Task[],
  estimates: Map<Task, Type>,
  viewOf: (task: Task) => View,
  budget: Budget,
): void {
  const widener = new Widener();
  const order = tasks.map((task) => ({ task, view: viewOf(task) }));
  for (const task of tasks) estimates.set(task, EMPTY);
  for (let seen = -1; seen !== widener.version; ) {
    seen = widener.version;
    for (const { task, view } of order) {
      estimates.set(task, widener.widen(estimates.get(task) ?? EMPTY, inferOutput(task, view, widener, budget)));
    }
    // One pass carries a change only in the direction of the pass, so the passes alternate in direction.
    order.reverse();
  }
}

function inferOutput({ output }: Task, { scope, facts }: View, widener: Widener, budget: Budget): Type {
  if (!output) return EMPTY;
  budget.spend(weightOf(output.shape));
  const typeOf = ({ tree }: Leaf): Type =>
    tree ? checkExpr(tree, { scope, setting: "process", facts, budget, widener }).type : FAILED;
  return shapeType(output.shape, typeOf, widener);
}
