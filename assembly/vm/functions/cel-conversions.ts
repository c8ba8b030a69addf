import { Byte, byteAt, isDigit, WORD_ALSE, WORD_TRUE } from "../../base/bytes.ts";
import { Cell, FALSE, newDouble, newInt, newText, TRUE } from "../../base/cell.ts";
import { spend } from "../../base/evaluation.ts";
import * as host from "../../base/host.ts";
import { beginText, endText } from "../../base/output.ts";
import { doubleOfExact, INT_LIMIT, writeDoubleText } from "../../decimal/double.ts";
import { toDecimal } from "../../decimal/parse.ts";
import { decoded } from "../../json/escapes.ts";
import { writeScalar } from "../../json/writer.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Kind } from "../../shared/layout.ts";
import { DIVISION_STEPS, HOST_CALL_STEPS, scanSteps } from "../../shared/steps.ts";
import { secondsOf } from "../../time/calendar.ts";
import { writeTime } from "../../time/print.ts";
import { newError, refuse } from "../cel/errors.ts";
import { asInt, truncatedInt } from "../cel/numbers.ts";
import { hasFraction, wholeOf } from "../cel/reads.ts";
import { measure } from "../cel/strings.ts";
import { readDuration, readTimestamp, timestampAt } from "../cel/time.ts";
import { plus } from "../exact.ts";

/** The decoded text, paid for as one that is read byte by byte. */
function textToRead(text: Cell): Cell {
  const plain = decoded(text);
  measure(plain);
  spend(scanSteps(plain.length));
  return plain;
}

export function celInt(value: Cell): Cell {
  if (value.kind === Kind.String) return intOfText(textToRead(value));
  if (value.isExact) return truncatedInt(toDecimal(value));
  if (value.kind === Kind.Int) return value;
  if (value.kind === Kind.Timestamp) return newInt(secondsOf(value));
  if (value.kind !== Kind.Double) return refuse(value);
  return abs(value.double) < INT_LIMIT ? newInt(i64(value.double)) : newError(FailureCode.IntOverflow);
}

function intOfText(text: Cell): Cell {
  const end = text.start + text.length;
  const hasPlus = text.length > 0 && byteAt(text.start) === Byte.Plus;
  const start = text.start + usize(hasPlus);
  const digits = start + usize(!hasPlus && byteAt(start) === Byte.Minus);
  let at = digits;
  while (at < end && isDigit(byteAt(at))) at++;
  if (at !== end || at === digits) return newError(FailureCode.BadConversion);
  return asInt(newText(Kind.NumberText, 0, start, i32(end - start)));
}

export function celDouble(value: Cell): Cell {
  if (value.kind === Kind.Int) return newDouble(f64(value.integer));
  if (value.kind === Kind.Double) return newDouble(value.double);
  // Only a double has a negative zero.
  if (value.isExact) return newDouble(doubleOfExact(value) + 0);
  if (value.kind !== Kind.String) return refuse(value);
  measure(value);
  spend(HOST_CALL_STEPS);
  const double = newDouble(0);
  const why = host.readDouble(value.start, value.length, changetype<usize>(double) + offsetof<Cell>("start"));
  return why < 0 ? double : newError(why);
}

export function celString(value: Cell): Cell {
  if (value.kind === Kind.String) return value;
  const isTime = value.kind === Kind.Timestamp || value.kind === Kind.Duration;
  if (!value.isNumber && !value.isBoolean && !isTime) return refuse(value);
  const scalar = value.isExact ? plus(value) : value;
  if (isTime) spend(DIVISION_STEPS);
  const outer = beginText();
  if (isTime) writeTime(value);
  else if (value.kind === Kind.Double) writeDoubleText(value.double);
  else writeScalar(scalar);
  return endText(outer);
}

/** The bit that a capital letter lacks, in each of four bytes. */
const CASE_BITS: u32 = 0x20202020;
const FIRST_CASE_BIT: u32 = 0x20;

/** Takes 1, t, T, true, True and TRUE, and their opposites. */
export function celBool(value: Cell): Cell {
  if (value.kind !== Kind.String) return value.isBoolean ? value : refuse(value);
  const text = textToRead(value);
  const first = byteAt(text.start);
  const letter = first | FIRST_CASE_BIT;
  if (text.length === 1 && (first === Byte.Zero + 1 || letter === Byte.T)) return TRUE;
  if (text.length === 1 && (first === Byte.Zero || letter === Byte.F)) return FALSE;
  const word = load<u32>(text.start);
  if (text.length === 4 && ((word | FIRST_CASE_BIT) === WORD_TRUE || (word ^ CASE_BITS) === WORD_TRUE)) return TRUE;
  const rest = load<u32>(text.start, 1);
  const isFalse = letter === Byte.F && (rest === WORD_ALSE || (first !== letter && (rest ^ CASE_BITS) === WORD_ALSE));
  return text.length === 5 && isFalse ? FALSE : newError(FailureCode.BadConversion);
}

export function celTimestamp(value: Cell): Cell {
  if (value.kind === Kind.String) return readTimestamp(textToRead(value));
  if (!value.isExact && value.kind !== Kind.Int) return value.kind === Kind.Timestamp ? value : refuse(value);
  return hasFraction(value) ? newError(FailureCode.NotWhole) : timestampAt(wholeOf(value), 0);
}

export function celDuration(value: Cell): Cell {
  if (value.kind !== Kind.String) return value.kind === Kind.Duration ? value : refuse(value);
  // Each digit takes a division.
  spend(value.length);
  return readDuration(textToRead(value));
}
