import { FailureCode } from "../shared/failures.ts";
import { fail } from "./evaluation.ts";

const PAGE_BITS = 16;
/** Reads and copies go up to 64 bytes at a time, and may pass the end of their data by this much. */
export const SLACK: usize = 128;
/** Addresses stay positive as i32, which is how they reach the host. */
const MEMORY_LIMIT: u64 = 0x7ff00000;

/** Memory for one record: taken by moving `top`, and given back all at once. */
export class Arena {
  static top: usize = 0;
  static ceiling: usize = 0;
  /** Older values may point to memory below this address, so the end of a loop turn must not release it. */
  static kept: usize = 0;
}

export function resetArena(start: usize): void {
  Arena.top = start;
  Arena.kept = start;
}

// @inline
export function allocate(size: usize): usize {
  const start = Arena.top;
  const end = (start + size + 7) & ~7;
  if (end > Arena.ceiling) growTo(u64(start) + size);
  Arena.top = end;
  return start;
}

export function keepArena(): void {
  Arena.kept = Arena.top;
}

export function releaseArena(mark: usize): void {
  Arena.top = max(mark, Arena.kept);
}

/** Makes memory reach past `end`. It grows by an eighth at least, since each growth is slow in the host. */
export function growTo(end: u64): void {
  if (end > MEMORY_LIMIT) fail(FailureCode.OutOfMemory);
  const missing = i32((end + 2 * SLACK) >> PAGE_BITS) + 1 - memory.size();
  const roomy = min(max(missing, memory.size() >> 3), i32(MEMORY_LIMIT >> PAGE_BITS) + 2 - memory.size());
  if (missing > 0 && memory.grow(roomy) < 0) fail(FailureCode.OutOfMemory);
  Arena.ceiling = (usize(memory.size()) << PAGE_BITS) - SLACK;
}
