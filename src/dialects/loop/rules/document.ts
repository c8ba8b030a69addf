// The rules for the keys outside the graph.

import type { YamlField } from "../../field.ts";
import { filled } from "../read/fields.ts";
import { isLonger } from "./durations.ts";
import { unpublishable } from "./shared.ts";

export function checkStopWhen(contract: YamlField): void {
  const stopWhen = contract.given("stop_when");
  if (!stopWhen || filled(contract, "stop_when")) return;
  stopWhen.report(unpublishable("invalid_definition", '"stop_when" is blank', "give it a condition, or remove it"));
}

export function checkMatch(match: YamlField): void {
  const [id, type, complexity] = ["id", "type", "complexity"].map((key) => filled(match, key));
  if (id && (type || complexity)) {
    match.reportAtKey(unpublishable("runtime_validation", 'a match by "id" can have no other key', "make two rules"));
  } else if (match.entries().every(([key]) => !filled(match, key))) {
    match.reportAtKey(unpublishable("runtime_validation", '"match" is empty', "give id, type or complexity"));
  }
}

export function checkNetwork(network: YamlField): void {
  const message = networkFault(network);
  if (message) network.reportAtKey(unpublishable("network_participation_invalid", message));
}

function networkFault(network: YamlField): string | undefined {
  const [mode, strategy, id, bounds] = ["mode", "channel_strategy", "channel_id", "bounds"].map((key) =>
    filled(network, key),
  );
  if (mode?.text !== "live") {
    const isLocal = !mode || mode.text === "local";
    return isLocal && (strategy || id || bounds) ? "a channel and bounds need mode: live" : undefined;
  }
  if (!strategy) return "mode: live needs a channel_strategy: named, run or loop_run";
  if (strategy.text === "named" && !id) return "channel_strategy: named needs a channel_id";
  if (id && (strategy.text === "run" || strategy.text === "loop_run"))
    return "a channel_id needs channel_strategy: named";
  const isTooLong = isLonger(bounds?.get("max_wake_wall_time"), bounds?.get("max_total_wall_time"));
  return isTooLong ? "max_wake_wall_time is above max_total_wall_time" : undefined;
}
