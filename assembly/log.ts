// What a batch tells the host beside its output: an entry for each record that failed, and for each rule that is not false.

import { allocate } from "./base/arena.ts";
import { report } from "./base/evaluation.ts";
import { JsonInput, recordTextEnd } from "./input.ts";
import { Logged, Status } from "./shared/layout.ts";

const ENTRY_SIZE: usize = Logged.Size * 4;
/** A batch takes no further record once it has this many entries. */
const ENOUGH_ENTRIES: usize = 2048;

let start: usize = 0;
let next: usize = 0;

/** `perRecord` is the most entries that one record can add. */
export function openLog(perRecord: usize): void {
  start = next = allocate((ENOUGH_ENTRIES + perRecord) * ENTRY_SIZE);
}

export function isLogFull(): bool {
  return next - start >= ENOUGH_ENTRIES * ENTRY_SIZE;
}

/** Gives the address of the entry, for its details. */
// @inline
export function logEntry(rule: i32, verdict: i32, outputOffset: usize): usize {
  const entry = next;
  next += ENTRY_SIZE;
  store<i32>(entry, rule, Logged.Rule * 4);
  store<i32>(entry, verdict, Logged.Verdict * 4);
  store<i32>(entry, JsonInput.lines, Logged.Line * 4);
  store<usize>(entry, JsonInput.record - JsonInput.start, Logged.Start * 4);
  store<usize>(entry, recordTextEnd() - JsonInput.start, Logged.End * 4);
  store<usize>(entry, outputOffset, Logged.OutputOffset * 4);
  return entry;
}

export function reportLog(): void {
  report(Status.LogStart, start);
  report(Status.LogEnd, next);
}
