import { Byte, copyBytes, WORD_ALSE, WORD_NULL, WORD_TRUE } from "../base/bytes.ts";
import { Cell, NONE, NULL } from "../base/cell.ts";
import { fail, spend } from "../base/evaluation.ts";
import { Output, reserve, writeByte, writeBytes, writeWord } from "../base/output.ts";
import { writeDouble } from "../decimal/double.ts";
import { Long } from "../decimal/long.ts";
import { writeLong, writeShort } from "../decimal/print.ts";
import { FailureCode } from "../shared/failures.ts";
import { Flag, Kind } from "../shared/layout.ts";
import { keySteps, MEMBER_STEPS } from "../shared/steps.ts";
import { writeTime } from "../time/print.ts";
import { decoded } from "./escapes.ts";
import { membersOf } from "./members.ts";
import { readAhead, sortedMembers } from "./sort.ts";
import { writeEscaped } from "./strings.ts";

const WORD_FALSE: u64 = (u64(WORD_ALSE) << 8) | Byte.F;
const ESCAPED_QUOTE: u64 = (u64(Byte.Quote) << 8) | Byte.Backslash;

/** Null, a boolean or a number; or a string without its quotes. */
export function writeScalar(value: Cell): void {
  const kind: i32 = value.kind;
  if (kind === Kind.String || kind === Kind.NumberText) writeBytes(value.start, value.length);
  else if (kind === Kind.ShortDecimal) writeShort(value.integer, value.exponent);
  else if (kind === Kind.LongDecimal) writeLong(changetype<Long>(value.start), 0);
  else if (kind === Kind.Int) writeShort(value.integer, 0);
  else if (kind === Kind.Double) writeDouble(value.double);
  else if (kind === Kind.False) writeWord(WORD_FALSE, 5);
  else writeWord(kind === Kind.True ? WORD_TRUE : WORD_NULL, 4);
}

// @inline
function writeQuoted(body: usize, length: usize): void {
  const to = reserve(length + 2);
  store<u8>(to, Byte.Quote);
  copyBytes(to + 1, body, length);
  store<u8>(to + length, Byte.Quote, 1);
  Output.at = to + length + 2;
}

export function writeKey(member: Cell): void {
  if (member.has(Flag.KeyEscaped)) {
    if (member.hasTypedKey) fail(FailureCode.KeyNotString);
    writeByte(Byte.Quote);
    writeEscaped(member.key, member.keyLength, false);
    writeByte(Byte.Quote);
  } else {
    writeQuoted(member.key, member.keyLength);
  }
}

/** Compact JSON. */
export function writeJson(value: Cell): void {
  if (value.kind === Kind.String) writeQuoted(value.start, value.length);
  else if (value.isContainer) writeContainer(value, false);
  else if (value.isCelOnly) writeCelValue(value);
  else writeScalar(value);
}

/** An optional is its value or null, and a time is a string. */
function writeCelValue(value: Cell): void {
  if (value.kind === Kind.Optional) {
    writeJson(value.wrapped === NONE ? NULL : value.wrapped);
  } else {
    writeByte(Byte.Quote);
    writeTime(value);
    writeByte(Byte.Quote);
  }
}

/** The text that the template function `json` gives, as the body of a string. */
export function writeJsonText(value: Cell): void {
  if (value.kind === Kind.String) {
    const plain = decoded(value);
    writeStringAsText(plain.start, plain.length);
  } else if (value.isContainer) {
    writeContainer(value, true);
  } else {
    writeScalar(value);
  }
}

function writeStringAsText(start: usize, length: i32): void {
  writeWord(ESCAPED_QUOTE, 2);
  writeEscaped(start, length, true);
  writeWord(ESCAPED_QUOTE, 2);
}

function writeContainer(container: Cell, asJsonText: bool): void {
  const isObject = container.kind === Kind.Object;
  const isSorted = isObject && asJsonText;
  const members = isSorted ? sortedMembers(container) : membersOf(container);
  spend(i64(members.count) * MEMBER_STEPS + (isObject ? keySteps(members.count) : 0));
  writeByte(isObject ? Byte.OpenBrace : Byte.OpenBracket);
  for (let position = 0; position < members.count; position++) {
    if (isSorted) readAhead(members, position);
    const member = members.at(position);
    if (position > 0) writeByte(Byte.Comma);
    if (isObject) {
      if (asJsonText) writeStringAsText(member.key, member.keyLength);
      else writeKey(member);
      writeByte(Byte.Colon);
    }
    if (asJsonText) writeJsonText(member);
    else writeJson(member);
  }
  writeByte(isObject ? Byte.CloseBrace : Byte.CloseBracket);
}
