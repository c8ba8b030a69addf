import { Digraph } from "../../digraph.ts";
import type { Task } from "../model.ts";

/** A task that no path reaches, and how many more are cut off only because it is. */
export interface Island {
  readonly head: Task;
  readonly followers: number;
}

export interface Reach {
  readonly reached: ReadonlySet<Task>;
  readonly islands: readonly Island[];
}

export function reachOf(tasks: readonly Task[]): Reach {
  const routes = tasks.flatMap((from) =>
    [...from.cases, ...from.rules].flatMap(({ route }) =>
      route?.kind === "task" ? [{ from, to: tasks[route.task] }] : [],
    ),
  );
  const graph = new Digraph(tasks, routes);
  const reached = new Set(graph.reachableFrom(tasks.slice(0, 1)));
  if (reached.size === tasks.length) return { reached, islands: [] };
  const explained = new Set(reached);
  const islands = graph.components().flatMap((group) => {
    const head = group.reduce((first, task) => (task.index < first.index ? task : first));
    const size = graph.reachableFrom([head], explained).length;
    return size > 0 ? [{ head, followers: size - 1 }] : [];
  });
  return { reached, islands };
}
