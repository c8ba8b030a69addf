import { DEADLINE } from "../layout.ts";
import type { TaskMoment, Time } from "../model.ts";
import { Keys } from "./keys.ts";
import { timeoutTwice, untilOnFetch } from "./messages.ts";
import { laterOf } from "./routes.ts";
import type { SlotReader } from "./slots.ts";

/** The `for` or `until` of a mapping, and its `tz`. */
export function readTime(keys: Keys, moment: TaskMoment, slots: SlotReader): Time {
  const key = keys.firstOf(["for", "until"]);
  return { slot: key && slots.read(keys, key, moment), tz: keys.get("tz")?.text };
}

/** The timeout of a fetch or external action, which may be written in it or on its task. */
export function readTimeout(action: Keys, task: Keys, moment: TaskMoment, slots: SlotReader): Time | undefined {
  const [inner, outer] = [action.get("timeout"), task.get("timeout")];
  const isGuess = action.isGuessed("timeout") || task.isGuessed("timeout");
  if (inner && outer && !isGuess) laterOf(inner, outer).reportAtKey(timeoutTwice());
  const field = inner ?? outer;
  if (field?.node.kind !== "map") return field && { slot: slots.read(inner ? action : task, "timeout", moment) };
  const time = readTime(new Keys(field, DEADLINE), moment, slots);
  if (time.slot?.name === "until" && action.get("type")?.text === "fetch") time.slot.field.reportAtKey(untilOnFetch());
  return time;
}
