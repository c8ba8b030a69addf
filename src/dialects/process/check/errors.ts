import type { Budget } from "../../../source/budget.ts";
import {
  FAILED,
  type Field,
  INTEGER,
  isNullable,
  NULL,
  objectWith,
  orNull,
  STRING,
  type Type,
  unionOf,
} from "../../../types/type.ts";
import { cached } from "../../cached.ts";
import { BUILT_IN_CODES, INTERRUPTED, matchesCode } from "../literals/failure-codes.ts";
import { coversStatus, entryForStatus, STATUS_RANGES, statusesOf, statusOfCode } from "../literals/status.ts";
import { type ErrorRule, type Fetch, isChildAction, type Payload, type ProcessModel, type Task } from "../model.ts";
import { typeOfPayloads } from "./results.ts";

/** A code that an action can fail with, and what is declared for its data. */
type PossibleError = readonly [code: string, payload?: Payload];

export type FindProcess = (name: string) => ProcessModel | undefined;

/** Works out the error object that each rule catches. */
export class ErrorTypes {
  readonly #data = new Map<ErrorRule, Type | undefined>();

  constructor(
    readonly findProcess: FindProcess,
    readonly budget: Budget,
  ) {}

  /** The error object of any one of some rules. */
  objectOf(catches: readonly { readonly task: Task; readonly rule: ErrorRule }[]): Type {
    const data = catches.map(({ task, rule }) => cached(this.#data, rule, () => this.#dataOf(task, rule)));
    return errorObject(data.some(Boolean) ? unionOf(data.map((type) => type ?? NULL)) : undefined);
  }

  /** Undefined when no code that the rule matches has a schema. */
  #dataOf(task: Task, rule: ErrorRule): Type | undefined {
    const { action } = task;
    if (action?.type === "unreadable" || (action?.type === "fetch" && !action.responses)) return FAILED;
    const answering = isChildAction(action) ? action.calls : action?.type === "external" ? [action] : [];
    if (rule.hasUnknownCodes || answering.some(({ hasUnknownRaises }) => hasUnknownRaises)) return FAILED;
    const patterns = rule.patterns.length > 0 ? rule.patterns.map(({ text }) => text) : ["%"];
    const failures = this.#failuresOf(task, patterns);
    this.budget.spend(failures.length * patterns.reduce((length, pattern) => length + 1 + (pattern.length >> 4), 0));
    const payloads = failures
      .filter(([code]) => patterns.some((pattern) => matchesCode(pattern, code)))
      .map(([, payload]) => payload);
    if (this.#mayCatchUnknown(task, patterns)) payloads.push(null);
    if (payloads.some(Boolean)) return typeOfPayloads(payloads);
    return this.#hasUnraisable(task, patterns) ? FAILED : undefined;
  }

  /** All that the children of a task can fail with. Undefined unless each of them was loaded and fully read. */
  childCodes(task: Task): string[] | undefined {
    if (!isChildAction(task.action)) return undefined;
    const children = [...new Set(task.action.calls.map(({ name = "" }) => this.findProcess(name)))];
    if (!children.every(isFullyRead)) return undefined;
    return [...new Set([...children.flatMap(({ raises }) => [...raises.keys()]), ...builtInCodes(task)])];
  }

  /** Whether the rule has a misspelt code. That has its own report, and may be why the rule matches no schema. */
  #hasUnraisable(task: Task, patterns: readonly string[]): boolean {
    const codes = this.childCodes(task);
    if (!codes || !isChildAction(task.action)) return false;
    const known = new Set(codes);
    const hasStrayKey = task.action.calls.some(({ raises }) => [...raises.keys()].some((key) => !known.has(key)));
    return hasStrayKey || patterns.some((pattern) => !codes.some((code) => matchesCode(pattern, code)));
  }

  #failuresOf(task: Task, patterns: readonly string[]): PossibleError[] {
    const { action } = task;
    const builtIn = builtInCodes(task).map((code): PossibleError => [code]);
    if (action?.type === "fetch") return [...builtIn, ...statusFailures(action, patterns)];
    if (action?.type === "external") return [...builtIn, ...action.raises];
    const raised = (isChildAction(action) ? action.calls : []).flatMap(({ name = "", raises }) => {
      const codes = new Set([...raises.keys(), ...(this.findProcess(name)?.raises.keys() ?? [])]);
      return Array.from(codes, (code): PossibleError => [code, raises.get(code)]);
    });
    return [...builtIn, ...raised];
  }

  /** A child outside the set may raise any code at all. */
  #mayCatchUnknown({ action }: Task, patterns: readonly string[]): boolean {
    const unseen = (isChildAction(action) ? action.calls : []).filter(({ name = "" }) => !this.findProcess(name));
    return unseen.some(({ raises }) => patterns.some((pattern) => !raises.has(pattern)));
  }
}

/** Whether every code that it raises is known. */
export function isFullyRead(child: ProcessModel | undefined): child is ProcessModel {
  return child !== undefined && child.tasks.length > 0 && !child.hasGaps && !child.raises.has("");
}

/** The codes that a task can fail with whatever it declares. */
export function builtInCodes({ action, onlyOnce }: Task): string[] {
  const own = action && action.type !== "unreadable" ? BUILT_IN_CODES[action.type] : [];
  return onlyOnce ? [...own, INTERRUPTED] : [...own];
}

/** The statuses that are not accepted, among those that the patterns could match. */
function statusFailures({ accepted = [], responses = new Map() }: Fetch, patterns: readonly string[]): PossibleError[] {
  const isFailure = (status: string): boolean => !coversStatus(accepted, status);
  if (![...responses].some(([pattern, payload]) => payload && isFailure(pattern))) return [];
  const candidates = patterns.some((pattern) => pattern.includes("%"))
    ? [...STATUS_RANGES, ...responses.keys()].flatMap(statusesOf)
    : patterns.flatMap((pattern) => statusOfCode(pattern) ?? []);
  return candidates.filter(isFailure).map((status) => [`http.${status}`, entryForStatus(responses, status)]);
}

function errorObject(data: Type | undefined): Type {
  const required = (type: Type): Field => ({ type, required: true });
  // A run always sets these; a context that is written by hand for one slot may leave them out.
  const nullByDefault = (type: Type): Field => ({ type: orNull(type), required: false, default: null });
  const fields = new Map([
    ["code", required(STRING)],
    ["message", required(STRING)],
    ["task", required(STRING)],
    ["child_key", nullByDefault(STRING)],
    ["child_index", nullByDefault(INTEGER)],
  ]);
  if (data) fields.set("data", { type: data, required: !isNullable(data) });
  return objectWith(fields);
}
