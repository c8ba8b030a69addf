// Between decimals and CEL's doubles. The core does what is exact in one step, and leaves the rest to JavaScript.

import { allocate } from "../base/arena.ts";
import { Byte, byteAt } from "../base/bytes.ts";
import { Cell, newInt, newShort, newText } from "../base/cell.ts";
import { fail, spend } from "../base/evaluation.ts";
import * as host from "../base/host.ts";
import { beginText, endText, Output, reserve } from "../base/output.ts";
import { FailureCode } from "../shared/failures.ts";
import { Flag, Kind, SHORT_DIGITS } from "../shared/layout.ts";
import { HOST_CALL_STEPS, textSteps } from "../shared/steps.ts";
import { powerOfTen } from "./long.ts";
import { toDecimal, toLong } from "./parse.ts";
import { writeLong, writeShort } from "./print.ts";

const EXACT_LIMIT: f64 = 9007199254740992.0;
export const INT_LIMIT: f64 = 9223372036854775808.0;
const SHORTEST_TEXT_ROOM = 32;
const EXACT_TEXT_ROOM = 320;

/** The nearest double to an exact number. */
export function doubleOfExact(number: Cell): f64 {
  if (number.kind === Kind.NumberText) return doubleOfText(number);
  const outer = beginText();
  if (number.kind === Kind.ShortDecimal) writeShort(number.integer, number.exponent);
  else writeLong(toLong(number), 0);
  const text = endText(outer);
  return doubleOfText(newText(Kind.NumberText, 0, text.start, text.length));
}

function doubleOfText(text: Cell): f64 {
  if (text.length <= SHORT_DIGITS && !text.has(Flag.HasExponent)) {
    const short = toDecimal(text);
    // Both operands are exact as doubles, so the one division rounds correctly.
    const magnitude = f64(abs(short.integer));
    if (magnitude < EXACT_LIMIT) {
      const value = magnitude / f64(powerOfTen(-short.exponent));
      return byteAt(text.start) === Byte.Minus ? -value : value;
    }
  }
  spend(HOST_CALL_STEPS + textSteps(text.length));
  return host.parseDouble(text.start, text.length);
}

/** A double keeps any decimal below this many units. */
const KEPT_UNITS: f64 = 1e15;
const KEPT_PLACES = 8;

/** The value of a finite double's shortest text. */
export function decimalOfDouble(value: f64): Cell {
  for (let places = 0; places <= KEPT_PLACES; places += 2) {
    const scale = f64(powerOfTen(places));
    const units = nearest(value * scale);
    if (abs(units) < KEPT_UNITS && units / scale === value) return newShort(i64(units), -places);
  }
  spend(HOST_CALL_STEPS);
  const text = allocate(SHORTEST_TEXT_ROOM);
  return toDecimal(newText(Kind.NumberText, Flag.HasExponent, text, host.formatDouble(value, false, text)));
}

/** Every digit of a finite, whole double. */
export function decimalOfWholeDouble(value: f64): Cell {
  if (abs(value) < INT_LIMIT) return toDecimal(newInt(i64(value)));
  const text = allocate(EXACT_TEXT_ROOM);
  return toDecimal(newText(Kind.NumberText, 0, text, host.formatDouble(value, true, text)));
}

/** As JavaScript's `String` does. */
export function writeDoubleText(value: f64): void {
  if (abs(value) < EXACT_LIMIT && trunc(value) === value) {
    writeShort(i64(value), 0);
    return;
  }
  spend(HOST_CALL_STEPS);
  const to = reserve(SHORTEST_TEXT_ROOM);
  Output.at = to + host.formatDouble(value, false, to);
}

export function writeDouble(value: f64): void {
  if (!isFinite(value)) fail(FailureCode.NotFinite);
  writeDoubleText(value);
}
