import { checkOptions } from "../../../source/options.ts";
import { getOwn } from "../../../value/kind.ts";
import type { Value } from "../../../value/value.ts";
import type { Decision } from "../loop.ts";
import { isSlot, type LoopPart, partBelow } from "../parts.ts";
import { type HostCall, requireObject } from "./call.ts";
import { decideCondition, firstTrue } from "./decide.ts";

export function doorbell(call: HostCall, id: string, arrival: unknown): boolean {
  const { filters, event, inputs } = candidates(call, id, arrival);
  return filters.some((filter) => {
    if (!isSlot(filter) || call.analysis.checked(filter).roots?.has("nodes")) return true;
    const decision = decideCondition(call, filter, { event, inputs });
    return !decision.ok || decision.value;
  });
}

export function wake(call: HostCall, id: string, arrival: unknown): Decision {
  const { filters, ...context } = candidates(call, id, arrival);
  const decision = firstTrue(call, filters, context);
  return decision.ok ? { ...decision, value: decision.value >= 0 } : decision;
}

interface Candidates {
  /** Of the subscriptions that match in kind and workspace. One that has no filter is undefined. */
  readonly filters: readonly (LoopPart | undefined)[];
  readonly event: Value;
  readonly inputs: Value;
  readonly nodes: Value;
}

function candidates(call: HostCall, id: string, arrival: unknown): Candidates {
  const wanted = "a watch-events or wait node";
  const { part } = call.node(id, wanted, ({ kind }) => kind === "watch-events" || kind === "wait");
  const members = requireObject(arrival, "the second argument");
  // A misspelt `workspaceId` would let in the events of every workspace.
  checkOptions("an arrival", members, { event: "any", inputs: "any", nodes: "any", workspaceId: "any" });
  const { event: given, inputs = {}, nodes = {}, workspaceId } = members;
  const event = requireObject(given, "the event");
  const isHere = workspaceId === undefined || workspaceId === null || workspaceId === getOwn(event, "workspace_id");
  const filters = (isHere ? subscriptionsOf(part) : [])
    .filter(({ field }) => field.get("kind")?.text === (getOwn(event, "kind") ?? null))
    .map((subscription) => partBelow(subscription, "filter"));
  return { filters, event, inputs, nodes };
}

function subscriptionsOf(node: LoopPart): LoopPart[] {
  const awaited = partBelow(node, "params", "event");
  return awaited ? [awaited] : [...(partBelow(node, "events")?.children.values() ?? [])];
}
