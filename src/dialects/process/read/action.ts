import { nearestName } from "../../../source/names.ts";
import { isWhole } from "../../../value/number.ts";
import type { Field } from "../../field.ts";
import { isFaultCode } from "../literals/failure-codes.ts";
import type { ActionModel, Answering, Call, Declaration, Payload, SlotModel, TaskPlace } from "../model.ts";
import { readFetch } from "./fetch.ts";
import { Keys, readKeys } from "./keys.ts";
import { ACTIONS, CHILD_ENTRY } from "./layouts.ts";
import { badFaultCode, lacksActionType, mustNotBeEmpty, unknownActionType, unknownKey } from "./messages.ts";
import { type Reading, readName } from "./reading.ts";
import { readTime, readTimeout } from "./time.ts";

type ActionType = keyof typeof ACTIONS;

const UNREADABLE: ActionModel = { type: "unreadable" };

export function readAction(field: Field, task: Keys, place: TaskPlace, reading: Reading): ActionModel {
  const type = field.mapping() && readType(field);
  if (!type) return UNREADABLE;
  const keys = new Keys(field, ACTIONS[type]);
  switch (type) {
    case "fetch":
      return readFetch(keys, task, place, reading);
    case "external": {
      const timeout = readTimeout(keys, task, place, reading.slots);
      return { type, input: readInput(keys, place, reading), timeout, ...readAnswering(keys, reading) };
    }
    case "child":
      return { type, calls: [readCall("", keys, readInput(keys, place, reading), reading)] };
    case "child_list":
      return { type, calls: [readCall("", keys, readOver(keys, place, reading), reading)] };
    case "child_map":
      return readChildMap(keys.require("children"), place, reading);
    case "delay":
      return { type, time: readTime(keys, place, reading.slots) };
  }
}

function readType(action: Field): ActionType | undefined {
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

function readInput(keys: Keys, place: TaskPlace, { slots, schemas }: Reading): SlotModel | undefined {
  return slots.readDeclared("input", keys.get("input"), place, schemas.ofSlot(keys.get("input_schema")));
}

function readOver(keys: Keys, place: TaskPlace, { slots, schemas }: Reading): SlotModel | undefined {
  const element = schemas.ofSlot(keys.get("input_schema"));
  return slots.read("over", keys.require("over"), place, element && listOf(element));
}

function listOf({ field, schema }: Declaration): Declaration {
  return { field, schema: schema && { types: ["array"], items: schema } };
}

function readChildMap(children: Field | undefined, place: TaskPlace, reading: Reading): ActionModel {
  const entries = children?.entries() ?? [];
  if (children?.node.kind === "map" && entries.length === 0) children.report(mustNotBeEmpty('"children"'));
  const calls = entries.flatMap(([key, entry]) => {
    const keys = readKeys(entry, CHILD_ENTRY);
    return keys ? [readCall(key, keys, readInput(keys, place, reading), reading)] : [];
  });
  return calls.length > 0 && calls.length === entries.length ? { type: "child_map", calls } : UNREADABLE;
}

function readCall(key: string, keys: Keys, input: SlotModel | undefined, reading: Reading): Call {
  const version = keys.get("version");
  const number = version?.number();
  if (number !== undefined && !isWhole(number)) version?.refuse("a whole number");
  const name = readName(keys.require("name"), "the name of a child");
  return { key, field: keys.field, name, input, ...readAnswering(keys, reading) };
}

function readAnswering(keys: Keys, { schemas }: Reading): Answering {
  const raises = new Map<string, Payload>();
  for (const [code, entry] of keys.get("raises")?.entries() ?? []) {
    if (code.startsWith("x-")) continue;
    if (!isFaultCode(code)) entry.reportAtKey(badFaultCode(code));
    raises.set(code, schemas.payload(entry));
  }
  return { result: schemas.read(keys.get("result_schema")), raises };
}
