import type { YamlField } from "../../field.ts";
import type { Outcome } from "../loop.ts";
import * as messages from "../messages/structure.ts";
import type { KindName } from "../tables/kinds.ts";
import { filled, lacksItems, mappingsIn } from "./fields.ts";

const POLICIES: readonly Outcome[] = ["fail", "exit"];

/** The `on_eval_error` of a node or of `stop_when`. */
export function policyOf(holder: YamlField | undefined): Outcome | undefined {
  return POLICIES.find((policy) => policy === holder?.get("on_eval_error")?.text);
}

export function readNodePolicy(node: YamlField, kind: KindName): Outcome | undefined {
  const field = filled(node, "on_eval_error");
  if (field?.text === undefined) return undefined;
  const hasOwnCondition = mayExit(node, kind) || kind === "route";
  const allowed: readonly string[] = mayExit(node, kind) ? POLICIES : ["fail"];
  if (!hasOwnCondition && !filled(node.given("review"), "when")) field.report(messages.policyWithoutCondition());
  else if (!allowed.includes(field.text)) field.report(messages.policyInvalid(allowed));
  else if (!hasOwnCondition || kind === "wait") field.report(messages.policyUnpublishable());
  return policyOf(node);
}

/** A missing branch or subscription has been reported already, so it counts as present here. */
function mayExit(node: YamlField, kind: KindName): boolean {
  switch (kind) {
    case "branch":
      return true;
    case "fan-out":
      return filled(node, "filter") !== undefined;
    case "wait":
      return filled(node.given("params")?.given("event"), "filter") !== undefined;
    case "watch-events":
      return lacksItems(node, "events") || mappingsIn(node.given("events")).some((event) => filled(event, "filter"));
    default:
      return false;
  }
}
