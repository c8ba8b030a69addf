import type { Decimal } from "../../../value/decimal.ts";
import type { Json } from "../../../value/value.ts";

/** The options of `process.start` and `process.resume`. */
export interface StartOptions {
  /** Where config comes from, such as `process.env`. It is read again each time a task is evaluated. */
  readonly env?: Readonly<Record<string, string | undefined>>;
}

/** `waiting` for the answer to an action, or ended: at an ending, by a `raise`, or by any other fault. */
export type RunStatus = "waiting" | "completed" | "raised" | "failed";

/** One execution of a process. It performs nothing: the host carries out `pending` and says what came of it. */
export interface Run {
  /** Whether it waits, or how it ended. */
  readonly status: RunStatus;
  /** The action to perform, while waiting. */
  readonly pending: Pending | undefined;
  /** The process output, once completed. */
  readonly output: Json | undefined;
  /** Why it was raised or failed. */
  readonly fault: RunFault | undefined;
  /** The last 1,000 tasks entered, oldest first. A retry enters its task again. */
  readonly trace: readonly TraceEntry[];
  /** @internal How many tasks were entered, those that `trace` no longer holds included. */
  readonly traceLength: number;
  /** Gives the answer to the pending action, and goes on to the next action or to the end. */
  resolve(answer?: Answer): void;
  /** Says that the pending action failed, and goes on by the task's `on_error` rules. */
  reject(failure: Failure): void;
  /**
   * The run as JSON text, for `process.resume`. It holds the input and the outputs so far, and so any secret that a task
   * copied into its output, but no config and no rendered action.
   */
  snapshot(): string;
  /** The text with the value of every secret config variable replaced by `***`. */
  mask(text: string): string;
  /** A copy of a JSON value, such as an action, with every key, string and number masked. */
  maskJson(value: unknown): Json;
}

/** What a waiting run asks of its host. */
export interface Pending {
  /** The id of the task. */
  readonly task: string;
  /** Counts from 1. */
  readonly attempt: number;
  /** How long to wait before this attempt: 0 for the first. */
  readonly retryDelayMs: number;
  /** The host must not repeat the action by itself. */
  readonly onlyOnce: boolean;
  /** Holds secrets as they are. */
  readonly action: Action;
}

/** An action with its slots rendered. A key that the definition leaves out is absent. */
export type Action = FetchAction | ExternalAction | ChildAction | ChildListAction | ChildMapAction | DelayAction;

/** Milliseconds, or a literal as it was written, such as `30s` or `mon 09:00`. */
export type TimeValue = number | Decimal | string;

/** A length of time or a moment: exactly one of `for` and `until` is present. */
export interface Deadline {
  /** A length of time. */
  readonly for?: TimeValue;
  /** A moment; a number is Unix milliseconds. */
  readonly until?: TimeValue;
  /** The zone in which to read a literal. */
  readonly tz?: string;
}

/** One value of a query parameter. */
export type QueryValue = string | number | Decimal | boolean;

/** An HTTP request. Answer it with the parsed body, the status and the headers, whatever the status is. */
export interface FetchAction {
  readonly type: "fetch";
  /** Without the parameters of `query`. */
  readonly url: string;
  /** In upper case. */
  readonly method: string;
  /** With their names as written. */
  readonly headers?: Readonly<Record<string, string>>;
  /** Nulls are left out. An array repeats its parameter. */
  readonly query?: Readonly<Record<string, QueryValue | readonly QueryValue[]>>;
  /** To be sent as JSON. */
  readonly body?: Json;
  /** Status patterns such as `2xx`. The run applies them itself. */
  readonly accepted_status?: readonly string[];
  /** When to give up and reject with `http.timeout`. */
  readonly timeout?: TimeValue | Deadline;
}

/** Work for something outside the process, such as a worker or a person. */
export interface ExternalAction {
  readonly type: "external";
  /** What the worker is sent. */
  readonly input?: Json;
  /** When to give up and reject with `external.timeout`. */
  readonly timeout?: TimeValue | Deadline;
}

/** A process to run, by name. */
export interface ChildCall {
  /** The `name` of the child process. */
  readonly name: string;
  /** `{}` if the definition gives none. */
  readonly input: Json;
}

/** One child. Answer it with the child's output. */
export interface ChildAction extends ChildCall {
  readonly type: "child";
}

/** One child for each element. Answer it with an array of their outputs, in the same order. */
export interface ChildListAction {
  readonly type: "child_list";
  /** The `name` of the child process. */
  readonly name: string;
  /** The input of each child. */
  readonly over: readonly Json[];
}

/** One child for each key. Answer it with an object of their outputs under the same keys. */
export interface ChildMapAction {
  readonly type: "child_map";
  /** The calls, by key. */
  readonly children: Readonly<Record<string, ChildCall>>;
}

/** A wait. Answer it with `{}` when the time has come. */
export interface DelayAction extends Deadline {
  readonly type: "delay";
}

/** What came of an action. */
export interface Answer {
  /** Null if left out. */
  readonly result?: unknown;
  /** For a fetch. Left out, it is 200 if that is accepted, or else the lowest status that is. */
  readonly status?: number;
  /** For a fetch. The names may be in any case, and the values of a repeated one are joined by commas. */
  readonly headers?: Readonly<Record<string, string | readonly string[] | undefined>> | Headers;
}

/** How an action failed. The `fault` of a child's run can be given as it is. */
export interface Failure {
  /** What rules match, such as `pre.error` or a key of `raises`. */
  readonly code: string;
  /** The code, if left out. */
  readonly message?: string;
  /** Slots can read it if `raises` or `responses` gives it a schema. */
  readonly data?: unknown;
  /** Which entry of a `child_map` failed. */
  readonly child_key?: string;
  /** Which element of a `child_list` failed. */
  readonly child_index?: number;
  /** How a child ended; a `raise` if left out. No rule catches the other two. */
  readonly kind?: RunFault["kind"];
}

/** Why a run ended with no output. An `error` is one that no rule routed, or a slot that could not be evaluated. */
export interface RunFault {
  /** A parent can catch only a `raise`. */
  readonly kind: "raise" | "panic" | "error";
  /** That of the `raise` or `panic`, or the error's, such as `http.500` or `engine.expression`. */
  readonly code: string;
  /** Secrets appear as `***`. */
  readonly message: string;
  /** The id of the task in which the run ended. */
  readonly task: string;
  /** Holds secrets as they are. */
  readonly data?: Json;
}

/** One entry into a task. */
export interface TraceEntry {
  /** The id of the task. */
  readonly task: string;
  /** Counts from 1. */
  readonly attempt: number;
  /** How it was left: `$<task id>`, `end`, `retry`, `raise`, `panic` or `fail`. Null while it waits. */
  readonly route: string | null;
  /** The code of the error that its action ended in, if any. */
  readonly error?: string;
}
