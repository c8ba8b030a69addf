import type { YamlField } from "../../field.ts";
import { ACTIONS, CHILD_ENTRY, type TASK } from "../layout.ts";
import { isFaultCode } from "../literals/failure-codes.ts";
import type { ActionModel, Answering, ChildCallModel, Payload, SlotModel, TaskMoment } from "../model.ts";
import { readFetch } from "./fetch.ts";
import { Keys, readKeys } from "./keys.ts";
import { badFaultCode } from "./messages.ts";
import type { Readers } from "./readers.ts";
import { readTime, readTimeout } from "./time.ts";

const UNREADABLE: ActionModel = { type: "unreadable" };

export function readAction(
  field: YamlField,
  task: Keys<typeof TASK>,
  moment: TaskMoment,
  readers: Readers,
): ActionModel {
  const written = field.get("type");
  if (!(written ?? field).node.isUnchecked) return readOfType(written?.text, field, task, moment, readers);
  // The type is not known, but the slots are still checked, as those of the first type that has all of the keys.
  const keys = [...field.keys()].filter((key) => !key.startsWith("x-"));
  const likely = Object.entries(ACTIONS).find(([, layout]) => keys.every((key) => Object.hasOwn(layout.keys, key)));
  if (keys.length > 0) readOfType(likely?.[0], field, task, moment, readers);
  return UNREADABLE;
}

function readOfType(
  type: string | undefined,
  field: YamlField,
  task: Keys<typeof TASK>,
  moment: TaskMoment,
  readers: Readers,
): ActionModel {
  const { slots } = readers;
  switch (type) {
    case "fetch":
      return readFetch(new Keys(field, ACTIONS.fetch), task, moment, readers);
    case "external": {
      const keys = new Keys(field, ACTIONS.external);
      const timeout = readTimeout(keys, task, moment, slots);
      return { type, timeout, ...slots.readAll(keys, moment), ...readAnswering(keys, readers) };
    }
    case "child": {
      const keys = new Keys(field, ACTIONS.child);
      return { type, calls: [readCall("", keys, slots.read(keys, "input", moment), readers)] };
    }
    case "child_list": {
      const keys = new Keys(field, ACTIONS.child_list);
      return { type, calls: [readCall("", keys, slots.read(keys, "over", moment), readers)] };
    }
    case "child_map":
      return readChildMap(new Keys(field, ACTIONS.child_map).get("children"), moment, readers);
    case "delay":
      return { type, time: readTime(new Keys(field, ACTIONS.delay), moment, slots) };
    default:
      return UNREADABLE;
  }
}

function readChildMap(children: YamlField | undefined, moment: TaskMoment, readers: Readers): ActionModel {
  const entries = children?.entries() ?? [];
  const calls = entries.flatMap(([key, entry]) => {
    const keys = readKeys(entry, CHILD_ENTRY);
    return keys ? [readCall(key, keys, readers.slots.read(keys, "input", moment), readers)] : [];
  });
  const isWhole = calls.length > 0 && calls.length === entries.length && !children?.node.isUnchecked;
  return isWhole ? { type: "child_map", calls } : UNREADABLE;
}

function readCall(key: string, keys: Keys, input: SlotModel | undefined, readers: Readers): ChildCallModel {
  const name = keys.get("name")?.text || undefined;
  const inputFrom = readers.schemas.filledFrom(keys.get("input_schema"));
  return { key, field: keys.field, name, input, inputFrom, ...readAnswering(keys, readers) };
}

function readAnswering(keys: Keys, { schemas }: Readers): Answering {
  const raises = new Map<string, Payload>();
  for (const [code, entry] of keys.get("raises")?.entries() ?? []) {
    if (code.startsWith("x-")) continue;
    if (!isFaultCode(code)) entry.reportAtKey(badFaultCode(code));
    raises.set(code, schemas.payload(entry));
  }
  const hasUnknownRaises = keys.get("raises")?.node.isUnchecked === true;
  return { result: schemas.read(keys.get("result_schema")), raises, hasUnknownRaises };
}
