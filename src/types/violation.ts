import type { EvaluationProblem } from "../source/diagnostic.ts";

import { listNames, shorten } from "../source/names.ts";

import { formatPath, type Path } from "../source/path.ts";
import { writeJson } from "../value/json-writer.ts";
import { numberText } from "../value/number.ts";
import type { JsonKind } from "../value/value.ts";
import type { Keyword, Schema } from "./schema.ts";

/** Where a value breaks its schema, and how. It holds nothing of the value but its kind. */
export interface Violation {
  readonly path: Path;
  readonly keyword: Keyword;
  /** The schema that has the keyword. */
  readonly schema: Schema;
  readonly found: JsonKind;
}

export function violationProblem(violation: Violation): EvaluationProblem {
  const { path, keyword, schema } = violation;
  if (keyword === "unsupported" && schema.unsupported)
    return { ...schema.unsupported.problem, help: schema.unsupported.problem.help ?? GENERAL_HELP };
  return {
    code: "invalid_context",
    message: `${formatPath(path) || "the value"} ${complaint(violation)}`,
    help: helpFor(violation),
  };
}

const GENERAL_HELP = "correct the data, or change the schema if such a value is allowed";

const SAFE_BOUND = /^-?9007199254740991$/;

/** What the schema says may be shown, unlike the data. */
function helpFor({ keyword, schema, found }: Violation): string {
  if (keyword === "enum") return `the schema allows ${listNames((schema.enum ?? []).map((value) => writeJson(value)))}`;
  if (keyword === "pattern") return `the pattern is ${shorten(schema.pattern?.source ?? "")}`;
  if (keyword === "required")
    return "add it to the data, or in the schema give it a default or take it out of `required`";
  if ((keyword === "maximum" || keyword === "minimum") && SAFE_BOUND.test(numberText(schema[keyword] ?? 0)))
    return "zod's int() sets this bound: for a longer whole number, write z.number().multipleOf(1)";
  if (keyword !== "types") return GENERAL_HELP;
  if (schema.types?.length === 0) return "remove it from the data, or allow it in the schema";
  return found === "null" ? 'correct the data, or add "null" to its type in the schema' : GENERAL_HELP;
}

function complaint({ keyword, schema, found }: Violation): string {
  switch (keyword) {
    case "types":
      return schema.types?.length ? `must be ${schema.types.join(" or ")}, but is ${found}` : "is not allowed";
    case "unsupported":
      return "cannot be checked";
    case "contains": {
      const { minContains = 1, maxContains } = schema;
      const count = maxContains === undefined ? `at least ${minContains}` : `${minContains} to ${maxContains}`;
      return `must have ${count} of its elements match contains`;
    }
    case "required":
      return "is required, but is missing";
    case "enum":
      return "is not one of the values that the schema allows";
    case "pattern":
      return "does not match the schema's pattern";
    case "uniqueItems":
      return "has the same element twice";
    case "propertyNames":
      return "has a key that propertyNames does not allow";
    case "anyOf":
      return schema.anyOf?.length ? "matches no branch of anyOf" : "matches no branch of its union";
    case "oneOf":
      return "must match exactly one branch of oneOf";
    case "not":
      return "matches the schema under not";
    default:
      return `breaks ${keyword}: ${numberText(schema[keyword] ?? 0)}`;
  }
}
