import type { ParseOptions } from "../../../languages/front-end.ts";
import type { Budget } from "../../../source/budget.ts";
import { checkLayout } from "../../check-layout.ts";
import type { YamlField } from "../../field.ts";
import { PROCESS, TASK, TASKS } from "../layout.ts";
import type { ProcessModel, Task } from "../model.ts";
import type { ExpandedProcess } from "../sources/expand.ts";
import { readAction } from "./action.ts";
import { readConfig } from "./config.ts";
import { type Keys, readKeys } from "./keys.ts";
import { duplicateTask, timeoutNotAllowed } from "./messages.ts";
import type { Readers } from "./readers.ts";
import { RouteReader } from "./routes.ts";
import { readRules } from "./rules.ts";
import { DeclaredSchemaReader } from "./schemas.ts";
import { SlotReader } from "./slots.ts";
import { readSwitch } from "./switch.ts";

/** A task whose id is known, which routes need before the rest of any task is read. */
interface TaskHead {
  readonly field: YamlField;
  readonly keys?: Keys<typeof TASK>;
  /** Empty when it has a fault. */
  readonly id: string;
}

/** Reads a document and reports every fault that needs neither the graph nor a type. */
export function readProcess(process: ExpandedProcess, options: ParseOptions, budget: Budget): ProcessModel {
  const { root: field, filled, unresolved } = process;
  checkLayout(field, PROCESS);
  const keys = readKeys(field, PROCESS);
  const indexById = new Map<string, number>();
  const heads = (keys?.get("tasks")?.items(TASKS) ?? []).map((item, index) => readHead(item, index, indexById));
  const schemas = new DeclaredSchemaReader(keys?.get("$defs"), filled, budget);
  const slots = new SlotReader(options, schemas);
  const hidesTasks =
    keys?.get("tasks")?.node.isUnchecked || heads.some((head) => (head.keys?.get("id") ?? head.field).node.isUnchecked);
  const routes = new RouteReader(indexById, heads.length, slots, hidesTasks);
  const readers = { slots, schemas, routes };
  const tasks = heads.map((head, index) => readTask(head, index, readers));
  return {
    field,
    name: keys?.get("name")?.text ?? "",
    input: schemas.read(keys?.get("input_schema")),
    config: readConfig(keys?.get("config_schema"), schemas),
    tasks,
    tasksById: new Map(Array.from(indexById, ([id, index]) => [id, tasks[index]])),
    output: keys && slots.read(keys, "output", { phase: "ending" }),
    slots: slots.all.toSorted((a, b) => a.field.node.span.start - b.field.node.span.start),
    raises: routes.raises,
    hasGaps: routes.hasGaps || hidesTasks || indexById.size < heads.length,
    hidesTasks,
    hasUncheckedCase: tasks.some(({ cases, rules }) =>
      [...cases, ...rules].some(({ test }) => test?.shape.isUnchecked),
    ),
    keylessObjects: schemas.keylessObjects,
    unresolved,
  };
}

function readHead(field: YamlField, index: number, indexById: Map<string, number>): TaskHead {
  const keys = readKeys(field, TASK);
  const id = keys?.get("id")?.text ?? "";
  if (indexById.has(id)) keys?.get("id")?.report(duplicateTask(id));
  else if (id !== "") indexById.set(id, index);
  return { field, keys, id };
}

function readTask({ field, keys, id }: TaskHead, index: number, readers: Readers): Task {
  if (!keys) return { index, id, field, cases: [], rules: [], onlyOnce: false };
  const actionField = keys.get("action");
  const action = actionField && readAction(actionField, keys, { phase: "action", task: index }, readers);
  const takesTimeout = action?.type === "fetch" || action?.type === "external" || action?.type === "unreadable";
  if (!takesTimeout) keys.get("timeout")?.reportAtKey(timeoutNotAllowed());
  const onlyOnce = keys.get("only_once")?.value() === true;
  return {
    index,
    id,
    field,
    action,
    onlyOnce,
    output: readers.slots.read(keys, "output", { phase: "output", task: index }),
    rules: readRules(keys.get("on_error"), index, onlyOnce, readers),
    cases: readSwitch(keys.get("switch"), index, readers),
  };
}
