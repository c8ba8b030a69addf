// The core's exports. They take and give integers only; bindings/core.ts is their one caller.

import { growTo } from "./base/arena.ts";
import { Run, STATUS } from "./base/run.ts";

export { seedHash } from "./json/members.ts";
export { evaluateOne, openLines, runBatch } from "./records.ts";
export { tokenizeSource } from "./tokens.ts";

export function statusAddress(): usize {
  return STATUS;
}

export function runningProgram(): usize {
  return changetype<usize>(Run.program);
}

/** From here on, the host says what goes where. */
export function freeAddress(): usize {
  return __heap_base;
}

export function ensureMemory(end: f64): void {
  growTo(u64(end));
}
export { hasReplacement } from "./json/utf8.ts";
