import { checkValueLength, Output, reserve } from "../base/output.ts";
import { fail } from "../base/run.ts";
import { Why } from "../shared/failures.ts";
import { MAX_PADDING } from "../shared/steps.ts";

/** Refuses a count that no output could hold before it takes any memory for it. Below 1, it writes nothing. */
export function writeRepeated(byte: i32, count: i64): void {
  if (count <= 0) return;
  if (count > MAX_PADDING) fail(Why.OutputLength);
  checkValueLength(usize(count));
  const to = reserve(usize(count));
  for (let done: usize = 0; done < usize(count); done += 16) v128.store(to + done, i8x16.splat(u8(byte)));
  Output.at = to + usize(count);
}
