import type { EvaluationProblem, Problem } from "../../../source/diagnostic.ts";
import { listNames, quote, suggestName } from "../../../source/names.ts";
import type { JsonKind } from "../../../value/value.ts";

export function enumNeedsString(type: string): Problem {
  return {
    code: "input_enum_invalid",
    message: `an input of type ${type} cannot have an enum`,
    help: "remove it, or use type: string",
  };
}

export function enumNeedsChoices(): Problem {
  return { code: "input_enum_invalid", message: "an enum must be a list of one string or more" };
}

export function choiceNotText(): Problem {
  return {
    code: "input_enum_invalid",
    message: "each choice of an enum must be a string that is not blank",
    help: "put a number, true or false in quotes",
  };
}

export function choiceRepeated(choice: string): Problem {
  return { code: "input_enum_invalid", message: `${quote(choice)} is in the enum twice`, help: "remove one" };
}

/** Why an input cannot take a value. It holds nothing of the value but its kind and keys. */
export interface InputViolation {
  readonly reason: "unknown_input" | "required" | "type_mismatch" | "enum_mismatch" | "invalid_kind_payload";
  /** Completes "the input …". */
  readonly complaint: string;
  readonly help?: string;
}

export function undeclared(help: string | undefined): InputViolation {
  return { reason: "unknown_input", complaint: "is not declared", help };
}

export function required(): InputViolation {
  return { reason: "required", complaint: "has no value and no default" };
}

export function wrongType(wanted: string, found: JsonKind | undefined): InputViolation {
  return { reason: "type_mismatch", complaint: `must be a ${wanted}, but is ${found ?? "not JSON"}` };
}

export function notAChoice(choices: readonly string[]): InputViolation {
  return { reason: "enum_mismatch", complaint: "is not in the enum", help: `the choices are ${listNames(choices)}` };
}

export function runtimeKeyUnknown(key: string, known: readonly string[]): InputViolation {
  return {
    reason: "invalid_kind_payload",
    complaint: `has the key ${quote(key)}, which a runtime lacks`,
    ...suggestName(key, known, "its keys are"),
  };
}

export function runtimeKeyNotText(key: string, found: JsonKind | undefined): InputViolation {
  return {
    reason: "invalid_kind_payload",
    complaint: `must have a string under ${quote(key)}, but has ${found ?? "no JSON"}`,
  };
}

export function optionsNotObjects(): InputViolation {
  return { reason: "invalid_kind_payload", complaint: 'must have a list of objects under "acp_options"' };
}

export function defaultInvalid({ complaint, help }: InputViolation): Problem {
  return { code: "input_default_invalid", message: `the default ${complaint}`, help };
}

export function speedInvalid(speeds: readonly string[]): Problem {
  return { code: "input_default_invalid", message: `"speed" must be ${speeds.join(" or ")}`, onlyFailsLint: true };
}

/** `origin` says where a value came from, if not from the run. */
export function inputInvalid(
  name: string,
  { reason, complaint, help }: InputViolation,
  origin?: string,
): EvaluationProblem {
  const subject = origin === undefined ? `the input ${quote(name)}` : `the ${origin} default for ${quote(name)}`;
  return {
    code: "input_validation",
    message: `${reason}: ${subject} ${complaint}`,
    help: help ?? "give a value of the type that the Loop declares under inputs; nothing is converted",
  };
}
