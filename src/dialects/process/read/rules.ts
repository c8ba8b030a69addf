import { hasUncheckedPart } from "../../../document/convert.ts";
import type { Problem } from "../../../source/diagnostic.ts";
import type { YamlField } from "../../field.ts";
import { RULE } from "../layout.ts";
import { UNKNOWABLE_CODES } from "../literals/failure-codes.ts";
import type { ErrorRule, TaskMoment } from "../model.ts";
import { type Keys, readKeys } from "./keys.ts";
import { earlyCatchAllRule, retriesEverything, retriesReached, retriesUnknowable } from "./messages.ts";
import type { Readers } from "./readers.ts";
import { readRetry } from "./retry.ts";

export function readRules(
  field: YamlField | undefined,
  task: number,
  onlyOnce: boolean,
  readers: Readers,
): ErrorRule[] {
  if (field && (field.node.kind !== "list" || field.node.isUnchecked)) readers.routes.gap();
  return (field?.items() ?? []).map((item, clause, items) => {
    const keys = readKeys(item, RULE);
    if (!keys) return { field: item, patterns: [], hasUnknownCodes: true, route: readers.routes.gap() };
    const rule = readRule(keys, { phase: "rule", task, clause }, readers);
    const notReached = keys.get("not_reached");
    const saysNotReached = notReached !== undefined && notReached.value() !== false;
    const hasCode = keys.hasUnknownKey || !isAbsentOrEmpty(keys.get("code"));
    if (!hasCode && !keys.get("case") && clause < items.length - 1) item.reportAtStart(earlyCatchAllRule());
    const danger = hasCode ? unsafePattern(rule, saysNotReached) : retriesEverything();
    if (danger && onlyOnce && rule.retry && rule.retry.retries !== 0) item.reportAtStart(danger);
    return rule;
  });
}

function readRule(keys: Keys<typeof RULE>, moment: TaskMoment, { slots, routes }: Readers): ErrorRule {
  const matched = { ...moment, matched: true };
  const code = keys.get("code");
  return {
    field: keys.field,
    patterns: readPatterns(code),
    hasUnknownCodes:
      keys.hasUnknownKey || (code !== undefined && (code.node.kind !== "list" || hasUncheckedPart(code.node))),
    test: slots.read(keys, "case", moment),
    retry: readRetry(keys.get("retry"), matched, slots),
    route: routes.route(keys, matched),
  };
}

/** One pattern that was written without its brackets is read as the list that was meant. */
function readPatterns(list: YamlField | undefined): ErrorRule["patterns"] {
  const fields = list?.text === undefined ? (list?.items() ?? []) : [list];
  return fields.flatMap((field) => (field.text && !field.node.isUnchecked ? [{ text: field.text, field }] : []));
}

function isAbsentOrEmpty(list: YamlField | undefined): boolean {
  return list === undefined || (list.node.kind === "list" && list.node.items.length === 0 && !list.node.isUnchecked);
}

function unsafePattern({ patterns }: ErrorRule, saysNotReached: boolean): Problem | undefined {
  for (const { text } of patterns) {
    if (UNKNOWABLE_CODES.includes(text)) return retriesUnknowable(text);
    if (!text.startsWith("pre.") && (text.includes("%") || !saysNotReached)) return retriesReached(text);
  }
  return undefined;
}
