import type { ParseOptions } from "../../../languages/front-end.ts";
import type { Budget } from "../../../source/budget.ts";
import { childAddress } from "../../../source/path.ts";
import type { YamlField } from "../../field.ts";
import type { Moment, ProcessModel, SlotModel, Task } from "../model.ts";
import { readAction } from "./action.ts";
import { readConfig } from "./config.ts";
import { type Keys, readKeys } from "./keys.ts";
import { ROOT, TASK } from "./layouts.ts";
import { duplicateTask, timeoutNotAllowed } from "./messages.ts";
import { type Readers, readName, readNonEmptyList } from "./reading.ts";
import { RouteReader } from "./routes.ts";
import { readRules } from "./rules.ts";
import { SchemaReader } from "./schemas.ts";
import { SlotReader } from "./slots.ts";
import { readSwitch } from "./switch.ts";

/** A task whose id is known, which routes need before the rest of any task is read. */
interface TaskHead {
  readonly field: YamlField;
  readonly keys?: Keys;
  /** Empty when it has a fault. */
  readonly id: string;
}

/** Reads a document and reports every fault that needs neither the graph nor a type. */
export function readProcess(field: YamlField, options: ParseOptions, budget: Budget): ProcessModel {
  const keys = readKeys(field, ROOT);
  const name = readName(keys?.require("name"), "the name of a process") ?? "";
  const indexById = new Map<string, number>();
  const heads = readNonEmptyList(keys?.require("tasks"), '"tasks"').map((item, at) => readHead(item, at, indexById));
  const slots = new SlotReader(options);
  const schemas = new SchemaReader(keys?.get("$defs"), budget);
  const routes = new RouteReader(indexById, heads.length, slots);
  const readers = { slots, schemas, routes };
  const tasks = heads.map((head, index) => readTask(head, index, readers));
  return {
    field,
    name,
    input: schemas.read(keys?.get("input_schema")),
    config: readConfig(keys?.get("config_schema"), budget),
    tasks,
    tasksById: new Map(Array.from(indexById, ([id, index]) => [id, tasks[index]])),
    output: keys && readOutput(keys, { phase: "ending" }, readers),
    slots: slots.all.toSorted((a, b) => a.field.node.span.start - b.field.node.span.start),
    raises: routes.raises,
    hasGaps: routes.hasGaps || indexById.size < heads.length,
  };
}

function readHead(item: YamlField, index: number, indexById: Map<string, number>): TaskHead {
  const written = item.get("id")?.text;
  const field = written ? item.at(childAddress("tasks", written)) : item;
  const keys = readKeys(field, TASK);
  const idField = keys?.require("id");
  const id = readName(idField, "the id of a task");
  if (id === undefined) return { field, keys, id: "" };
  if (indexById.has(id)) idField?.report(duplicateTask(id));
  else indexById.set(id, index);
  return { field, keys, id };
}

function readTask({ field, keys, id }: TaskHead, index: number, readers: Readers): Task {
  if (!keys) return { index, id, field, cases: [], rules: [], onlyOnce: false };
  const actionField = keys.get("action");
  const action = actionField && readAction(actionField, keys, { phase: "action", task: index }, readers);
  const takesTimeout = action?.type === "fetch" || action?.type === "external" || action?.type === "unreadable";
  if (!takesTimeout) keys.get("timeout")?.reportAtKey(timeoutNotAllowed());
  const onlyOnce = keys.get("only_once")?.boolean() ?? false;
  return {
    index,
    id,
    field,
    action,
    onlyOnce,
    output: readOutput(keys, { phase: "output", task: index }, readers),
    rules: readRules(keys.get("on_error"), index, onlyOnce, readers),
    cases: readSwitch(keys.require("switch"), index, readers),
  };
}

function readOutput(keys: Keys, moment: Moment, { slots, schemas }: Readers): SlotModel | undefined {
  const field = keys.get("output");
  const declared = schemas.ofSlot(keys.get("output_schema"));
  return slots.readDeclared("output", field?.isNull ? undefined : field, moment, declared);
}
