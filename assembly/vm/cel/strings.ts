import { sameBytes } from "../../base/bytes.ts";
import { booleanCell, Cell } from "../../base/cell.ts";
import { charge, spend } from "../../base/run.ts";
import { decoded } from "../../json/escapes.ts";
import { codePointLength } from "../../json/strings.ts";
import { countCodePoints } from "../../json/utf8.ts";
import { matchesPattern } from "../../schema/match.ts";
import { Kind } from "../../shared/layout.ts";
import { textSteps } from "../../shared/steps.ts";
import { refuse } from "./errors.ts";

const POINTS_PER_UNIT = 10;
const MAX_BYTES_PER_POINT = 4;
/** Stands for the pattern in a message about the operands. */
const ANY_STRING = changetype<Cell>(memory.data<u32>([Kind.String, 0, 0, 0], 8));

export function chargeScan(codePoints: i32): void {
  charge(codePoints / POINTS_PER_UNIT);
}

export function chargeShorter(left: Cell, right: Cell): void {
  if (min(left.length, right.length) < POINTS_PER_UNIT) return;
  const one = decoded(left);
  const other = decoded(right);
  const shorter = min(one.length, other.length);
  spend(textSteps(shorter));
  // A far longer string cannot have fewer code points, so it is never counted to its end.
  const enough = shorter * MAX_BYTES_PER_POINT;
  chargeScan(
    min(countCodePoints(one.start, min(one.length, enough)), countCodePoints(other.start, min(other.length, enough))),
  );
}

export function chargeBoth(left: Cell, right: Cell): void {
  chargeScan(codePointLength(left) + codePointLength(right));
}

export function areStrings(left: Cell, right: Cell): bool {
  return left.kind === Kind.String && right.kind === Kind.String;
}

export function celHasAffix(text: Cell, affix: Cell, atEnd: bool): Cell {
  if (!areStrings(text, affix)) return refuse(text, affix);
  const whole = decoded(text);
  const part = decoded(affix);
  chargeShorter(whole, part);
  const spare = whole.length - part.length;
  return booleanCell(spare >= 0 && sameBytes(whole.start + (atEnd ? usize(spare) : 0), part.start, part.length));
}

export function celContains(text: Cell, wanted: Cell): Cell {
  if (!areStrings(text, wanted)) return refuse(text, wanted);
  const whole = decoded(text);
  const part = decoded(wanted);
  chargeBoth(whole, part);
  return booleanCell(part.length === 0 || occursIn(whole, part));
}

/** Compares in full only where the first and last bytes both match, which sixteen places are tested for at once. */
function occursIn(whole: Cell, part: Cell): bool {
  const first = v128.load8_splat(part.start);
  const last = v128.load8_splat(part.start + part.length - 1);
  const places = whole.length - part.length + 1;
  for (let block = 0; block < places; block += 16) {
    const at = whole.start + block;
    let hits = i8x16.bitmask(v128.and(i8x16.eq(v128.load(at), first), i8x16.eq(v128.load(at + part.length - 1), last)));
    for (; hits !== 0 && block + ctz(hits) < places; hits &= hits - 1) {
      spend(textSteps(part.length));
      if (sameBytes(at + ctz(hits), part.start, part.length)) return true;
    }
  }
  return false;
}

export function celMatches(text: Cell, pattern: i32, size: i32): Cell {
  if (text.kind !== Kind.String) return refuse(text, ANY_STRING);
  chargeScan(codePointLength(text));
  return booleanCell(matchesPattern(text, pattern, size));
}
