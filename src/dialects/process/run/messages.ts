import type { Diagnostic, Problem } from "../../../source/diagnostic.ts";
import { quote, shorten } from "../../../source/names.ts";
import { type Violation, violationProblem } from "../../../types/violation.ts";
import type { RunStatus } from "./types.ts";

const badData = (message: string, help?: string): Problem => ({ code: "invalid_context", message, help });

export function notWaiting(status: RunStatus): Problem {
  return {
    code: "invalid_state",
    message: `this run is not waiting for an answer: its status is ${status}`,
    help: 'answer only while run.status is "waiting"',
  };
}

/** A violation in a value that is known by a name, such as `input`. */
export function violationIn(name: string, violation: Violation): Problem {
  return violationProblem({ ...violation, path: [name, ...violation.path] });
}

export function unsetVariable(name: string, [own, shared]: readonly string[]): Problem {
  const message = `the config variable ${quote(name)} is required, but neither ${own} nor ${shared} is set`;
  return badData(message, "set one of them in the env that the run is given");
}

export function unparsableVariable(source: string, type: string): Problem {
  const help = type === "boolean" ? "write true, false, 1, 0, t or f" : undefined;
  return badData(`${shorten(source)} does not hold a value of type ${type}`, help);
}

export function badAnswer(): Problem {
  return badData(
    "an answer must be a plain object",
    "write { result, status?, headers? }, or {} for a delay; await a promise, and give an error to reject",
  );
}

export function strayAnswerKey(): Problem {
  return badData(
    "this answer has a key other than result, status and headers",
    "put the body under result and the HTTP code under status; a failure goes to reject",
  );
}

export function badStatus(): Problem {
  return badData("the status of an answer must be a whole number of three digits");
}

export function badHeaders(): Problem {
  return badData("the headers of an answer must be an object of strings, or of lists of them");
}

export function badFailure(): Problem {
  return badData("a failure must be an object with a code, and its code and message must be strings");
}

export function strayFailureKey(): Problem {
  return badData(
    "this failure has a key other than code, message, data, kind, child_key and child_index",
    "put the details under data",
  );
}

export function badFailureKind(): Problem {
  return badData('the kind of a failure must be "raise", "panic" or "error"');
}

export function wrongResultCount(results: number | undefined, children: number): Problem {
  return badData(
    `the result ${results === undefined ? "is no list" : `lists ${results}`}, but the number of children in this child_list is ${children}`,
    "give one result for each element of over, in its order",
  );
}

export function noSuchChild(key: "child_key" | "child_index"): Problem {
  const help = key === "child_key" ? "give a key of the child_map's children" : "give a position in over, from 0";
  return badData(`the ${key} of this failure names no child of the action`, help);
}

export function statusNotAccepted(status: string): string {
  return `the status ${status} is not accepted`;
}

export function slotFailed({ code, message, address }: Diagnostic, slotAddress: string): string {
  return `${shorten(address ?? slotAddress)}: ${message} (${code})`;
}
