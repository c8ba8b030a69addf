// Which instance of the core a call runs on. Memory never shrinks, so one that has grown large is not held on to.

import { compileCore } from "#wasm";
import { Instance } from "./instance.ts";

const MIB = 1024 * 1024;
export const KEPT_MEMORY = 24 * MIB;
/** Fresh memory takes longer to touch than JSON does to scan, so inputs of these sizes share an instance that grew. */
export const LARGE = { fromInput: MIB, toInput: 16 * MIB, toMemory: 128 * MIB };

let module: WebAssembly.Module | undefined;
let current: Instance | undefined;
/** The collector may take it whenever the host is idle. */
let large: WeakRef<Instance> | undefined;

export function isLarge(length: number): boolean {
  return length >= LARGE.fromInput && length < LARGE.toInput;
}

export function newInstance(): Instance {
  module ??= compileCore();
  return new Instance(module);
}

/** `length` is that of the call's input, here and in `release`. */
export function acquire(length: number): Instance {
  const grown = isLarge(length) ? large?.deref() : undefined;
  if (grown !== undefined) return grown;
  current ??= newInstance();
  return current;
}

export function release(core: Instance, length: number): void {
  if (core.bytes.length <= KEPT_MEMORY && !core.hasTrapped) return;
  if (core === current) current = undefined;
  // workerd has no WeakRef at older compatibility dates.
  const isShared = isLarge(length) && core.bytes.length <= LARGE.toMemory && typeof WeakRef === "function";
  large = isShared && !core.hasTrapped ? new WeakRef(core) : undefined;
}
