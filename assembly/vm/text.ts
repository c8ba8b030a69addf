// Printing and truthiness.

import { Cell } from "../base/cell.ts";
import { fail } from "../base/evaluation.ts";
import { beginText, endText, writeBytes } from "../base/output.ts";
import { isZero } from "../decimal/arithmetic.ts";
import { isZeroText } from "../decimal/parse.ts";
import { membersOf } from "../json/members.ts";
import { writeJsonText, writeScalar } from "../json/writer.ts";
import { FailureCode } from "../shared/failures.ts";
import { Kind } from "../shared/layout.ts";

export function printScalar(value: Cell): void {
  if (value.kind === Kind.Null || value.isContainer) fail(FailureCode.WrongKind, value.header);
  writeScalar(value);
}

export function printAny(value: Cell): void {
  if (value.kind === Kind.String) writeBytes(value.start, value.length);
  else if (value.isContainer) writeJsonText(value);
  else printScalar(value);
}

/** What `printAny` prints, as a string. */
export function printedAny(value: Cell): Cell {
  if (value.kind === Kind.String) return value;
  const outer = beginText();
  printAny(value);
  return endText(outer);
}

/** Null, false, zero and the empty string. */
export function isBlank(value: Cell): bool {
  if (value.kind === Kind.String) return value.length === 0;
  if (value.kind === Kind.NumberText) return isZeroText(value);
  return value.isNumber ? isZero(value) : value.kind === Kind.Null || value.kind === Kind.False;
}

export function isFalsy(value: Cell): bool {
  return value.isContainer ? membersOf(value).count === 0 : isBlank(value);
}
