import type { Diagnostic } from "../../../source/diagnostic.ts";
import { problemError, SlotwiseError } from "../../../source/error.ts";
import { kindOf } from "../../../value/kind.ts";
import { ConditionError, type Decision, type Outcome } from "../loop.ts";
import * as messages from "../messages/host.ts";
import { isSlot, type LoopPart, partBelow, type SlotPart } from "../parts.ts";
import { COMPOZY_COSTS, MOST_TIMES_OWN_COST } from "../publishing/cel-cost.ts";
import { atSlot, type HostCall, requireObject } from "./call.ts";

const WARNING_SHARE = 0.8;

export function decide(call: HostCall, address: string, given: unknown): Decision<boolean | string> {
  const part = call.addresses.at(address);
  // A bad argument is thrown at the host. Treated as a failure of the condition, it could end the Loop as done.
  const context = requireObject(given, "the context");
  if (isCondition(part)) return decideCondition(call, part, context);
  if (part.owner.node?.kind === "route" && part.field.entry?.key === "routes") return decideRoute(call, part, context);
  const conditions = call.analysis.parts.slots.filter(isCondition).map(({ field }) => field.address);
  throw problemError("compile", messages.wrongTarget(address, "a condition", conditions));
}

function isCondition(part: LoopPart | undefined): part is SlotPart {
  return isSlot(part) && part.slot.surface === "condition";
}

export function decideCondition(call: HostCall, condition: SlotPart, context: unknown): Decision {
  try {
    const { value, cost } = call.programs.closures(condition).runWithCost(context, call.budget);
    // A field that is declared as a boolean passes lint, whatever the context holds there.
    if (typeof value !== "boolean") {
      return failed(condition, atSlot(condition, messages.conditionNotBool(kindOf(value) ?? "no JSON")));
    }
    return { ok: true, value, cost, warnings: costWarnings(call, condition, context, cost) };
  } catch (error) {
    if (!(error instanceof SlotwiseError)) throw error;
    return failed(condition, error.diagnostics[0]);
  }
}

/** CompozyOS's prices need a second run, so that is made only if they could come near the limit. */
function costWarnings(
  { budget, programs }: HostCall,
  condition: SlotPart,
  context: unknown,
  cost: number,
): Diagnostic[] {
  const limit = budget.limits.cost;
  const near = limit * WARNING_SHARE;
  if (cost * MOST_TIMES_OWN_COST < near) return [];
  const inCompozy = programs.costIn(COMPOZY_COSTS, condition, context);
  if (inCompozy >= near) return [atSlot(condition, messages.costNearLimit("would cost CompozyOS", inCompozy, limit))];
  return cost >= near ? [atSlot(condition, messages.costNearLimit("cost", cost, limit))] : [];
}

/** Tries conditions in order, an absent one being true, and gives the position of the first that is true, or -1. */
export function firstTrue(
  call: HostCall,
  conditions: readonly (LoopPart | undefined)[],
  context: unknown,
): Decision<number> {
  const warnings: Diagnostic[] = [];
  let cost = 0;
  for (const [position, condition] of conditions.entries()) {
    if (isSlot(condition)) {
      const decision = decideCondition(call, condition, context);
      if (!decision.ok) return decision;
      cost += decision.cost;
      warnings.push(...decision.warnings);
      if (!decision.value) continue;
    }
    return { ok: true, value: position, cost, warnings };
  }
  return { ok: true, value: -1, cost, warnings };
}

function decideRoute(call: HostCall, list: LoopPart, context: unknown): Decision<string> {
  const routes = [...list.children.values()];
  const conditions = routes.map((route) => partBelow(route, "when"));
  const decision = firstTrue(call, conditions, context);
  if (!decision.ok) return decision;
  const target = decision.value < 0 ? list.holder?.get("default") : routes[decision.value].field.get("to");
  return { ...decision, value: target?.text ?? "" };
}

function failed(condition: SlotPart, cause: Diagnostic): Decision {
  const outcome = outcomeOf(condition);
  const summary = atSlot(condition, messages.conditionFailed(cause, outcome));
  return { ok: false, outcome, error: new ConditionError([summary, cause], outcome) };
}

function outcomeOf({ slot, owner }: SlotPart): Outcome {
  if (slot.role === "failOnly") return "fail";
  return slot.role === "stopWhen" ? (owner.graph.onStopError ?? "exit") : (owner.node?.onEvalError ?? "fail");
}
