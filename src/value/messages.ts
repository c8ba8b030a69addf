import type { EvaluationProblem } from "../source/diagnostic.ts";
import { formatPath, type Path } from "../source/path.ts";

function describeForeign(value: unknown): string {
  if (typeof value === "number") return "a number that is not finite";
  if (value === undefined) return "undefined";
  if (typeof value !== "object") return `a ${typeof value}`;
  return `an instance of ${Object.getPrototypeOf(value)?.constructor?.name || "a class"}`;
}

/** `place` is a path, or empty for the value itself. */
export function notJson(value: unknown, place: string): EvaluationProblem {
  if (typeof value === "object" && value !== null && "slotwise.Decimal" in value) {
    return {
      code: "invalid_context",
      message: `${place || "the value"} is a Decimal that has lost its class, as one does in structuredClone or postMessage`,
      help: "send the data as stringifyJson(data) and read it with parseJson, or send toString() and use Decimal.from",
    };
  }
  return {
    code: "invalid_context",
    message: `${place || "the value"} is ${describeForeign(value)}, which JSON cannot hold`,
    help: "use null, a boolean, a string, a finite number, a bigint, a Decimal, an array or a plain object",
  };
}

export function classGetter(instance: object, place: string): EvaluationProblem {
  return {
    code: "invalid_context",
    message: `${place} is a getter of ${describeForeign(instance)}, and only an object's own fields are read`,
    help: "give a plain object that holds the getter's value, such as { ...user, id: user.id }",
  };
}

export function holdsItself(path: Path): EvaluationProblem {
  return {
    code: "invalid_context",
    message: `${formatPath(path)} is a cycle: it leads back to a value that holds it`,
    help: "JSON is a tree; remove the link that leads back, or read only the fields that are needed",
  };
}

export function stackExhausted(): EvaluationProblem {
  return {
    code: "limit_exceeded",
    message: "the nesting or size is more than this JavaScript runtime can hold",
    help: "lower limits.dataDepth, limits.sourceDepth or limits.outputLength, or flatten the input",
  };
}

export function notADecimal(): EvaluationProblem {
  return {
    code: "type_mismatch",
    message: "Decimal.from takes a finite number, a bigint, a Decimal, or the text of a decimal number",
    help: 'write it like "-12.5" or "1e3", without spaces or separators',
  };
}

export function exponentTooLong(): EvaluationProblem {
  return {
    code: "limit_exceeded",
    message: "the exponent of a number is over the limit of 15 digits",
    help: "this limit is fixed; such a number can only be moved from JSON text to JSON text",
  };
}

export function tooLongToExpand(): EvaluationProblem {
  return {
    code: "limit_exceeded",
    message: "the number is over the limit of 1000 digits",
    help: "this limit is fixed; toString() gives the number without expanding it",
  };
}

export function hasFraction(): EvaluationProblem {
  return {
    code: "type_mismatch",
    message: "toBigInt() needs a whole number, and this one has a fraction",
    help: "round it in the slot, or use toString() or toNumber()",
  };
}

export function noImplicitNumber(): string {
  return "A Decimal does not turn into a number by itself: use toString(), toNumber() or toBigInt()";
}

export function noRawJson(): string {
  return "JSON.stringify cannot write a Decimal on this runtime: use stringifyJson from slotwise";
}

export function notText(): EvaluationProblem {
  return { code: "invalid_json", message: "parseJson takes a string", help: "decode bytes with a TextDecoder first" };
}
