import { fail } from "../base/evaluation.ts";
import { checkValueLength, Output, reserve } from "../base/output.ts";
import { FailureCode } from "../shared/failures.ts";
import { MAX_PADDING } from "../shared/steps.ts";

/** Below 1, it writes nothing. */
// @inline
export function writeRepeated(byte: i32, count: i64): void {
  if (count <= 0) return;
  const to = count > 16 ? reserveFilled(byte, count) : reserve(16);
  v128.store(to, i8x16.splat(u8(byte)));
  Output.at = to + usize(count);
}

/** Refuses a count that no output could hold before it takes any memory for it. */
function reserveFilled(byte: i32, count: i64): usize {
  if (count > MAX_PADDING) fail(FailureCode.OutputLength);
  checkValueLength(usize(count));
  const to = reserve(usize(count));
  memory.fill(to, u8(byte), usize(count));
  return to;
}
