// What came of costly walks of a value against a schema. Schemas that each use the one before twice would otherwise
// take exponential time. Cheap walks are not kept, so everyday records never touch the table.

import { allocate, keepArena } from "../base/arena.ts";
import { Cell, NONE } from "../base/cell.ts";
import { COSTLY_STEPS } from "../shared/steps.ts";

const FIRST_SLOTS: usize = 64;

@unmanaged
export class Verdict {
  value: Cell;
  task: usize;
  /** The value at fault, or what a guard made of the value. */
  result: Cell;
  /** 0 if the value matched. */
  brokenRule: usize;
}

export const UNKNOWN = changetype<Verdict>(0);

let table: usize = 0;
let slots: usize = 0;
let taken: usize = 0;

export function forgetVerdicts(): void {
  slots = 0;
  taken = 0;
}

/** The slot that holds the pair, or the empty one where it belongs. */
function slotFor(value: Cell, task: usize): Verdict {
  let index = usize((((u64(changetype<usize>(value)) << 32) | task) * 0x9e3779b97f4a7c15) >> 32);
  while (true) {
    const slot = changetype<Verdict>(table + (index++ & (slots - 1)) * offsetof<Verdict>());
    if (slot.value === NONE || (slot.value === value && slot.task === task)) return slot;
  }
}

export function recall(value: Cell, task: usize): Verdict {
  if (taken === 0) return UNKNOWN;
  const slot = slotFor(value, task);
  return slot.value === NONE ? UNKNOWN : slot;
}

export function remember(value: Cell, task: usize, steps: i64, result: Cell, brokenRule: usize): void {
  if (steps < COSTLY_STEPS) return;
  if (++taken * 2 > slots) grow();
  const slot = slotFor(value, task);
  slot.value = value;
  slot.task = task;
  slot.result = result;
  slot.brokenRule = brokenRule;
  // The value may lie in the arena, and its address must not come to mean another.
  keepArena();
}

function grow(): void {
  const size = offsetof<Verdict>();
  const oldEnd = table + slots * size;
  let old = table;
  slots = max(slots * 2, FIRST_SLOTS);
  table = allocate(slots * size);
  memory.fill(table, 0, slots * size);
  for (; old < oldEnd; old += size) {
    const verdict = changetype<Verdict>(old);
    if (verdict.value !== NONE) v128.store(changetype<usize>(slotFor(verdict.value, verdict.task)), v128.load(old));
  }
}
