import { Byte, byteAt, isDigit } from "../../base/bytes.ts";
import { Cell, newDouble, newInt, newText } from "../../base/cell.ts";
import * as host from "../../base/host.ts";
import { beginText, endText } from "../../base/output.ts";
import { spend } from "../../base/run.ts";
import { doubleOfExact, HOST_CALL_STEPS, INT_LIMIT, writeDoubleText } from "../../decimal/double.ts";
import { toDecimal } from "../../decimal/parse.ts";
import { decoded } from "../../json/escapes.ts";
import { codePointLength } from "../../json/strings.ts";
import { writeScalar } from "../../json/writer.ts";
import { Why } from "../../shared/failures.ts";
import { Kind } from "../../shared/layout.ts";
import { plus } from "../exact.ts";
import { newError, refuse } from "./errors.ts";
import { asInt, truncatedInt } from "./numbers.ts";
import { chargeScan } from "./strings.ts";

export function celInt(value: Cell): Cell {
  if (value.kind === Kind.String) return intOfString(value);
  if (value.isExact) return truncatedInt(toDecimal(value));
  if (value.kind === Kind.Int) return value;
  if (value.kind !== Kind.Double) return refuse(value);
  return abs(value.double) < INT_LIMIT ? newInt(i64(value.double)) : newError(Why.IntOverflow);
}

function intOfString(value: Cell): Cell {
  chargeScan(codePointLength(value));
  const text = decoded(value);
  const end = text.start + text.length;
  const hasPlus = text.length > 0 && byteAt(text.start) === Byte.Plus;
  const start = text.start + usize(hasPlus);
  const digits = start + usize(!hasPlus && byteAt(start) === Byte.Minus);
  let at = digits;
  while (at < end && isDigit(byteAt(at))) at++;
  if (at !== end || at === digits) return newError(Why.BadConversion);
  return asInt(newText(Kind.NumberText, 0, start, i32(end - start)));
}

export function celDouble(value: Cell): Cell {
  if (value.kind === Kind.Int) return newDouble(f64(value.integer));
  if (value.kind === Kind.Double) return newDouble(value.double);
  // Only a double has a negative zero.
  if (value.isExact) return newDouble(doubleOfExact(value) + 0);
  if (value.kind !== Kind.String) return refuse(value);
  chargeScan(codePointLength(value));
  spend(HOST_CALL_STEPS);
  const double = newDouble(0);
  const why = host.readDouble(value.start, value.length, changetype<usize>(double) + offsetof<Cell>("start"));
  return why < 0 ? double : newError(why);
}

export function celString(value: Cell): Cell {
  if (value.kind === Kind.String) return value;
  const scalar = value.isExact ? plus(value) : value;
  if (!scalar.isNumber && !scalar.isBoolean) return refuse(scalar);
  const outer = beginText();
  if (scalar.kind === Kind.Double) writeDoubleText(scalar.double);
  else writeScalar(scalar);
  return endText(outer);
}
