// Finding one string in another, and what is built from the places found.

import { sameBytes } from "../base/bytes.ts";
import { Cell } from "../base/cell.ts";
import { spend } from "../base/evaluation.ts";
import { beginText, checkListLength, endText, writeBytes } from "../base/output.ts";
import { decoded } from "../json/escapes.ts";
import { membersOf, newArray } from "../json/members.ts";
import { countCodePoints } from "../json/utf8.ts";
import { PART_STEPS, REPLACEMENT_STEPS, textSteps } from "../shared/steps.ts";
import { cutText, skipCodePoints, writePart } from "./cut.ts";

export const NOT_FOUND: i32 = -1;
export const NO_LIMIT: i32 = i32.MAX_VALUE;

/**
 * The first offset of `part` in `whole` from `from` on. Both are decoded, and the caller pays for one pass over `whole`.
 * It compares in full only where the first and last bytes both match, which sixteen places are tested for at once.
 */
export function findText(whole: Cell, part: Cell, from: i32): i32 {
  const places = whole.length - part.length + 1;
  if (part.length === 0) return from < places ? from : NOT_FOUND;
  const first = v128.load8_splat(part.start);
  const last = v128.load8_splat(part.start + part.length - 1);
  for (let block = from; block < places; block += 16) {
    const at = whole.start + block;
    let hits = i8x16.bitmask(v128.and(i8x16.eq(v128.load(at), first), i8x16.eq(v128.load(at + part.length - 1), last)));
    for (; hits !== 0 && block + ctz(hits) < places; hits &= hits - 1) {
      spend(textSteps(part.length));
      if (sameBytes(at + ctz(hits), part.start, part.length)) return block + ctz(hits);
    }
  }
  return NOT_FOUND;
}

/** Both are decoded, and the caller pays for the comparison. */
export function hasAffix(whole: Cell, part: Cell, atEnd: bool): bool {
  const spare = whole.length - part.length;
  return spare >= 0 && sameBytes(whole.start + (atEnd ? usize(spare) : 0), part.start, part.length);
}

/** At most `limit` parts, 1 or more, of which the last holds the rest. An empty separator gives the code points. */
export function splitText(text: Cell, separator: Cell, limit: i32): Cell {
  const plain = decoded(text);
  const mark = decoded(separator);
  spend(2 * textSteps(plain.length));
  const count = min(limit, mark.length === 0 ? countCodePoints(plain.start, plain.length) : 1 + countText(plain, mark));
  spend(i64(count) * PART_STEPS);
  checkListLength(count);
  const list = newArray(count);
  for (let from = 0, left = count; left > 0; left--) {
    const to =
      left === 1 ? plain.length : mark.length === 0 ? skipCodePoints(plain, from, 1) : findText(plain, mark, from);
    membersOf(list).push(cutText(text, plain, from, to));
    from = to + mark.length;
  }
  return list;
}

function countText(whole: Cell, part: Cell): i32 {
  let count = 0;
  for (let at = findText(whole, part, 0); at !== NOT_FOUND; at = findText(whole, part, at + part.length)) count++;
  return count;
}

/** The first `limit` occurrences, from the left. An empty `old` occurs before each code point, and at the end. */
export function replaceText(text: Cell, old: Cell, replacement: Cell, limit: i32): Cell {
  const plain = decoded(text);
  const mark = decoded(old);
  spend(textSteps(plain.length));
  let at = findText(plain, mark, 0);
  if (at === NOT_FOUND) return text;
  const outer = beginText();
  let from = 0;
  for (let left = limit; at !== NOT_FOUND && left > 0; left--) {
    spend(REPLACEMENT_STEPS);
    writePart(text, plain, from, at);
    writeBytes(replacement.start, replacement.length);
    from = at + mark.length;
    if (mark.length > 0) at = findText(plain, mark, from);
    else at = from < plain.length ? skipCodePoints(plain, from, 1) : NOT_FOUND;
  }
  writePart(text, plain, from, plain.length);
  return endText(outer);
}
