import type { Task } from "../model.ts";
import { type Adjacency, components, postorder } from "./order.ts";

/** A task that no path reaches, and how many more are cut off only because it is. */
export interface Island {
  readonly head: Task;
  readonly followers: number;
}

export interface Reach {
  /** By task index. */
  readonly isReached: Uint8Array;
  readonly islands: readonly Island[];
}

export function reachOf(tasks: readonly Task[]): Reach {
  const next: Adjacency = tasks.map(({ cases, rules }) =>
    [...cases, ...rules].flatMap(({ route }) => (route?.kind === "task" ? [route.task] : [])),
  );
  const isReached = new Uint8Array(tasks.length);
  if (tasks.length === 0 || postorder(next, 0, isReached).length === tasks.length) return { isReached, islands: [] };
  const isExplained = isReached.slice();
  const islands = components(next).flatMap((group) => {
    const first = group.reduce((least, index) => Math.min(least, index));
    const size = postorder(next, first, isExplained).length;
    return size > 0 ? [{ head: tasks[first], followers: size - 1 }] : [];
  });
  return { isReached, islands };
}
