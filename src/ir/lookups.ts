// Slots tend to read the same paths, or paths that start alike. Reads that must give the same value share one lookup.

import type { Part } from "./children.ts";
import type { Node } from "./nodes.ts";

export type FieldRead = Extract<Node, { op: "fieldOrNull" | "fieldOrFail" | "fieldOrError" }>;

export function isFieldRead(part: Pick<Part, "op">): part is FieldRead {
  return part.op === "fieldOrNull" || part.op === "fieldOrFail" || part.op === "fieldOrError";
}

/** Reads of one key that differ in operation or guard are searched one by one, so only this many kinds are shared. */
const MAX_WAYS = 8;

/** A chain of fields from the context or from a variable. All its reads have the same operations and guards. */
export class Lookup {
  /** How many reads share it. */
  count = 0;
  #longer: Map<string, Lookup[]> | undefined;

  constructor(
    readonly startsAtContext: boolean,
    /** The first of the reads. The start of a chain has none. */
    readonly read?: FieldRead,
  ) {}

  /** The lookup of a read whose object this one gives. */
  extend(read: FieldRead): Lookup {
    this.#longer ??= new Map();
    const ways = this.#longer.get(read.key) ?? [];
    let lookup = ways.find((way) => way.read && readAlike(way.read, read));
    if (!lookup) {
      lookup = new Lookup(this.startsAtContext, read);
      if (ways.length < MAX_WAYS) this.#longer.set(read.key, [...ways, lookup]);
    }
    lookup.count++;
    return lookup;
  }
}

function readAlike(one: FieldRead, other: FieldRead): boolean {
  return one.op === other.op && isDeclaredOnly(one) === isDeclaredOnly(other) && one.guard === other.guard;
}

function isDeclaredOnly(read: FieldRead): boolean {
  return read.op === "fieldOrNull" && read.declaredOnly === true;
}
