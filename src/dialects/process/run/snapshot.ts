// A run as JSON text. Users store this, so every later release must read each format that was ever written.

import { problemError, SlotwiseError } from "../../../source/error.ts";
import { type Limits, limitExceeded } from "../../../source/limits.ts";
import { readJson } from "../../../value/json-reader.ts";
import { writeJson } from "../../../value/json-writer.ts";
import { isArray, isObject } from "../../../value/kind.ts";
import { exceedsBytes } from "../../../value/text.ts";
import type { Value, ValueObject } from "../../../value/value.ts";
import { digestOf } from "./fingerprint.ts";
import { damagedSnapshot, laterFormat, otherDefinition } from "./messages.ts";

const FORMAT = 1;

/** The snapshot and its `state` stand above the data, and so do `outputs`, `fault` or `lastError`. */
const OWN_DEPTH = 4;

/** What a definition is known by. */
export interface Identity {
  readonly name: string;
  readonly fingerprint: string;
}

/** All that a run needs to go on, or to show how it ended. */
export type SavedState = {
  /** The task that it is in, or ended in. */
  readonly task: string;
  readonly trace: readonly SavedEntry[];
  readonly traceLength: number;
  /** The texts in this state that were secrets when it was saved. */
  readonly secrets: readonly string[];
} & (
  | {
      readonly status: "waiting";
      readonly attempt: number;
      readonly retryDelayMs: number;
      readonly input: Value;
      readonly outputs: ValueObject;
      readonly lastError: Value;
    }
  | { readonly status: "completed"; readonly output: Value }
  | { readonly status: "raised" | "failed"; readonly fault: SavedFault }
);

type SavedEntry = {
  readonly task: string;
  readonly attempt: number;
  readonly route: string | null;
  readonly error?: string;
};

type SavedFault = {
  readonly kind: "raise" | "panic" | "error";
  readonly code: string;
  readonly message: string;
  readonly data?: Value;
};

export function writeSnapshot({ name, fingerprint }: Identity, state: SavedState, limits: Limits): string {
  const content = { format: FORMAT, process: name, fingerprint, state };
  // Written first under the limits, which the digest does not have.
  const text = writeJson(content, roomFor(limits));
  const snapshot = `${text.slice(0, -1)},"checksum":"${digestOf(content)}"}`;
  // What could not be read again is refused now, while the host still has the run.
  parse(snapshot, limits);
  return snapshot;
}

export function readSnapshot(text: unknown, { name, fingerprint }: Identity, limits: Limits): SavedState {
  if (typeof text !== "string") throw problemError("evaluate", damagedSnapshot("it is not a string"));
  const snapshot = parse(text, limits);
  const { checksum, ...content } = isObject(snapshot) ? snapshot : { checksum: undefined };
  const { format, process, state, fingerprint: saved }: ValueObject = content;
  if (typeof format === "number" && format > FORMAT) throw problemError("evaluate", laterFormat(format, FORMAT));
  if (format !== FORMAT) throw problemError("evaluate", damagedSnapshot("it has no format number"));
  if (checksum !== digestOf(content)) throw problemError("evaluate", damagedSnapshot("it does not match its checksum"));
  if (saved !== fingerprint) throw problemError("evaluate", otherDefinition(String(process), name));
  if (!isState(state)) throw problemError("evaluate", damagedSnapshot("its state is malformed"));
  return state;
}

function parse(text: string, limits: Limits): Value {
  if (exceedsBytes(text, limits.contextLength)) {
    throw problemError("evaluate", limitExceeded("contextLength", limits, "the size of this snapshot"));
  }
  try {
    return readJson(text, roomFor(limits));
  } catch (error) {
    if (!(error instanceof SlotwiseError) || error.code !== "invalid_json") throw error;
    throw problemError("evaluate", damagedSnapshot("it is cut short, or is not JSON"));
  }
}

/** The limits for data that stands inside a snapshot. */
export function roomFor(limits: Limits): Limits {
  return { ...limits, dataDepth: limits.dataDepth + OWN_DEPTH };
}

/** A checksum shows only that nothing has changed by accident. */
function isState(state: Value | undefined): state is SavedState {
  if (!isObject(state)) return false;
  const { status, task, trace, traceLength, secrets, fault } = state;
  const isEntry = (entry: Value): boolean => isObject(entry) && typeof entry.task === "string";
  const isCommon =
    typeof task === "string" &&
    typeof traceLength === "number" &&
    isArray(trace) &&
    trace.every(isEntry) &&
    isArray(secrets) &&
    secrets.every((secret) => typeof secret === "string");
  if (status === "completed") return isCommon && state.output !== undefined;
  if (status === "raised" || status === "failed") {
    return (
      isCommon && isObject(fault) && [fault.kind, fault.code, fault.message].every((text) => typeof text === "string")
    );
  }
  const hasVisit = typeof state.attempt === "number" && typeof state.retryDelayMs === "number";
  const hasData = state.input !== undefined && state.lastError !== undefined && isObject(state.outputs);
  return status === "waiting" && isCommon && hasVisit && hasData;
}
