// Parts of strings. Offsets count in the bytes of `decoded(text)`, which the callers name `plain`.

import { Byte, byteAt } from "../base/bytes.ts";
import { Cell, newText } from "../base/cell.ts";
import { spend } from "../base/evaluation.ts";
import { beginText, endText, writeBytes } from "../base/output.ts";
import { decoded } from "../json/escapes.ts";
import { writeEscaped } from "../json/strings.ts";
import { countCodePoints, threeByteAt } from "../json/utf8.ts";
import { Kind } from "../shared/layout.ts";
import { scanSteps, textSteps } from "../shared/steps.ts";

/** Every escape is longer than what it stands for. */
// @inline
function hasEscapes(text: Cell, plain: Cell): bool {
  return plain.length !== text.length;
}

/** A part of a string that has no escapes is a view of it, and costs no copy. */
export function cutText(text: Cell, plain: Cell, from: i32, to: i32): Cell {
  if (!hasEscapes(text, plain)) return newText(Kind.String, 0, plain.start + from, to - from);
  const outer = beginText();
  writeEscaped(plain.start + from, to - from, false);
  return endText(outer);
}

/** As `cutText`, into the text that is open. */
export function writePart(text: Cell, plain: Cell, from: i32, to: i32): void {
  if (hasEscapes(text, plain)) writeEscaped(plain.start + from, to - from, false);
  else writeBytes(plain.start + from, to - from);
}

// @inline
function isContinuation(byte: i32): bool {
  return (byte & 0xc0) === 0x80;
}

/** The offset that is `count` code points after `from`, or the end. The caller pays for the walk. */
export function skipCodePoints(plain: Cell, from: i32, count: i32): i32 {
  let at = from;
  let left = count;
  for (; left >= 16 && at + 16 <= plain.length; at += 16) left -= countCodePoints(plain.start + at, 16);
  for (; at < plain.length; at++) {
    if (!isContinuation(byteAt(plain.start + at)) && left-- === 0) break;
  }
  return at;
}

/** The code points from `from` up to `to`, which is not before it. Either may be past the end. */
export function sliceText(text: Cell, from: i32, to: i32): Cell {
  const plain = decoded(text);
  const start = skipCodePoints(plain, 0, from);
  const end = skipCodePoints(plain, start, to - from);
  spend(textSteps(end));
  return cutText(text, plain, start, end);
}

/** Without Unicode's White_Space at either end. */
export function trimText(text: Cell): Cell {
  const plain = decoded(text);
  let start = 0;
  let end = plain.length;
  while (start < end && isSpaceAt(plain.start + start)) start = skipCodePoints(plain, start, 1);
  while (start < end) {
    let last = end - 1;
    while (isContinuation(byteAt(plain.start + last))) last--;
    if (!isSpaceAt(plain.start + last)) break;
    end = last;
  }
  spend(scanSteps(plain.length - (end - start)));
  return end - start === plain.length ? text : cutText(text, plain, start, end);
}

function isSpaceAt(at: usize): bool {
  const lead = byteAt(at);
  if (lead < 0x80) return lead === Byte.Space || (lead >= Byte.Tab && lead <= Byte.Return);
  if (lead === 0xc2) return byteAt(at + 1) === 0x85 || byteAt(at + 1) === 0xa0;
  if (lead < 0xe1 || lead > 0xe3) return false;
  const point = threeByteAt(at);
  if (point >= 0x2000 && point <= 0x200a) return true;
  return (
    point === 0x1680 || point === 0x2028 || point === 0x2029 || point === 0x202f || point === 0x205f || point === 0x3000
  );
}
