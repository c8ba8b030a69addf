import type { Diagnostic, EvaluationProblem } from "../../../source/diagnostic.ts";
import { quote, shorten } from "../../../source/names.ts";
import { type Violation, violationProblem } from "../../../types/violation.ts";
import type { RunStatus } from "./types.ts";

const badData = (message: string, help: string): EvaluationProblem => ({ code: "invalid_context", message, help });

export function notWaiting(status: RunStatus): EvaluationProblem {
  return {
    code: "invalid_state",
    message: `this run is not waiting for an answer: its status is ${status}`,
    help: 'answer only while run.status is "waiting"',
  };
}

/** A violation in a value that is known by a name, such as `input`. */
export function violationIn(name: string, violation: Violation): EvaluationProblem {
  return violationProblem({ ...violation, path: [name, ...violation.path] });
}

export function unsetVariable(name: string, [own, shared]: readonly string[]): EvaluationProblem {
  const message = `the config variable ${quote(name)} is required, but neither ${own} nor ${shared} is set`;
  return badData(message, "set one of them in the env that the run is given");
}

export function unparsableVariable(source: string, type: string): EvaluationProblem {
  const help =
    type === "boolean"
      ? "write true, false, 1, 0, t or f"
      : `set it to a plain ${type}, with no quotes, spaces or unit`;
  return badData(`${shorten(source)} does not hold a value of type ${type}`, help);
}

export function badAnswer(): EvaluationProblem {
  return badData(
    "an answer must be a plain object",
    "write { result, status?, headers? }, or {} for a delay; await a promise, and give an error to reject",
  );
}

export function strayAnswerKey(): EvaluationProblem {
  return badData(
    "this answer has a key other than result, status and headers",
    "put the body under result and the HTTP code under status; a failure goes to reject",
  );
}

export function badStatus(): EvaluationProblem {
  return badData(
    "the status of an answer must be a whole number of three digits",
    "write one such as 200, or leave it out",
  );
}

export function badHeaders(): EvaluationProblem {
  return badData(
    "the headers of an answer must be an object of strings, or of lists of them",
    'write { "content-type": "application/json" }',
  );
}

export function badFailure(): EvaluationProblem {
  return badData(
    "a failure must be an object with a code, and its code and message must be strings",
    'write { code: "http.timeout", message: "…" }',
  );
}

export function strayFailureKey(): EvaluationProblem {
  return badData(
    "this failure has a key other than code, message, data, kind, child_key and child_index",
    "put the details under data",
  );
}

export function badFailureKind(): EvaluationProblem {
  return badData('the kind of a failure must be "raise", "panic" or "error"', 'leave it out for "raise"');
}

export function wrongResultCount(results: number | undefined, children: number): EvaluationProblem {
  return badData(
    `the result ${results === undefined ? "is no list" : `lists ${results}`}, but the number of children in this child_list is ${children}`,
    "give one result for each element of over, in its order",
  );
}

export function noSuchChild(key: "child_key" | "child_index"): EvaluationProblem {
  const help = key === "child_key" ? "give a key of the child_map's children" : "give a position in over, from 0";
  return badData(`the ${key} of this failure names no child of the action`, help);
}

export function statusNotAccepted(status: string): string {
  return `the status ${status} is not accepted`;
}

export function slotFailed({ code, message, address }: Diagnostic, slotAddress: string): string {
  return `${shorten(address ?? slotAddress)}: ${message} (${code})`;
}

export function damagedSnapshot(cause: string): EvaluationProblem {
  return {
    code: "invalid_snapshot",
    message: `this snapshot is damaged: ${cause}`,
    help: "give resume the text of run.snapshot() as it was; JSON.parse would round its numbers",
  };
}

export function laterFormat(format: number, known: number): EvaluationProblem {
  return {
    code: "unsupported_snapshot",
    message: `this snapshot has format ${format}, and this release reads up to format ${known}`,
    help: "upgrade slotwise to the release that saved it, or a later one",
  };
}

export function otherDefinition(saved: string, name: string): EvaluationProblem {
  const which = saved === name ? `another version of ${quote(name)}` : `${quote(saved)}, not ${quote(name)}`;
  return {
    code: "definition_changed",
    message: `this snapshot is of another definition: it was saved from ${which}`,
    help: "keep each run's definition beside its snapshot, and resume it with that",
  };
}
