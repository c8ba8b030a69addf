import { AddressIndex, type AddressMatch } from "../address.ts";
import type { LoopPart } from "./parts.ts";

export function indexParts(tops: readonly LoopPart[]): AddressIndex<LoopPart> {
  const index = new AddressIndex<LoopPart>();
  const add = (part: LoopPart): void => {
    index.set(part.field.address, part);
    for (const child of part.children.values()) add(child);
  };
  // Of two nodes with one id, the first keeps it.
  const firsts = new Map(tops.toReversed().map((top) => [top.field.address, top]));
  for (const top of tops) if (firsts.get(top.field.address) === top) add(top);
  return index;
}

/** Whether an address goes on into a sub-loop's body, and misses every node there. */
export function isInBody({ entry, rest }: AddressMatch<LoopPart>): boolean {
  return entry.owner.node?.body !== undefined && rest[0] === "body";
}
