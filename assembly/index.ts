// The core's exports. They take and give numbers only; bindings/exports.ts has their types.

import { growTo } from "./base/arena.ts";
import { Evaluation, STATUS } from "./base/evaluation.ts";

export { seedHash } from "./json/members.ts";
export { evaluateOne, openLines, openRules, runBatch } from "./records.ts";
export { addKey, newKey } from "./rules/keys.ts";
export { stepsOfSubject } from "./rules/match.ts";
export {
  addTerm,
  newBranch,
  newEdge,
  newJunction,
  newRule,
  newRuleSet,
  newSubject,
  removeRule,
  rootOf,
} from "./rules/parts.ts";
export { tokenizeSource } from "./tokens.ts";

export function statusAddress(): usize {
  return STATUS;
}

export function runningProgram(): usize {
  return changetype<usize>(Evaluation.program);
}

/** From here on, the host says what goes where. */
export function freeAddress(): usize {
  return __heap_base;
}

export function ensureMemory(end: f64): void {
  growTo(u64(end));
}
export { hasReplacement } from "./json/utf8.ts";
