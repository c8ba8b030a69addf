// The catalogue of evaluation errors. Both engines describe a failure as data, and its words come from here.

import { CALL_DEPTH } from "../../assembly/shared/steps.ts";
import { deferredError } from "../source/deferred-error.ts";
import { bareDiagnostic, type Diagnostic, type EvaluationProblem, slotDiagnostic } from "../source/diagnostic.ts";
import { SlotwiseError } from "../source/error.ts";
import { DEFAULT_LIMITS, type Limits, limitExceeded } from "../source/limits.ts";
import { nearestName, quote } from "../source/names.ts";
import { type Violation, violationProblem } from "../types/violation.ts";
import type { Site } from "./nodes.ts";

export type EvaluationFailure =
  /** `key` is left out when it was computed, since it is then a value from the context. */
  | { readonly why: "missingKey"; readonly found: string; readonly key?: string; readonly keys: readonly string[] }
  /** The kinds or CEL types of the operands at fault. */
  | { readonly why: "wrongKind"; readonly found: readonly string[] }
  | { readonly why: "contextNotObject" | "resultNotBoolean"; readonly found: string }
  | { readonly why: "invalidContext" | "invalidResult"; readonly violation: Violation }
  /** A CEL conversion was given a string that it cannot read. */
  | { readonly why: "unreadable"; readonly target: keyof typeof READABLE }
  | { readonly why: "limit"; readonly limit: RunLimit }
  | { readonly why: "other"; readonly problem: EvaluationProblem }
  | { readonly why: keyof typeof PLAIN };

export type RunLimit = keyof typeof LIMITED;

const LIMITED = {
  steps: "the work in this call",
  cost: "the cost of this condition",
  outputLength: "the size of this value",
  contextLength: "the size of the context",
  dataDepth: "the nesting of the data",
} as const;

const READABLE = {
  int: "'-42'",
  uint: "'42'",
  double: "'1.5e3'",
  bool: "'true' or 'false'",
  timestamp: "'2024-05-17T09:30:00Z', with a time of day and a zone",
  duration: "'1h30m' or '0.5s'; the largest unit is h, so a day is '24h'",
} as const;

export const NOTHING_TO_REPLACE = {
  code: "type_mismatch",
  message: "the text to replace is empty",
  help: 'to put text between the characters of a string, write `join(split(s, ""), "-")`',
} as const;

const PLAIN = {
  indexOutOfRange: {
    code: "missing_key",
    message: "the index is outside the list",
    help: "a list counts from 0; test its size first, as in `size(xs) > 2 && xs[2] == 1`",
  },
  notWhole: {
    code: "type_mismatch",
    message: "a whole number is needed here, and this one has a fraction",
    help: "round it first, or correct the data",
  },
  badBounds: {
    code: "missing_key",
    message: "the bounds of this slice are outside the value, or crossed",
    help: "`slice` clamps nothing: test the length first, or cut a string with `trunc`",
  },
  negativeCount: { code: "type_mismatch", message: "the count is negative", help: "give a whole number, 0 or more" },
  badFormat: {
    code: "type_mismatch",
    message: "the format has a verb that `printf` lacks, or not exactly one value for each verb",
    help: "the verbs are %s %v %q %d %f %x %X and %t; write %% for a percent sign, and pass text from data to a %s",
  },
  badPlaces: {
    code: "type_mismatch",
    message: "the number of places must be a whole number from 0 to 34",
    help: "give the places as a literal, as in `round(x, 2)`, or check the value first",
  },
  notDecimalText: {
    code: "type_mismatch",
    message: "`number` cannot read this string",
    help: 'it takes one such as "-19.90" or "2e3"; remove spaces with `trim`, and separators or a unit with `replace`',
  },
  nothingToReplace: NOTHING_TO_REPLACE,
  badPattern: {
    code: "type_mismatch",
    message: "the pattern is not a valid RE2 expression",
    help: "RE2 has no lookaround or backreferences; to search for plain text, use `contains`",
  },
  divisionByZero: {
    code: "division_by_zero",
    message: "the divisor is zero",
    help: "test the divisor first, as in `n == 0 ? 0 : total / n`",
  },
  numberTooLong: {
    code: "limit_exceeded",
    message: "a number is over the limit of 1000 digits, or 2000 places after the point",
    help: "this limit is fixed; larger numbers can be moved and compared, and nothing is rounded to fit",
  },
  intOverflow: {
    code: "limit_exceeded",
    message: "the number is outside the range of its CEL type",
    help: "an int has 64 bits; x * 1.0 is an exact number, of any size",
  },
  timeOutOfRange: {
    code: "limit_exceeded",
    message: "the time is outside the range of its type",
    help: "a timestamp lies in the years 1 to 9999 and is counted in seconds, and a duration is at most 292 years",
  },
  unknownZone: {
    code: "type_mismatch",
    message: "there is no such time zone",
    help: "write an IANA name such as 'Europe/Paris', 'UTC', or an offset such as '+02:00'",
  },
  duplicateKey: {
    code: "type_mismatch",
    message: "the map has the same key twice",
    help: "make the keys differ, or remove one of the entries",
  },
  notFinite: {
    code: "type_mismatch",
    message: "the result is infinite or not a number, which JSON cannot hold",
    help: "a double was divided by zero or overflowed; test the operands first",
  },
  noValue: {
    code: "missing_key",
    message: "the optional has no value",
    help: "give it a default with orValue, or test it with hasValue",
  },
  emptyList: {
    code: "missing_key",
    message: "the list is empty, so it has no least or greatest element",
    help: "test size(xs) > 0 first",
  },
  outsideString: {
    code: "missing_key",
    message: "the position is outside the string, or the end is before the start",
    help: "positions count code points from 0 up to size(s); clamp one with math.least(n, size(s))",
  },
  keyNotString: {
    code: "type_mismatch",
    message: "the result holds a map with a key that is no string, which JSON cannot",
    help: "convert the key with string(x)",
  },
  callDepth: {
    code: "limit_exceeded",
    message: `sub-templates call each other more than ${CALL_DEPTH} deep`,
    help: "this limit is fixed; check that the recursion ends",
  },
} as const satisfies Record<string, EvaluationProblem>;

