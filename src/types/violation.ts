import type { EvaluationProblem } from "../source/diagnostic.ts";
import { formatPath, type Path } from "../source/path.ts";
import { numberText } from "../value/number.ts";
import type { Kind } from "../value/value.ts";
import type { Keyword, Schema } from "./schema.ts";

/** Where a value breaks its schema, and how. It holds nothing of the value but its kind. */
export interface Violation {
  readonly path: Path;
  readonly keyword: Keyword;
  /** The schema that has the keyword. */
  readonly schema: Schema;
  readonly found: Kind;
}

const HELP: Partial<Record<Keyword, string>> = {
  required: "add it to the data, or in the schema give it a default or take it out of `required`",
  enum: "correct the data, or add the value to the schema's `enum`",
};

export function violationProblem(violation: Violation): EvaluationProblem {
  return {
    code: "invalid_context",
    message: `${formatPath(violation.path) || "the value"} ${complaint(violation)}`,
    help: HELP[violation.keyword] ?? "correct the data, or change the schema if such data is valid",
  };
}

function complaint({ keyword, schema, found }: Violation): string {
  switch (keyword) {
    case "types":
      return schema.types?.length ? `must be ${schema.types.join(" or ")}, but is ${found}` : "is not allowed";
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
      return "matches no branch of anyOf";
    case "oneOf":
      return "must match exactly one branch of oneOf";
    case "not":
      return "matches the schema under not";
    default:
      return `breaks ${keyword}: ${numberText(schema[keyword] ?? 0)}`;
  }
}
