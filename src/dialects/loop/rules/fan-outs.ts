import type { YamlField } from "../../field.ts";
import { filled } from "../read/fields.ts";
import { unpublishable } from "./shared.ts";

export const STRATEGY_KINDS = ["wait_all", "fail_fast", "race", "best_effort"];

/** Takes a strategy in either form. */
export function checkStrategy(strategy: YamlField): void {
  const kind = strategy.text ?? strategy.get("kind")?.text ?? "";
  const [threshold, missing] = [filled(strategy, "threshold"), filled(strategy, "missing")];
  const invalid = (message: string, help: string): void =>
    strategy.reportAtKey(unpublishable("strategy_threshold_invalid", message, help));
  if (!STRATEGY_KINDS.includes(kind)) return;
  if (kind !== "best_effort") {
    if (threshold || missing) invalid(`${kind} takes neither "threshold" nor "missing"`, "they belong to best_effort");
  } else if (!threshold) {
    invalid('best_effort needs a "threshold"', "write { kind: best_effort, threshold: 75%, missing: acceptable }");
  } else if (!missing) {
    const message = "best_effort must say that lanes may be left unfinished";
    strategy.reportAtKey(unpublishable("strategy_coverage_undeclared", message, "add missing: acceptable"));
  } else if (threshold.text === "100%") {
    const message = "best_effort at 100% needs every lane";
    strategy.reportAtKey({ code: "strategy_wait_all_equivalent", message, help: "write strategy: wait_all" });
  }
}
