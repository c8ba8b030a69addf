// The rules for the keys that every node has.

import { quote } from "../../../source/names.ts";
import type { YamlField } from "../../field.ts";
import { filled, lacksItems } from "../read/fields.ts";
import { isLonger } from "./durations.ts";
import { unpublishable } from "./shared.ts";

export function checkBackoff(backoff: YamlField): void {
  const base = backoff.get("base");
  if (isLonger(base, backoff.get("max"))) {
    base?.report(unpublishable("duration_invalid", '"base" is above "max"', "shorten it, or raise max"));
  }
}

export function checkDeadline(node: YamlField): void {
  const timeout = node.get("timeout");
  if (!isLonger(timeout, node.get("deadline"))) return;
  const help = "timeout limits one attempt, and deadline all of them";
  timeout?.report(unpublishable("timeout_exceeds_deadline", '"timeout" is above "deadline"', help));
}

export function checkErrorRoute(onError: YamlField): void {
  if (onError.get("allow_fail")?.value() !== true) return;
  const message = 'a failure cannot both take a "route" and be allowed';
  filled(onError, "route")?.report(unpublishable("error_route_conflict", message, "remove route or allow_fail"));
}

export function warnOfDeadRoute(input: YamlField): void {
  const message = "an input node cannot fail, so this route is never taken";
  filled(input.given("on_error"), "route")?.report({ code: "error_route_dead", message, help: "remove it" });
}

export function checkExpiry(expires: YamlField): void {
  if (filled(expires, "route") || !lacksItems(expires, "escalate")) return;
  const message = "nothing follows when this expires";
  expires.reportAtKey({ code: "wait_expiry_without_path", message, help: 'add "route" or "escalate"' });
}

export function checkDecisions(decisions: YamlField): void {
  const seen = new Set<string>();
  for (const { text } of decisions.items()) {
    if (text === undefined) continue;
    if (seen.has(text)) {
      decisions.reportAtKey(unpublishable("review_shape_invalid", `${quote(text)} is listed twice`, "remove one"));
    }
    seen.add(text);
  }
}
