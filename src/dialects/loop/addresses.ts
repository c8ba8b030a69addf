import { problemError, type SlotwiseError } from "../../source/error.ts";
import type { Path } from "../../source/path.ts";
import { AddressTable, parseAddress } from "../address.ts";
import { unknownAddress } from "../messages.ts";
import type { Part } from "./parts.ts";

/** The deepest part on the way to an address, and the steps that are left. */
export interface Located {
  readonly part: Part;
  readonly rest: Path;
}

/** Whether an address goes on into a sub-loop's body, and misses every node there. */
export function isInBody({ part, rest }: Located): boolean {
  return part.owner.node?.body !== undefined && rest[0] === "body";
}

/** Finds the parts of a Loop by address. */
export class Addresses {
  readonly #tops = new AddressTable<Part>();

  constructor(tops: readonly Part[]) {
    // Of two nodes with one id, the first keeps it.
    const firsts = new Map(tops.toReversed().map((top) => [top.field.address, top]));
    for (const top of tops) if (firsts.get(top.field.address) === top) this.#tops.set(top.field.address, top);
  }

  /** Gives nothing when the address starts with no contract, node or start. */
  locate(path: Path): Located | undefined {
    const found = this.#tops.find(path);
    if (!found) return undefined;
    let part = found.entry;
    for (const [depth, step] of found.rest.entries()) {
      const child = part.children.get(String(step));
      if (!child) return { part, rest: found.rest.slice(depth) };
      part = child;
    }
    return { part, rest: [] };
  }

  /** The part at exactly this address. */
  part(address: string): Part {
    const path = parseAddress(address);
    const located = this.locate(path);
    if (located?.rest.length === 0) return located.part;
    throw this.miss(path);
  }

  miss(path: Path): SlotwiseError {
    const located = this.locate(path);
    if (!located || isInBody(located)) {
      return problemError("compile", this.#tops.miss(path));
    }
    const { part, rest } = located;
    return problemError("compile", unknownAddress(part.field.address, String(rest[0]), [...part.children.keys()]));
  }
}
