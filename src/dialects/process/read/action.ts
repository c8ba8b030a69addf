import { nearestName } from "../../../source/names.ts";
import { isWhole } from "../../../value/number.ts";
import type { YamlField } from "../../field.ts";
import { isFaultCode } from "../literals/failure-codes.ts";
import type { ActionModel, Answering, Call, Declaration, Payload, SlotModel, TaskMoment } from "../model.ts";
import { readFetch } from "./fetch.ts";
import { Keys, readKeys } from "./keys.ts";
import { ACTIONS, CHILD_ENTRY } from "./layouts.ts";
import { badFaultCode, lacksActionType, mustNotBeEmpty, unknownActionType, unknownKey } from "./messages.ts";
import { type Readers, readName } from "./reading.ts";
import { readTime, readTimeout } from "./time.ts";

type ActionType = keyof typeof ACTIONS;

const UNREADABLE: ActionModel = { type: "unreadable" };

export function readAction(field: YamlField, task: Keys, moment: TaskMoment, readers: Readers): ActionModel {
  const type = field.mapping() && readType(field);
  if (!type) return UNREADABLE;
  const keys = new Keys(field, ACTIONS[type]);
  switch (type) {
    case "fetch":
      return readFetch(keys, task, moment, readers);
    case "external": {
      const timeout = readTimeout(keys, task, moment, readers.slots);
      return { type, input: readInput(keys, moment, readers), timeout, ...readAnswering(keys, readers) };
    }
    case "child":
      return { type, calls: [readCall("", keys, readInput(keys, moment, readers), readers)] };
    case "child_list":
      return { type, calls: [readCall("", keys, readOver(keys, moment, readers), readers)] };
    case "child_map":
      return readChildMap(keys.require("children"), moment, readers);
    case "delay":
      return { type, time: readTime(keys, moment, readers.slots) };
  }
}

function readType(action: YamlField): ActionType | undefined {
  const slip = action.get("type") ? undefined : action.entries().find(([key]) => nearestName(key, ["type"]));
  if (slip) {
    slip[1].reportAtKey(unknownKey(slip[0], "an action", ["type"]));
    return undefined;
  }
  const field = action.get("type");
  if (!field) action.reportAtStart(lacksActionType(Object.keys(ACTIONS)));
  const type = field?.string();
  if (type === undefined || isActionType(type)) return type;
  field?.report(unknownActionType(type, Object.keys(ACTIONS)));
  return undefined;
}

function isActionType(type: string): type is ActionType {
  return Object.hasOwn(ACTIONS, type);
}

function readInput(keys: Keys, moment: TaskMoment, { slots, schemas }: Readers): SlotModel | undefined {
  return slots.readDeclared("input", keys.get("input"), moment, schemas.ofSlot(keys.get("input_schema")));
}

function readOver(keys: Keys, moment: TaskMoment, { slots, schemas }: Readers): SlotModel | undefined {
  const element = schemas.ofSlot(keys.get("input_schema"));
  return slots.read("over", keys.require("over"), moment, element && listOf(element));
}

function listOf({ field, schema }: Declaration): Declaration {
  return { field, schema: schema && { types: ["array"], items: schema } };
}

function readChildMap(children: YamlField | undefined, moment: TaskMoment, readers: Readers): ActionModel {
  const entries = children?.entries() ?? [];
  if (children?.node.kind === "map" && entries.length === 0) children.report(mustNotBeEmpty('"children"'));
  const calls = entries.flatMap(([key, entry]) => {
    const keys = readKeys(entry, CHILD_ENTRY);
    return keys ? [readCall(key, keys, readInput(keys, moment, readers), readers)] : [];
  });
  return calls.length > 0 && calls.length === entries.length ? { type: "child_map", calls } : UNREADABLE;
}

function readCall(key: string, keys: Keys, input: SlotModel | undefined, readers: Readers): Call {
  const version = keys.get("version");
  const number = version?.number();
  if (number !== undefined && !isWhole(number)) version?.refuse("a whole number");
  const name = readName(keys.require("name"), "the name of a child");
  return { key, field: keys.field, name, input, ...readAnswering(keys, readers) };
}

function readAnswering(keys: Keys, { schemas }: Readers): Answering {
  const raises = new Map<string, Payload>();
  for (const [code, entry] of keys.get("raises")?.entries() ?? []) {
    if (code.startsWith("x-")) continue;
    if (!isFaultCode(code)) entry.reportAtKey(badFaultCode(code));
    raises.set(code, schemas.payload(entry));
  }
  return { result: schemas.read(keys.get("result_schema")), raises };
}
