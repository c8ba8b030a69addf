import { Byte, byteAt } from "../../base/bytes.ts";
import { Cell, newShort } from "../../base/cell.ts";
import { fail, spend } from "../../base/evaluation.ts";
import { beginText, endText, writeByte, writeBytes, writeWord } from "../../base/output.ts";
import { decoded } from "../../json/escapes.ts";
import { membersOf } from "../../json/members.ts";
import { writeEscaped } from "../../json/strings.ts";
import { writeJsonText } from "../../json/writer.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Flag, Kind } from "../../shared/layout.ts";
import { MEMBER_STEPS, textSteps } from "../../shared/steps.ts";
import { isBlank, printAny, printedAny } from "../text.ts";

/** `'"'"'` as the body of a JSON string. */
const QUOTED_APOSTROPHE: u64 = 0x27225c27225c27;
const QUOTED_APOSTROPHE_LENGTH = 7;

export function orDefault(fallback: Cell, value: Cell): Cell {
  return isBlank(value) ? fallback : value;
}

export function sortedJson(value: Cell): Cell {
  const outer = beginText();
  writeJsonText(value);
  return endText(outer);
}

export function byteLength(value: Cell): Cell {
  if (value.isContainer) return newShort(membersOf(value).count, 0);
  if (value.kind !== Kind.String) fail(FailureCode.WrongKind, value.header);
  // Decoding pays for itself.
  if (!value.has(Flag.Escaped)) spend(textSteps(value.length));
  return newShort(decoded(value).length, 0);
}

export function joinPrinted(separator: Cell, list: Cell): Cell {
  if (separator.kind !== Kind.String) fail(FailureCode.WrongKind, separator.header);
  if (list.kind === Kind.String) return list;
  if (list.kind !== Kind.Array) fail(FailureCode.WrongKind, list.header);
  const elements = membersOf(list);
  spend(i64(elements.count) * MEMBER_STEPS);
  const outer = beginText();
  for (let position = 0; position < elements.count; position++) {
    if (position > 0) writeBytes(separator.start, separator.length);
    printAny(elements.at(position));
  }
  return endText(outer);
}

export function shellQuote(value: Cell): Cell {
  // Decoded, because an apostrophe may have come as an escape.
  const plain = decoded(printedAny(value));
  const end = plain.start + plain.length;
  const outer = beginText();
  writeByte(Byte.Apostrophe);
  let from = plain.start;
  for (let at = from; at < end; at++) {
    if (byteAt(at) !== Byte.Apostrophe) continue;
    writeEscaped(from, i32(at - from), false);
    writeWord(QUOTED_APOSTROPHE, QUOTED_APOSTROPHE_LENGTH);
    from = at + 1;
  }
  writeEscaped(from, i32(end - from), false);
  writeByte(Byte.Apostrophe);
  return endText(outer);
}
