import {
  CODEC_STEPS,
  DURATION_AMOUNT_STEPS,
  REFUSED_BYTES_STEPS,
  TIME_STEPS,
} from "../../../../assembly/shared/steps.ts";
import type { EvaluationFailure } from "../../../ir/failures.ts";
import type { Site } from "../../../ir/nodes.ts";
import { decodeUtf8 } from "../../../source/utf8.ts";
import { boolOfString, doubleOfString, wholeOfString } from "../../../value/cel-text.ts";
import { canonical, numberText } from "../../../value/number.ts";
import { readDuration, readTimestamp, SECOND, unitsSinceEpoch } from "../../../value/time.ts";
import type { Numeric } from "../../../value/value.ts";
import { celFunction } from "../cel/calling.ts";
import { notUtf8 } from "../cel/messages.ts";
import { type CelNumber, doubleOf, hasFraction, makeInt, makeUint, overflow, truncated } from "../cel/numbers.ts";
import { chargeScan, measure } from "../cel/strings.ts";
import { durationPart, makeDuration, makeTimestamp, timestampPart, timeText } from "../cel/time.ts";
import {
  Bytes,
  CelError,
  type CelValue,
  Count,
  Double,
  Int,
  TypeValue,
  typeNameOf,
  type ValueOrError,
  wrongKind,
} from "../cel/values.ts";
import { operandOf } from "../rounding.ts";
import type { State } from "../state.ts";
import type { Implementation } from "./calling.ts";

type ConversionName = (EvaluationFailure & { why: "unreadable" })["target"];

function fromText<Read>(
  state: State,
  site: Site,
  text: string,
  target: ConversionName,
  read: Read | undefined,
  make: (read: Read, site: Site) => ValueOrError,
): ValueOrError {
  measure(state, text, site);
  return read === undefined ? new CelError(site, { why: "unreadable", target }) : make(read, site);
}

export const celInt = celFunction((state, site, value: string | CelNumber) => {
  if (typeof value === "string") return fromText(state, site, value, "int", wholeOfString(value, true), makeInt);
  if (value instanceof Count && value.typeName === "timestamp")
    return makeInt(unitsSinceEpoch(value.value, SECOND), site);
  // As a double, the least int also stands for numbers below the range.
  return value instanceof Double && value.value <= -(2 ** 63) ? overflow(site) : makeInt(truncated(value), site);
});

export const celUint = celFunction((state, site, value: string | CelNumber) => {
  if (typeof value === "string") return fromText(state, site, value, "uint", wholeOfString(value, false), makeUint);
  return doubleOf(value) < 0 ? overflow(site) : makeUint(truncated(value), site);
});

export const celDouble = celFunction((state, site, value: string | CelNumber) => {
  if (typeof value !== "string") return new Double(doubleOf(value));
  const double = doubleOfString(value);
  const make = (read: number | "overflow"): ValueOrError => (read === "overflow" ? overflow(site) : new Double(read));
  return fromText(state, site, value, "double", double === "unreadable" ? undefined : double, make);
});

export const celBool = celFunction((state, site, value: string | boolean) =>
  typeof value === "string" ? fromText(state, site, value, "bool", boolOfString(value), (bool) => bool) : value,
);

export const celBytes = celFunction((state, site, value: string | Bytes) => {
  if (value instanceof Bytes) return value;
  measure(state, value, site);
  state.spend(CODEC_STEPS, site);
  return new Bytes(new TextEncoder().encode(value));
});

export const celString = celFunction((state, site, value: string | boolean | Bytes | CelNumber) => {
  if (typeof value === "string" || typeof value === "boolean") return String(value);
  if (value instanceof Bytes) return decode(state, site, value.value);
  if (value instanceof Int || value instanceof Double) return String(value.value);
  if (!(value instanceof Count))
    return numberText(canonical(typeof value === "number" ? value : operandOf(state, site, value)));
  state.spend(TIME_STEPS, site);
  return value.typeName === "uint" ? String(value.value) : timeText(value);
});

function decode(state: State, site: Site, bytes: Uint8Array): ValueOrError {
  chargeScan(state, bytes.length, site);
  state.spend(CODEC_STEPS, site);
  try {
    return decodeUtf8(bytes);
  } catch {
    state.spend(REFUSED_BYTES_STEPS, site);
    return new CelError(site, notUtf8());
  }
}

export const celTimestamp = celFunction((state, site, value: string | Numeric | Int | Count) => {
  if (value instanceof Count) return value;
  state.spend(TIME_STEPS, site);
  if (typeof value === "string") return fromText(state, site, value, "timestamp", readTimestamp(value), makeTimestamp);
  if (hasFraction(value)) return new CelError(site, { why: "notWhole" });
  const seconds = truncated(value);
  return seconds === undefined ? new CelError(site, { why: "timeOutOfRange" }) : makeTimestamp(seconds * SECOND, site);
});

export const celDuration = celFunction((state, site, value: string | Count) => {
  if (value instanceof Count) return value;
  state.spend(TIME_STEPS + value.length * DURATION_AMOUNT_STEPS, site);
  return fromText(state, site, value, "duration", readDuration(value), makeDuration);
});

const WRITTEN_TYPE_NAMES: Readonly<Record<string, string>> = {
  null: "null_type",
  number: "double",
  optional: "optional_type",
  timestamp: "google.protobuf.Timestamp",
  duration: "google.protobuf.Duration",
};

export const celType = celFunction((_state, _site, value: CelValue) => {
  const name = typeNameOf(value);
  return new TypeValue(WRITTEN_TYPE_NAMES[name] ?? name);
});

/** The name of the call tells which part of the time it gives. */
export const celCalendar: Implementation = (call, compiler) => {
  const part = call.callee.name;
  return celFunction((state, site, time: Count, zone?: string) => {
    state.spend(TIME_STEPS, site);
    if (time.typeName === "timestamp") return timestampPart(state, part, time.value, zone ?? "UTC", site);
    return zone === undefined ? durationPart(part, time.value) : wrongKind(site, time, zone);
  })(call, compiler);
};
