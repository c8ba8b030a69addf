// What came of costly walks of a value against a schema. Schemas that each use the one before twice would otherwise
// take exponential time. Cheap walks are not kept, so everyday records never touch the table.

import { allocate, keepArena } from "../base/arena.ts";
import { Cell, NONE } from "../base/cell.ts";

const COSTLY_STEPS = 256;
const FIRST_SLOTS: usize = 64;

@unmanaged
export class Outcome {
  value: Cell;
  task: usize;
  violatedBy: Cell;
  /** 0 if the value matched. */
  brokenRule: usize;
}

export const UNKNOWN = changetype<Outcome>(0);

let table: usize = 0;
let slots: usize = 0;
let taken: usize = 0;

export function forgetOutcomes(): void {
  slots = 0;
  taken = 0;
}

/** The slot that holds the pair, or the empty one where it belongs. */
function slotFor(value: Cell, task: usize): Outcome {
  let index = usize((((u64(changetype<usize>(value)) << 32) | task) * 0x9e3779b97f4a7c15) >> 32);
  while (true) {
    const slot = changetype<Outcome>(table + (index++ & (slots - 1)) * offsetof<Outcome>());
    if (slot.value === NONE || (slot.value === value && slot.task === task)) return slot;
  }
}

export function recall(value: Cell, task: usize): Outcome {
  if (taken === 0) return UNKNOWN;
  const slot = slotFor(value, task);
  return slot.value === NONE ? UNKNOWN : slot;
}

export function remember(value: Cell, task: usize, steps: i64, violatedBy: Cell, brokenRule: usize): void {
  if (steps < COSTLY_STEPS) return;
  if (++taken * 2 > slots) grow();
  const slot = slotFor(value, task);
  slot.value = value;
  slot.task = task;
  slot.violatedBy = violatedBy;
  slot.brokenRule = brokenRule;
  // The value may lie in the arena, and its address must not come to mean another.
  keepArena();
}

function grow(): void {
  const size = offsetof<Outcome>();
  const oldEnd = table + slots * size;
  let old = table;
  slots = max(slots * 2, FIRST_SLOTS);
  table = allocate(slots * size);
  memory.fill(table, 0, slots * size);
  for (; old < oldEnd; old += size) {
    const outcome = changetype<Outcome>(old);
    if (outcome.value !== NONE) v128.store(changetype<usize>(slotFor(outcome.value, outcome.task)), v128.load(old));
  }
}
