// A rule set stays in the core between calls, so rule sets have instances of their own. Nothing in one is ever freed: a set
// holds its instance and moves to another when it has left enough behind, and an instance goes when its last set has.

import { MAX_BYTES_PER_UNIT } from "../assembly/shared/layout.ts";
import type { CoreFailure } from "./image.ts";
import type { CoreBatch, Instance } from "./instance.ts";
import { isLarge, KEPT_MEMORY, LARGE, newInstance } from "./instances.ts";

/** Sets up to this size share an instance, until it holds this much. Each instance reserves gigabytes of addresses. */
const SHARED = { rules: 1000, bytes: 4 * 1024 * 1024 };

let shared: Instance | undefined;

export function homeForRules(count: number): Instance {
  if (count > SHARED.rules) return newInstance();
  if (!shared || shared.lastingEnd > SHARED.bytes || isWorn(shared, 0)) shared = newInstance();
  return shared;
}

/**
 * Whether a set should move out of an instance: it has trapped, or has grown far larger than inputs of this length
 * need.
 */
export function isWorn(core: Instance, inputLength: number): boolean {
  // Memory grows in steps of an eighth, and a call needs room in proportion to the rules.
  const spare = core.bytes.length - core.lastingEnd * 1.5;
  const mustGo = core.hasTrapped || spare > (isLarge(inputLength) ? LARGE.toMemory : KEPT_MEMORY);
  if (core === shared && (mustGo || core.lastingEnd > SHARED.bytes)) shared = undefined;
  return mustGo;
}

/** A `CoreFailure` is for a call that could not even begin. Nothing for a string that has a lone surrogate. */
export function matchRecords(
  core: Instance,
  rules: number,
  json: string | Uint8Array,
  inLines: boolean,
  first: boolean,
  enoughOutput: number,
): CoreBatch | CoreFailure | undefined {
  try {
    const start = core.reserve(json.length * (typeof json === "string" ? MAX_BYTES_PER_UNIT : 1));
    if (typeof json !== "string") core.bytes.set(json, start);
    const end = typeof json === "string" ? core.writeText(json, start) : start + json.length;
    if (end === undefined) return undefined;
    core.exports.openRules(rules, start, end, inLines, first, enoughOutput);
    return core.runBatch();
  } catch (thrown) {
    core.absorb(thrown);
    return core.lastFailure();
  }
}
