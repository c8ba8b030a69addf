import type { Budget } from "../../../source/budget.ts";
import { cached } from "../../cached.ts";
import { builtInCodes } from "../check/errors.ts";
import { currentSpelling, matchesCode } from "../literals/failure-codes.ts";
import { coversStatus, statusOfCode } from "../literals/status.ts";
import { type Fetch, isChildAction, type Task } from "../model.ts";
import { literalOf } from "../shapes.ts";
import { impossibleCode, shadowedRule } from "./messages.ts";

/** Each earlier pattern with a `%` is tried on every later one, so only this many are, to keep the work linear. */
const MOST_WILDCARDS = 100;
const FIRST_STATUS = 100;
const LAST_STATUS = 999;

/** Warns of the `on_error` rules of one process that can never apply. */
export class RuleWarnings {
  /** By pattern: the statuses whose codes it matches. */
  readonly #statuses = new Map<string, string[]>();
  #impossibleCount = 0;

  constructor(readonly budget: Budget) {}

  check(task: Task): void {
    if (task.rules.length === 0) return;
    this.#checkCodes(task);
    checkOrder(task);
  }

  #checkCodes(task: Task): void {
    const { action } = task;
    const hasUnknownCodes = action?.type === "unreadable" || (action?.type === "external" && action.hasUnknownRaises);
    if (isChildAction(action) || hasUnknownCodes || task.field.node.isUnchecked) return;
    const codes = [...builtInCodes(task), ...(action?.type === "external" ? action.raises.keys() : [])];
    const accepted = action?.type === "fetch" ? certainlyAccepted(action) : undefined;
    for (const { text, field } of task.rules.flatMap(({ patterns }) => patterns)) {
      if (this.#impossibleCount > this.budget.limits.diagnostics) return;
      this.budget.spend(codes.length);
      if (codes.some((code) => matchesCode(text, code))) continue;
      const statuses = accepted ? this.#statusesOf(text) : [];
      if (statuses.some((status) => !coversStatus(accepted ?? [], status))) continue;
      const shown = accepted ? [`http.${/\d{3}/.exec(text)?.[0] ?? "<status>"}`, ...codes] : codes;
      this.#impossibleCount++;
      field.report(impossibleCode(text, shown, statuses.length > 0));
    }
  }

  #statusesOf(pattern: string): string[] {
    if (!pattern.includes("%")) return [statusOfCode(pattern) ?? ""].filter((status) => Number(status) >= FIRST_STATUS);
    return cached(this.#statuses, pattern, () => {
      const all = Array.from({ length: LAST_STATUS - FIRST_STATUS + 1 }, (_, index) => String(FIRST_STATUS + index));
      const [prefix] = pattern.split("%", 1);
      const candidates = all.filter((status) => `http.${status}`.startsWith(prefix));
      this.budget.spend(all.length + candidates.length * pattern.length);
      return candidates.filter((status) => matchesCode(pattern, `http.${status}`));
    });
  }
}

/** Where an expression gives some of the statuses, only the literal ones are certain. */
function certainlyAccepted({ accepted, accepted_status: slot, responses }: Fetch): readonly string[] {
  if (!slot) return responses ? (accepted ?? []) : [];
  const items = slot.shape.kind === "array" ? slot.shape.items : [];
  return [...new Set(items.map(literalOf).filter((status) => typeof status === "string"))];
}

function checkOrder({ rules }: Task): void {
  const exact = new Set<string>();
  const wildcards: string[] = [];
  const isTaken = (code: string): boolean => exact.has(code) || wildcards.some((earlier) => matchesCode(earlier, code));
  for (const { field, patterns, test, hasUnknownCodes } of rules) {
    if (hasUnknownCodes) continue;
    const codes = patterns.map(({ text }) => currentSpelling(text));
    if ((codes.length > 0 ? codes : ["%"]).every(isTaken)) field.reportAtStart(shadowedRule());
    // A rule with neither `code` nor `case` is an error unless it is last, so it adds nothing here.
    for (const code of test ? [] : codes) {
      if (!code.includes("%")) exact.add(code);
      else if (wildcards.length < MOST_WILDCARDS) wildcards.push(code);
    }
  }
}
