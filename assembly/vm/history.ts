import { Cell, NONE, NULL } from "../base/cell.ts";
import { isZeroText } from "../decimal/parse.ts";
import { addMember, findKey, findMember } from "../json/members.ts";
import { Flag, Kind } from "../shared/layout.ts";

/** The text "generation". */
export const GENERATION = memory.data<u8>([0x67, 0x65, 0x6e, 0x65, 0x72, 0x61, 0x74, 0x69, 0x6f, 0x6e]);
export const GENERATION_LENGTH: i32 = 10;

/** Turns an empty `previous` or `best` into a marked `{}`, in place. */
export function settleHistory(context: Cell, key: Cell, addsAbsent: bool): void {
  let root = findMember(context, key);
  if (root === NONE && addsAbsent) root = addMember(context, key, NULL);
  if (root === NONE || !isEmpty(root)) return;
  root.kind = u8(Kind.Object);
  root.mark(Flag.EmptyHistory);
  root.start = 0;
  root.length = 0;
}

function isEmpty(root: Cell): bool {
  if (root.kind !== Kind.Object) return root.kind === Kind.Null;
  const generation = findKey(root, GENERATION, GENERATION_LENGTH);
  return generation === NONE ? root.last === NONE : generation.isNumber && isZeroText(generation);
}
