import { getOwn, isArray, isObject, keysOf } from "../../../value/kind.ts";
import type { Value, ValueObject } from "../../../value/value.ts";
import type { ActionModel, ChildCallModel, Fetch, SlotModel, Time } from "../model.ts";
import type { Render } from "./evaluator.ts";
import { scalarText } from "./scalar-text.ts";

/** An action with its slots rendered, in the order that they are written here. What is absent holds `undefined`. */
export function renderAction(action: ActionModel, render: Render): ValueObject {
  const { type } = action;
  const optional = (slot: SlotModel | undefined): Value | undefined => slot && render(slot);
  const call = ({ name, input }: ChildCallModel): ValueObject => ({ name, input: input ? render(input) : {} });
  switch (action.type) {
    case "fetch":
      return renderFetch(action, render);
    case "external":
      return { type, input: optional(action.input), timeout: renderTime(action.timeout, render) };
    case "child":
      return { type, ...call(action.calls[0]) };
    case "child_list":
      return { type, name: action.calls[0].name, over: optional(action.calls[0].input) };
    case "child_map":
      return { type, children: Object.fromEntries(action.calls.map((entry) => [entry.key, call(entry)])) };
    case "delay":
      return { type, ...renderDeadline(action.time, render) };
    case "unreadable":
      return { type };
  }
}

function renderFetch(fetch: Fetch, render: Render): ValueObject {
  const timeout = renderTime(fetch.timeout, render);
  return {
    type: "fetch",
    url: fetch.url && scalarText(render(fetch.url)),
    method: fetch.method ? scalarText(render(fetch.method)).toUpperCase() : "POST",
    headers: fetch.headers && render(fetch.headers),
    query: fetch.query && withoutNulls(render(fetch.query)),
    body: fetch.body && render(fetch.body),
    accepted_status: fetch.accepted_status && render(fetch.accepted_status),
    timeout,
  };
}

function withoutNulls(query: Value): Value {
  if (!isObject(query)) return query;
  const present = keysOf(query).flatMap((key): [string, Value][] => {
    const value = getOwn(query, key) ?? null;
    return value === null ? [] : [[key, isArray(value) ? value.filter((element) => element !== null) : value]];
  });
  return Object.fromEntries(present);
}

/** A timeout keeps the form that it was written in. */
function renderTime(time: Time | undefined, render: Render): Value | undefined {
  return time?.slot?.name === "timeout" ? render(time.slot) : time && renderDeadline(time, render);
}

function renderDeadline({ slot, tz }: Time, render: Render): ValueObject {
  return slot ? { [slot.name]: render(slot), tz } : {};
}
