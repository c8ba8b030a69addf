// Checks and copies what a host hands to a run.
import type { Budget } from "../../../source/budget.ts";
import { problemError } from "../../../source/error.ts";
import { readJson } from "../../../value/json-reader.ts";
import { writeJson } from "../../../value/json-writer.ts";
import { isArray, isObject, keysOf } from "../../../value/kind.ts";
import { isNumeric } from "../../../value/number.ts";
import type { Value, ValueObject } from "../../../value/value.ts";
import { cached } from "../../cached.ts";
import {
  badAnswer,
  badFailure,
  badFailureKind,
  badHeaders,
  badStatus,
  noSuchChild,
  strayAnswerKey,
  strayFailureKey,
} from "./messages.ts";
import { scalarText } from "./scalar-text.ts";

export interface GivenAnswer {
  readonly result?: Value;
  readonly status?: string;
  /** With their names in lower case. */
  readonly headers: ValueObject;
}

export interface GivenFailure {
  readonly code: string;
  readonly message: string;
  readonly data?: Value;
  readonly kind?: Value;
  readonly childKey?: string;
  readonly childIndex?: Value;
}

const ANSWER_KEYS = ["result", "status", "headers"];
const FAILURE_KEYS = ["code", "message", "data", "kind", "child_key", "child_index"];
const FAULT_KINDS: readonly Value[] = ["raise", "panic", "error"];

/** A checked copy of the host's data, which the host can then change freely. Numbers keep their spelling. */
export function ownCopy(value: unknown, { limits }: Budget): Value {
  // The writer checks every value that it meets.
  return readJson(writeJson(value as Value, limits), limits);
}

export function readAnswer(given: unknown, budget: Budget): GivenAnswer {
  if (!isAnswer(given)) throw problemError("evaluate", badAnswer());
  // A body, a status or an error under another key would be lost, and the action would pass for a success.
  const isAstray = Object.keys(given).some((key) => !ANSWER_KEYS.includes(key) && given[key] !== undefined);
  if (isAstray) throw problemError("evaluate", strayAnswerKey());
  const { result, status, headers } = copyOfKeys(given, ANSWER_KEYS, budget);
  const statusText = status === undefined || status === null ? undefined : scalarText(status);
  if (statusText !== undefined && !/^[1-9]\d\d$/.test(statusText)) throw problemError("evaluate", badStatus());
  return { result, status: statusText, headers: readHeaders(headers ?? {}) };
}

export function readFailure(given: unknown, budget: Budget): GivenFailure {
  const failure = copyOfKeys(isRecord(given) ? given : {}, FAILURE_KEYS, budget);
  const { code, data, kind, child_key: key, child_index: index } = failure;
  const message = failure.message ?? code;
  if (typeof code !== "string" || code === "" || typeof message !== "string") {
    throw problemError("evaluate", badFailure());
  }
  // An `Error` carries whatever its library put on it. In a plain object, a misspelt key would be lost.
  if (isObject(given)) {
    const isAstray = keysOf(given).some((name) => name !== "task" && !FAILURE_KEYS.includes(name));
    if (isAstray) throw problemError("evaluate", strayFailureKey());
    if (!FAULT_KINDS.includes(kind ?? "raise")) throw problemError("evaluate", badFailureKind());
    if (typeof (key ?? "") !== "string") throw problemError("evaluate", noSuchChild("child_key"));
    if (!isNumeric(index ?? 0)) throw problemError("evaluate", noSuchChild("child_index"));
  }
  const childKey = typeof key === "string" ? key : undefined;
  return { code, message, data, kind, childKey, childIndex: isNumeric(index) ? index : undefined };
}

/** A promise or an `Error` shows no keys, so it would read as `{}`. A `Response` has its own behind getters. */
function isAnswer(given: unknown): given is Readonly<Record<string, unknown>> {
  if (!isRecord(given) || given instanceof Error) return false;
  return ANSWER_KEYS.some((key) => key in given) || isObject(given);
}

function isRecord(given: unknown): given is Readonly<Record<string, unknown>> {
  return typeof given === "object" && given !== null && !Array.isArray(given);
}

/** Reads by name, so that an `Error` that has a code is a failure, and a response's `Headers` are headers. */
function copyOfKeys(given: Readonly<Record<string, unknown>>, keys: readonly string[], budget: Budget): ValueObject {
  const plain = (key: string, value: unknown): unknown =>
    key === "headers" && value instanceof Headers ? joinedByName([...value]) : value;
  const copy = ownCopy(Object.fromEntries(keys.map((key) => [key, plain(key, given[key])])), budget);
  return isObject(copy) ? copy : {};
}

/** A list is a header that came several times, as Node's `http` gives `set-cookie`. */
function readHeaders(headers: Value): ValueObject {
  if (!isObject(headers)) throw problemError("evaluate", badHeaders());
  const lines = Object.entries(headers).flatMap(([name, given]) =>
    (isArray(given) ? given : [given]).map((value): [string, string] => {
      if (value === null || isObject(value) || isArray(value)) throw problemError("evaluate", badHeaders());
      return [name, scalarText(value)];
    }),
  );
  return joinedByName(lines);
}

/** Names go into lower case, and the values of one name are joined by commas, as `Headers.get` joins them. */
function joinedByName(lines: readonly (readonly [name: string, value: string])[]): ValueObject {
  const values = new Map<string, string[]>();
  for (const [name, value] of lines) cached(values, name.toLowerCase(), () => []).push(value);
  return Object.fromEntries(Array.from(values, ([name, list]) => [name, list.join(", ")]));
}
