import type { Budget } from "../../../source/budget.ts";
import { problemError } from "../../../source/error.ts";
import { conformValue } from "../../../types/conform.ts";
import type { Schema } from "../../../types/schema.ts";
import { isArray, isObject } from "../../../value/kind.ts";
import type { Value, ValueObject } from "../../../value/value.ts";
import { resultOf } from "../check/results.ts";
import { currentSpelling, RESULT_INVALID } from "../literals/failure-codes.ts";
import { coversStatus, entryForStatus, isStatusPattern, statusOfCode } from "../literals/status.ts";
import { type ActionModel, type Fetch, isChildAction, type Payload } from "../model.ts";
import type { GivenAnswer, GivenFailure } from "./given.ts";
import { noSuchChild, statusNotAccepted, violationIn, wrongResultCount } from "./messages.ts";
import { scalarText } from "./scalar-text.ts";

/** An action that the host has been asked to perform. */
export interface Request {
  readonly action: ActionModel;
  readonly rendered: ValueObject;
}

/** The members that a successful action adds to `self`. */
export interface Success {
  readonly self: ValueObject;
}

/** How an action failed. */
export interface ActionError {
  readonly code: string;
  readonly message: string;
  /** Conformed. Only data with a declared schema reaches a slot. */
  readonly data?: Value;
  /** As the host gave it, for the fault that ends the run if no rule routes it. */
  readonly undeclaredData?: Value;
  readonly childKey?: string;
  readonly childIndex?: Value;
  readonly isUncatchable?: boolean;
}

export type ActionOutcome = Success | ActionError;

export function outcomeOfAnswer(request: Request, answer: GivenAnswer, budget: Budget): ActionOutcome {
  const { action } = request;
  if (action.type === "fetch") return fetchOutcome(action, request, answer, budget);
  const { over } = request.rendered;
  const { result = null } = answer;
  const schema = resultSchema(action);
  if (isArray(over) && (schema || result !== null)) {
    const count = isArray(result) ? result.length : undefined;
    if (count !== over.length) throw problemError("evaluate", wrongResultCount(count, over.length));
  }
  return succeed(action, schema, result, budget);
}

/** A `child_list` over no elements has nothing to wait for. */
export function immediateOutcome(request: Request, budget: Budget): ActionOutcome | undefined {
  const { over } = request.rendered;
  return isArray(over) && over.length === 0 ? outcomeOfAnswer(request, { result: [], headers: {} }, budget) : undefined;
}

export function outcomeOfFailure(
  request: Request,
  { code, kind, data, ...rest }: GivenFailure,
  budget: Budget,
): ActionError {
  checkChild(request, rest);
  const isUncatchable = isChildAction(request.action) && (kind === "panic" || kind === "error");
  const error = { ...rest, code: currentSpelling(code), isUncatchable };
  return withData(error, isUncatchable ? [] : payloadsFor(request, error), data, budget);
}

function checkChild({ rendered }: Request, { childKey, childIndex }: Omit<GivenFailure, "code">): void {
  const { children, over } = rendered;
  if (isObject(children) && childKey !== undefined && !Object.hasOwn(children, childKey)) {
    throw problemError("evaluate", noSuchChild("child_key"));
  }
  if (isArray(over) && childIndex !== undefined && !Object.hasOwn(over, Number(scalarText(childIndex)))) {
    throw problemError("evaluate", noSuchChild("child_index"));
  }
}

function fetchOutcome(
  fetch: Fetch,
  request: Request,
  { result, status = usualStatus(request), headers }: GivenAnswer,
  budget: Budget,
): ActionOutcome {
  const entry = fetch.responses && entryForStatus(fetch.responses, status);
  if (!accepts(request, status)) {
    return withData({ code: `http.${status}`, message: statusNotAccepted(status) }, [entry], result, budget);
  }
  const outcome = succeed(fetch, entry?.schema, result ?? null, budget);
  return "self" in outcome ? { self: { ...outcome.self, status: Number(status), headers } } : outcome;
}

function acceptedPatterns({ action, rendered }: Request): readonly string[] {
  const written = rendered.accepted_status;
  if (isArray(written)) return written.map(scalarText);
  return action.type === "fetch" ? (action.accepted ?? []) : [];
}

function accepts(request: Request, status: string): boolean {
  return coversStatus(acceptedPatterns(request), status);
}

/** What an answer without a status means: 200 if that is accepted, or else the lowest status that is. */
function usualStatus(request: Request): string {
  if (accepts(request, "200")) return "200";
  const lowest = acceptedPatterns(request)
    .filter(isStatusPattern)
    .map((pattern) => pattern.replace("xx", "00"));
  return lowest.sort()[0] ?? "200";
}

/** The schema of the whole answer to an action other than a fetch. */
function resultSchema(action: ActionModel): Schema | undefined {
  if (action.type === "external") return action.result?.schema;
  if (!isChildAction(action)) return undefined;
  const declared = action.calls.flatMap(({ key, result }) => (result?.schema ? [[key, result.schema] as const] : []));
  if (declared.length === 0) return undefined;
  const [[, first]] = declared;
  if (action.type !== "child_map") return action.type === "child" ? first : { types: ["array"], items: first };
  return { types: ["object"], properties: new Map(declared), required: new Set(declared.map(([key]) => key)) };
}

function succeed(action: ActionModel, schema: Schema | undefined, result: Value, budget: Budget): ActionOutcome {
  if (!schema) return { self: resultOf(action).type ? { result: null } : {} };
  const conformed = conformValue(schema, result, { budget, undeclared: "drop" });
  if (conformed.violation) return { code: RESULT_INVALID, message: violationIn("result", conformed.violation).message };
  return { self: { result: conformed.value } };
}

/** What may be declared for an error's data. A `child_map` that is not told which child failed has several. */
function payloadsFor(request: Request, { code, childKey }: ActionError): (Payload | undefined)[] {
  const { action } = request;
  if (action.type === "external") return [action.raises.get(code)];
  if (isChildAction(action)) {
    const failed = action.calls.find(({ key }) => key === childKey);
    return (failed ? [failed] : action.calls).map(({ raises }) => raises.get(code));
  }
  const status = statusOfCode(code);
  if (action.type !== "fetch" || !action.responses || status === undefined || accepts(request, status)) return [];
  return [entryForStatus(action.responses, status)];
}

function withData(
  error: ActionError,
  payloads: readonly (Payload | undefined)[],
  data: Value | undefined,
  budget: Budget,
): ActionError {
  let outcome: ActionError = { ...error, undeclaredData: data };
  for (const schema of payloads.flatMap((payload) => payload?.schema ?? [])) {
    const conformed = conformValue(schema, data ?? null, { budget, undeclared: "drop" });
    if (!conformed.violation) return { ...error, data: conformed.value };
    const { message } = violationIn("data", conformed.violation);
    outcome = { ...error, code: RESULT_INVALID, message: `${error.code}: ${message}` };
  }
  return outcome;
}
