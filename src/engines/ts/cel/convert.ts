import type { CelConversion, Site } from "../../../ir/nodes.ts";
import { decodeUtf8 } from "../../../source/utf8.ts";
import { boolOfString, doubleOfString, wholeOfString } from "../../../value/cel-text.ts";
import { canonical, isNumeric, numberText, withinNumberLimit } from "../../../value/number.ts";
import { readDuration, readTimestamp, SECOND, unitsSinceEpoch } from "../../../value/time.ts";
import type { State } from "../state.ts";
import { notUtf8 } from "./messages.ts";
import { type CelNumber, doubleOf, hasFraction, isNumber, makeInt, makeUint, overflow, truncated } from "./numbers.ts";
import { chargeScan, codePoints } from "./strings.ts";
import { makeDuration, makeTimestamp, TIME_STEPS, timeText } from "./time.ts";
import { Bytes, CelError, type CelValue, Count, Double, Int, type Outcome, typeNameOf } from "./values.ts";

/** Nothing if there is no conversion from the value's type. */
export function convert(state: State, target: CelConversion, value: CelValue, site: Site): Outcome | undefined {
  if (target === "string") return toText(state, value, site);
  if (typeof value === "string") {
    chargeScan(state, codePoints(value), site);
    return fromText(state, target, value, site);
  }
  if (isNumber(value)) return fromNumber(target, value, site);
  if (target === "int" && value instanceof Count && value.typeName === "timestamp") {
    return makeInt(unitsSinceEpoch(value.value, SECOND), site);
  }
  return typeNameOf(value) === target ? value : undefined;
}

function fromNumber(target: CelConversion, number: CelNumber, site: Site): Outcome | undefined {
  if (target === "double") return new Double(doubleOf(number));
  const whole = truncated(number);
  // As a double, the least int also stands for numbers below the range.
  if (target === "int")
    return number instanceof Double && number.value <= -(2 ** 63) ? overflow(site) : makeInt(whole, site);
  if (target === "uint") return doubleOf(number) < 0 ? overflow(site) : makeUint(whole, site);
  if (target !== "timestamp" || number instanceof Double || number instanceof Count) return undefined;
  if (hasFraction(number)) return new CelError(site, { why: "notWhole" });
  return whole === undefined ? overflow(site) : makeTimestamp(whole * SECOND, site);
}

function fromText(state: State, target: Exclude<CelConversion, "string">, text: string, site: Site): Outcome {
  const read = <Read>(value: Read | undefined, make: (value: Read, site: Site) => Outcome): Outcome =>
    value === undefined && target !== "bytes"
      ? new CelError(site, { why: "unreadable", target })
      : make(value as Read, site);
  switch (target) {
    case "int":
      return read(wholeOfString(text, true), makeInt);
    case "uint":
      return read(wholeOfString(text, false), makeUint);
    case "double":
      return readDouble(text, site);
    case "bool":
      return read(boolOfString(text), (bool) => bool);
    case "bytes":
      state.spend(CODEC_STEPS, site);
      return new Bytes(new TextEncoder().encode(text));
    case "timestamp":
      state.spend(TIME_STEPS, site);
      return read(readTimestamp(text), makeTimestamp);
    case "duration":
      // Every two characters may be an amount of their own.
      state.spend(TIME_STEPS + text.length * AMOUNT_STEPS, site);
      return read(readDuration(text), makeDuration);
  }
}

const CODEC_STEPS = 32;
const AMOUNT_STEPS = 4;

function readDouble(text: string, site: Site): Outcome {
  const double = doubleOfString(text);
  if (double === "unreadable") return new CelError(site, { why: "unreadable", target: "double" });
  return double === "overflow" ? overflow(site) : new Double(double);
}

function toText(state: State, value: CelValue, site: Site): Outcome | undefined {
  if (typeof value === "string" || typeof value === "boolean") return String(value);
  if (value instanceof Bytes) return decode(state, value.value, site);
  if (value instanceof Count) {
    state.spend(TIME_STEPS, site);
    return value.typeName === "uint" ? String(value.value) : timeText(value);
  }
  if (value instanceof Int || value instanceof Double) return String(value.value);
  if (!isNumeric(value)) return undefined;
  if (!withinNumberLimit(value)) state.fail({ why: "numberTooLong" }, site);
  return numberText(canonical(value));
}

function decode(state: State, bytes: Uint8Array, site: Site): Outcome {
  chargeScan(state, bytes.length, site);
  state.spend(CODEC_STEPS, site);
  try {
    return decodeUtf8(bytes);
  } catch {
    state.spend(REFUSAL_STEPS, site);
    return new CelError(site, notUtf8());
  }
}

/** A decoder refuses by throwing, which is slow. */
const REFUSAL_STEPS = 512;
