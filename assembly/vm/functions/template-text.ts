// The template functions that build text.

import { Byte, byteAt } from "../../base/bytes.ts";
import { Cell } from "../../base/cell.ts";
import { fail, spend } from "../../base/evaluation.ts";
import { beginText, endText, writeByte, writeWord } from "../../base/output.ts";
import { decoded } from "../../json/escapes.ts";
import { codePointLength } from "../../json/strings.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Kind } from "../../shared/layout.ts";
import { REPLACEMENT_STEPS, scanSteps } from "../../shared/steps.ts";
import { sliceText, writePart } from "../../text/cut.ts";
import { goQuoted, htmlEscaped, queryEscaped } from "../../text/escape.ts";
import { writeRepeated } from "../../text/pad.ts";
import { NO_LIMIT, replaceText } from "../../text/search.ts";
import { Arguments } from "../arguments.ts";
import { printAny, printedAny } from "../text.ts";
import { requireString, requireWhole } from "./kinds.ts";

/** `\n` as the body of a JSON string. */
const LINE_BREAK: u64 = 0x6e5c;

function writeValues(given: Arguments, alwaysSpaced: bool): void {
  for (let position = 0; position < given.count; position++) {
    const value = given.at(position);
    const isSpaced =
      position > 0 && (alwaysSpaced || (value.kind !== Kind.String && given.at(position - 1).kind !== Kind.String));
    if (isSpaced) writeByte(Byte.Space);
    printAny(value);
  }
}

export function printValues(given: Arguments): Cell {
  if (given.count === 1) return printedAny(given.at(0));
  const outer = beginText();
  writeValues(given, false);
  return endText(outer);
}

export function printLine(given: Arguments): Cell {
  const outer = beginText();
  writeValues(given, true);
  writeWord(LINE_BREAK, 2);
  return endText(outer);
}

export function escapeHtml(given: Arguments): Cell {
  return htmlEscaped(printValues(given));
}

export function escapeQuery(given: Arguments): Cell {
  return queryEscaped(printValues(given));
}

export function goQuote(value: Cell): Cell {
  return goQuoted(printedAny(value), false);
}

export function truncateText(text: Cell, count: Cell): Cell {
  requireString(text);
  const wanted = requireWhole(count);
  if (wanted >= 0) return sliceText(text, 0, i32(min<i64>(wanted, text.length)));
  const length = codePointLength(text);
  return sliceText(text, i32(max<i64>(0, wanted + length)), length);
}

export function replaceEvery(text: Cell, old: Cell, replacement: Cell): Cell {
  return replaceText(requireString(text), requireString(old), requireString(replacement), NO_LIMIT);
}

function indented(text: Cell, count: Cell, onNewLine: bool): Cell {
  const plain = decoded(requireString(text));
  const spaces = requireWhole(count);
  if (spaces < 0) fail(FailureCode.NegativeCount);
  spend(scanSteps(plain.length));
  const outer = beginText();
  if (onNewLine) writeWord(LINE_BREAK, 2);
  writeRepeated(Byte.Space, spaces);
  let from = 0;
  for (let at = 0; at < plain.length; at++) {
    if (byteAt(plain.start + at) !== Byte.LineFeed) continue;
    spend(REPLACEMENT_STEPS);
    writePart(text, plain, from, at + 1);
    writeRepeated(Byte.Space, spaces);
    from = at + 1;
  }
  writePart(text, plain, from, plain.length);
  return endText(outer);
}

export function indent(text: Cell, count: Cell): Cell {
  return indented(text, count, false);
}

export function indentOnNewLine(text: Cell, count: Cell): Cell {
  return indented(text, count, true);
}
