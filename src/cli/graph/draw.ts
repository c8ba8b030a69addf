import { cached } from "../../dialects/cached.ts";
import type { Loop } from "../../dialects/loop/loop.ts";
import { isChildAction, type ProcessModel, type Route, type Task } from "../../dialects/process/model.ts";
import type { Process } from "../../dialects/process/process.ts";
import type { Value } from "../../value/value.ts";
import { type GraphNode, nodesOf, stopConditionOf, textAt, valueAt } from "./loop-graph.ts";
import { type BoxShape, Flowchart } from "./mermaid.ts";
import { routesOf, type TaskRoute, targetName } from "./process-routes.ts";

const NODE_SHAPES: ReadonlyMap<string, BoxShape> = /* @__PURE__ */ new Map([
  ["branch", "decision"],
  ["route", "decision"],
  ["gate", "decision"],
  ["run-loop", "call"],
]);

/** A definition as Mermaid text. Error routes are dotted. */
export function draw(definition: Process | Loop): string {
  const chart = new Flowchart();
  if (definition.dialect === "process") drawProcess(chart, definition.model);
  else drawLoop(chart, definition.definition, "graph");
  return String(chart);
}

function drawProcess(chart: Flowchart, model: ProcessModel): void {
  const start = chart.box("terminal", model.name);
  const routes = model.tasks.map(routesOf);
  const boxes = model.tasks.map((task) => taskBox(chart, task, routes[task.index]));
  const endings = new Map<string, string>();
  const boxOf = (route: Route | undefined): string => {
    const name = targetName(route, model);
    return route?.kind === "task" ? boxes[route.task] : cached(endings, name, () => chart.box("terminal", name));
  };
  if (boxes.length > 0) chart.arrow(start, boxes[0]);
  for (const { task, clause, label, isErrorRoute, retries } of routes.flat()) {
    if (!clause.route && (retries || !isErrorRoute)) continue;
    chart.arrow(boxes[task.index], boxOf(clause.route), retries ? `${label}, after retries` : label, isErrorRoute);
  }
}

/** Retries are written in the box, since Mermaid draws an arrow to itself over the labels of the others. */
function taskBox(chart: Flowchart, { id, action, cases, onlyOnce }: Task, routes: readonly TaskRoute[]): string {
  if (!action) return chart.box(cases.length > 1 ? "decision" : "action", id);
  const children = isChildAction(action) ? [...new Set(action.calls.map(({ name }) => name))].join(", ") : undefined;
  const retries = routes.filter((route) => route.retries).map(({ label }) => `retry on ${label}`);
  return chart.box(
    children ? "call" : "action",
    id,
    `${action.type}${onlyOnce ? ", only once" : ""}`,
    children,
    ...retries,
  );
}

/** `holder` is the document or a sub-loop, and has its graph under `key`. */
function drawLoop(chart: Flowchart, holder: Value, key: "graph" | "body"): void {
  const nodes = nodesOf(valueAt(holder, key));
  const drawn = nodes.map((node) => ({ ...node, box: nodeBox(chart, node) }));
  const boxes = new Map(drawn.map(({ id, box }) => [id, box]));
  for (const { box, exits } of drawn) {
    for (const { to, label, isErrorRoute } of exits) {
      chart.arrow(
        box,
        cached(boxes, to, () => chart.box("action", to, "no such node")),
        label,
        isErrorRoute,
      );
    }
  }
  const stopWhen = stopConditionOf(holder);
  if (stopWhen === undefined) return;
  const ending = chart.box("terminal", "stop when", stopWhen);
  for (const { box, exits } of drawn) if (exits.every(({ isErrorRoute }) => isErrorRoute)) chart.arrow(box, ending);
}

function nodeBox(chart: Flowchart, { id, kind, fields }: GraphNode): string {
  if (kind === "sub-loop") return chart.frame(id, () => drawLoop(chart, fields, "body"));
  const shape = fields.class === "source" ? "terminal" : (NODE_SHAPES.get(kind) ?? "action");
  const filter = textAt(fields, "filter");
  return chart.box(shape, id, kind, kind === "run-loop" ? textAt(fields, "params.loop") : filter && `if ${filter}`);
}
