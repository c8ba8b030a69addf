import { allocate } from "../base/arena.ts";
import { Byte, LOWER_CASE } from "../base/bytes.ts";
import { Cell, newText } from "../base/cell.ts";
import { spend } from "../base/evaluation.ts";
import * as host from "../base/host.ts";
import { allocateText, checkValueLength } from "../base/output.ts";
import { decoded } from "../json/escapes.ts";
import { Flag, Kind } from "../shared/layout.ts";
import { HOST_TEXT_STEPS, scanSteps } from "../shared/steps.ts";
import { cutText } from "./cut.ts";

const LETTERS = 26;
/** The upper case of ΐ, which has two bytes, has six. */
const MOST_GROWTH = 3;

/** As JavaScript's `toUpperCase` and `toLowerCase`, which are called for text outside ASCII. */
export function changeCase(text: Cell, toUpper: bool): Cell {
  const plain = decoded(text);
  if (isAscii(plain)) return withAsciiCase(text, plain, toUpper);
  spend(HOST_TEXT_STEPS + scanSteps(text.length));
  const changed = allocate(usize(text.length) * MOST_GROWTH);
  const length = host.changeCase(text.start, text.length, toUpper, changed);
  checkValueLength(length);
  return newText(Kind.String, Flag.Escaped, changed, length);
}

/** Changes the letters of ASCII, and no others. `plain` is `decoded(text)`. */
export function withAsciiCase(text: Cell, plain: Cell, toUpper: bool): Cell {
  const changed = allocateText(plain.length);
  const firstLetter = i8x16.splat(u8(toUpper ? Byte.A : Byte.A ^ LOWER_CASE));
  for (let at = 0; at < plain.length; at += 16) {
    const block = v128.load(plain.start + at);
    const isLetter = i8x16.lt_u(i8x16.sub(block, firstLetter), i8x16.splat(u8(LETTERS)));
    v128.store(changed + at, v128.xor(block, v128.and(isLetter, i8x16.splat(u8(LOWER_CASE)))));
  }
  return cutText(text, newText(Kind.String, 0, changed, plain.length), 0, plain.length);
}

function isAscii(plain: Cell): bool {
  for (let at = 0; at < plain.length; at += 16) {
    const high = i8x16.bitmask(v128.load(plain.start + at));
    if (high !== 0) return at + ctz(high) >= plain.length;
  }
  return true;
}
