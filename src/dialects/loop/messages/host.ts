import type { Diagnostic, EvaluationProblem, Problem } from "../../../source/diagnostic.ts";
import { listNames, quote, shorten, suggest } from "../../../source/names.ts";

export function notAnObject(what: string, code: "input_validation" | "invalid_context"): EvaluationProblem {
  const message = `${what} must be an object`;
  return {
    code,
    message: code === "input_validation" ? `type_mismatch: ${message}` : message,
    help: "give a plain object of names and values, or {} for none",
  };
}

/** `wanted` is such as "a fan-out". */
export function wrongTarget(address: string, wanted: string, candidates: readonly string[]): Problem {
  return {
    code: "unknown_address",
    message: `${shorten(address)} is not ${wanted}`,
    help: suggest(address, candidates, "this Loop has") ?? "this Loop has none",
  };
}

export function unknownStart(kindOrIndex: string | number, kinds: readonly string[]): Problem {
  const wanted =
    typeof kindOrIndex === "number" ? `at position ${kindOrIndex}` : `of kind ${quote(String(kindOrIndex))}`;
  return {
    code: "unknown_address",
    message: `this Loop has no start ${wanted}`,
    help: suggest(String(kindOrIndex), kinds, "its starts are") ?? "it lists none",
  };
}

export function ambiguousStart(kind: string, positions: readonly number[]): Problem {
  return {
    code: "unknown_address",
    message: `this Loop has more than one start of kind ${quote(kind)}`,
    help: `give its position instead, one of ${listNames(positions.map(String))}`,
  };
}

export function payloadLacks(field: string): EvaluationProblem {
  return {
    code: "start_input_mapping_invalid",
    message: `the payload has no field ${quote(field)}`,
    help: "send it in the payload, or take it out of the mapping and give the input a default",
  };
}

export function conditionFailed(cause: Diagnostic, outcome: string): EvaluationProblem {
  return {
    code: "predicate_evaluation_failed",
    message: `this condition is neither true nor false, so its outcome is ${outcome}: ${cause.message}`,
    help: "the next diagnostic shows where it failed; guard a key that may be absent with has()",
  };
}

export function conditionNotBool(found: string): EvaluationProblem {
  return {
    code: "type_mismatch",
    message: `a condition must give a boolean, but got ${found}`,
    help: "end it with a comparison, or correct the data",
  };
}

export function costNearLimit(verb: string, cost: number, limit: number): Problem {
  return {
    code: "predicate_cost_warning",
    message: `this condition ${verb} ${cost} of the ${limit} that limits.cost allows`,
    help: "test less data, or raise limits.cost",
  };
}

export function effectTooLarge(limit: number): EvaluationProblem {
  return {
    code: "limit_exceeded",
    message: `the rendered effect is over the fixed limit of ${limit} bytes`,
    help: "send an id or a link in place of the large value",
  };
}

/** The text of a `render_error`. */
export function renderError({ code, message, address }: Diagnostic, effect: string): string {
  return `${address ?? effect}: ${code}: ${message}`;
}
