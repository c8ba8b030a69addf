// Go's three ways to escape text. Like any string here, the result is the body of a JSON string.

import { Byte, byteAt, isDigit, LOWER_CASE } from "../base/bytes.ts";
import { Cell } from "../base/cell.ts";
import { spend } from "../base/evaluation.ts";
import * as host from "../base/host.ts";
import { beginText, endText, writeByte, writeBytes, writeWord } from "../base/output.ts";
import { decoded } from "../json/escapes.ts";
import { REPLACEMENT_STEPS, scanSteps } from "../shared/steps.ts";
import { writePart } from "./cut.ts";

// Short texts as little-endian words.
const AMP: u64 = 0x3b706d6126; // &amp;
const LESS: u64 = 0x3b746c26; // &lt;
const GREATER: u64 = 0x3b746726; // &gt;
const QUOTE: u64 = 0x3b34332326; // &#34;
const APOSTROPHE: u64 = 0x3b39332326; // &#39;
const REPLACEMENT_CHARACTER: u64 = 0xbdbfef;
const ESCAPED_QUOTE: u64 = 0x225c;
const ESCAPED_BACKSLASH: u64 = 0x5c5c;

const PERCENT = 0x25;
const UNDERSCORE = 0x5f;
const X = 0x78;
const TILDE = 0x7e;
const DELETE = 0x7f;
const BELL = 0x07;
const SURROGATE_LEAD = 0xed;
/** The letters that stand for the control characters from the bell to the carriage return: abtnvfr. */
const CONTROL_LETTERS: u64 = 0x7266766e746261;

/** The lowest so many digits. */
export function writeHex(value: u32, digits: i32, inUpperCase: bool): void {
  for (let shift = 4 * (digits - 1); shift >= 0; shift -= 4) {
    const digit = (value >> shift) & 15;
    writeByte(digit < 10 ? Byte.Zero + digit : (Byte.A + digit - 10) ^ (inUpperCase ? LOWER_CASE : 0));
  }
}

function entityOf(byte: i32): u64 {
  if (byte > Byte.GreaterThan) return 0;
  if (byte === Byte.Ampersand) return AMP;
  if (byte === Byte.LessThan) return LESS;
  if (byte === Byte.GreaterThan) return GREATER;
  if (byte === Byte.Quote) return QUOTE;
  if (byte === Byte.Apostrophe) return APOSTROPHE;
  return byte === 0 ? REPLACEMENT_CHARACTER : 0;
}

export function htmlEscaped(text: Cell): Cell {
  const plain = decoded(text);
  spend(scanSteps(plain.length));
  const outer = beginText();
  let from = 0;
  for (let at = 0; at < plain.length; at++) {
    const entity = entityOf(byteAt(plain.start + at));
    if (entity === 0) continue;
    spend(REPLACEMENT_STEPS);
    writePart(text, plain, from, at);
    writeWord(entity, 8 - usize(clz(entity) >> 3));
    from = at + 1;
  }
  writePart(text, plain, from, plain.length);
  return endText(outer);
}

function isUnreserved(byte: i32): bool {
  const isLetter = u32((byte | LOWER_CASE) - Byte.A) < 26;
  return (
    isLetter || isDigit(byte) || byte === Byte.Minus || byte === Byte.Point || byte === UNDERSCORE || byte === TILDE
  );
}

function writePercent(byte: u32): void {
  spend(1);
  writeByte(PERCENT);
  writeHex(byte, 2, true);
}

export function queryEscaped(text: Cell): Cell {
  const plain = decoded(text);
  const end = plain.start + plain.length;
  spend(scanSteps(plain.length));
  const outer = beginText();
  for (let at = plain.start; at < end; at++) {
    const byte = byteAt(at);
    if (isUnreserved(byte)) writeByte(byte);
    else if (byte === Byte.Space) writeByte(Byte.Plus);
    else if (byte !== SURROGATE_LEAD || byteAt(at + 1) < 0xa0) writePercent(byte);
    else {
      // UTF-8 has no lone surrogates.
      for (let shift: u64 = 0; shift < 24; shift += 8) writePercent(u32(REPLACEMENT_CHARACTER >> shift));
      at += 2;
    }
  }
  return endText(outer);
}

/** As Go's `strconv.Quote`, or with `asciiOnly` its `QuoteToASCII`. */
export function goQuoted(text: Cell, asciiOnly: bool): Cell {
  const plain = decoded(text);
  const end = plain.start + plain.length;
  spend(scanSteps(plain.length));
  const outer = beginText();
  writeWord(ESCAPED_QUOTE, 2);
  let from = plain.start;
  for (let at = from; at < end; ) {
    const lead = byteAt(at++);
    if (lead >= Byte.Space && lead < DELETE && lead !== Byte.Quote && lead !== Byte.Backslash) continue;
    spend(REPLACEMENT_STEPS);
    const start = at - 1;
    const tail = lead < 0x80 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    let point = tail === 0 ? lead : lead & (0x3f >> tail);
    for (let left = tail; left > 0; left--) point = (point << 6) | (byteAt(at++) & 0x3f);
    if (tail > 0 && !asciiOnly && host.isPrintable(point)) continue;
    writeBytes(from, start - from);
    writeGoEscape(point);
    from = at;
  }
  writeBytes(from, end - from);
  writeWord(ESCAPED_QUOTE, 2);
  return endText(outer);
}

function writeGoEscape(point: i32): void {
  writeWord(ESCAPED_BACKSLASH, 2);
  if (point === Byte.Quote) writeWord(ESCAPED_QUOTE, 2);
  else if (point === Byte.Backslash) writeWord(ESCAPED_BACKSLASH, 2);
  else if (point >= BELL && point <= Byte.Return) writeByte(u32(CONTROL_LETTERS >> u64(8 * (point - BELL))));
  else {
    writeByte(point <= DELETE ? X : point <= 0xffff ? Byte.U : Byte.U ^ LOWER_CASE);
    writeHex(point, point <= DELETE ? 2 : point <= 0xffff ? 4 : 8, false);
  }
}