const NAME_THE_RECORD = "to read it as it is, give the record a name with root (--as)";
const TEST_FOR_THE_KEY = "test for the key before reading it, or give it a default in the schema";

const NOT_AN_OBJECT: Partial<Record<string, string>> = {
  array: `${NAME_THE_RECORD}; if each element is a record, evaluate them one by one (--each)`,
  string: `if it holds JSON, give that text to evaluateJson, encoded only once; ${NAME_THE_RECORD}`,
};

export function evaluationError(failure: EvaluationFailure, site: Site | undefined, limits: Limits): SlotwiseError {
  return new SlotwiseError("evaluate", [diagnosticOf(failure, site, limits)]);
}

/** As `evaluationError`, for one that may be caught and never read. */
export function deferredFailure(failure: EvaluationFailure, site: Site | undefined, limits: Limits): SlotwiseError {
  return deferredError(
    () => [diagnosticOf(failure, site, limits)],
    undefined,
    () => problemOf(failure).code,
  );
}

function diagnosticOf(failure: EvaluationFailure, site: Site | undefined, limits: Limits): Diagnostic {
  const problem = describe(failure, site, limits);
  return site ? slotDiagnostic({ ...problem, span: site.span }, site.slot) : bareDiagnostic(problem);
}

/** The words of a failure that a checker can foresee. */
export function problemOf(failure: EvaluationFailure): EvaluationProblem {
  return describe(failure, undefined, DEFAULT_LIMITS);
}

function describe(failure: EvaluationFailure, site: Site | undefined, limits: Limits): EvaluationProblem {
  const subject = site?.subject ?? "the value";
  switch (failure.why) {
    case "missingKey":
      return missingKey(subject, failure, site?.missingHelp);
    case "wrongKind":
      return {
        code: "type_mismatch",
        message: `${site?.rule ?? subject}, but got ${failure.found.join(" and ")}`,
        help: wrongKindHelp(failure.found, site),
      };
    case "contextNotObject":
      return {
        code: "invalid_context",
        message: `the context must be an object, but got ${failure.found}`,
        help: NOT_AN_OBJECT[failure.found] ?? NAME_THE_RECORD,
      };
    case "resultNotBoolean":
      return {
        code: "type_mismatch",
        message: `a filter must give a boolean, but got ${failure.found}`,
        help: 'end it with a comparison, such as `$: n > 5`; CEL needs syntax "cel" (--syntax cel)',
      };
    case "invalidContext":
      return violationProblem(failure.violation);
    case "invalidResult":
      return {
        code: "type_mismatch",
        message: violationProblem({ ...failure.violation, path: ["result", ...failure.violation.path] }).message,
        help: "the result must fit the schema under expect: handle this case in the source, or allow it there",
      };
    case "unreadable":
      return {
        code: "type_mismatch",
        message: `\`${failure.target}\` cannot read this string`,
        help: `it takes one such as ${READABLE[failure.target]}`,
      };
    case "limit":
      return limitExceeded(failure.limit, limits, LIMITED[failure.limit]);
    case "other":
      return failure.problem;
    default:
      return PLAIN[failure.why];
  }
}

function wrongKindHelp(found: readonly string[], site: Site | undefined): string {
  if (found.includes("null"))
    return site?.nullHelp ?? "test the value for null first, or give it a default in the schema";
  return site?.help ?? "convert the value or correct the data; with a schema, this is found when compiling";
}

function missingKey(
  parent: string,
  { found, key, keys }: EvaluationFailure & { why: "missingKey" },
  general = TEST_FOR_THE_KEY,
): EvaluationProblem {
  const wanted = key === undefined ? "such key" : `key ${quote(key)}`;
  if (found !== "object") {
    return { code: "missing_key", message: `${parent} is ${found}, so it has no ${wanted}`, help: general };
  }
  // Only a near miss is shown: the other keys of an object may be data, such as names or addresses.
  const nearest = key === undefined ? undefined : nearestName(key, keys);
  const help = nearest === undefined ? general : `did you mean ${quote(nearest)}? if not, ${general}`;
  return { code: "missing_key", message: `${parent} has no ${wanted}`, help };
}
