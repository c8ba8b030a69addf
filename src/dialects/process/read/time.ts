import { isTimeZone } from "../literals/time.ts";
import type { TaskMoment, Time } from "../model.ts";
import { Keys } from "./keys.ts";
import { TIMEOUT } from "./layouts.ts";
import { badTimeZone, timeoutTwice, untilOnFetch } from "./messages.ts";
import { laterOf } from "./routes.ts";
import type { SlotReader } from "./slots.ts";

/** The `for` or `until` of a mapping, and its `tz`. */
export function readTime(keys: Keys, moment: TaskMoment, slots: SlotReader): Time {
  const [name, field] = keys.exactlyOne(["for", "until"]) ?? [];
  const zone = keys.get("tz");
  const tz = zone?.string();
  if (tz !== undefined && !isTimeZone(tz)) zone?.report(badTimeZone(tz));
  return { slot: name && slots.read(name, field, moment), tz };
}

/** The timeout of a fetch or external action, which may be written in it or on its task. */
export function readTimeout(action: Keys, task: Keys, moment: TaskMoment, slots: SlotReader): Time | undefined {
  const [inner, outer] = [action.get("timeout"), task.get("timeout")];
  const isGuess = action.isGuessed("timeout") || task.isGuessed("timeout");
  if (inner && outer && !isGuess) laterOf(inner, outer).reportAtKey(timeoutTwice());
  const field = inner ?? outer;
  if (field?.node.kind !== "map") return field && { slot: slots.read("timeout", field, moment) };
  const time = readTime(new Keys(field, TIMEOUT), moment, slots);
  if (time.slot?.name === "until" && action.get("type")?.text === "fetch") time.slot.field.reportAtKey(untilOnFetch());
  return time;
}
