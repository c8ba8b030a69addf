import type { YamlField } from "../../field.ts";
import type { Outcome } from "../loop.ts";
import * as messages from "../messages/structure.ts";
import type { KindName } from "../tables/kinds.ts";
import { filled, lacksItems, mappingsIn } from "./fields.ts";

const EITHER: readonly Outcome[] = ["fail", "exit"];

export function readNodePolicy(node: YamlField, kind: KindName): Outcome | undefined {
  if (mayExit(node, kind)) return readPolicy(node, EITHER);
  return readPolicy(node, kind === "route" || filled(node.given("review"), "when") ? ["fail"] : []);
}

export function readStopPolicy(contract: YamlField | undefined): Outcome | undefined {
  const stopWhen = contract?.given("stop_when");
  stopWhen?.require("expr");
  return stopWhen && readPolicy(stopWhen, EITHER);
}

/** A branch or subscription that is missing has been reported, and is taken to be there. */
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

function readPolicy(holder: YamlField, allowed: readonly Outcome[]): Outcome | undefined {
  const field = filled(holder, "on_eval_error");
  const policy = allowed.find((outcome) => outcome === field?.text);
  if (!policy)
    field?.report(allowed.length === 0 ? messages.policyWithoutCondition() : messages.policyInvalid(allowed));
  return policy;
}
