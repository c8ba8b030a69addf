import { Budget } from "../source/budget.ts";
import { problemError } from "../source/error.ts";
import { type Limits, resolveLimits } from "../source/limits.ts";
import { checkOptions } from "../source/options.ts";
import { toJson } from "../value/json.ts";
import type { Json, Value } from "../value/value.ts";
import { conformValue } from "./conform.ts";
import { requireSchema } from "./read-schema.ts";
import type { Schema } from "./schema.ts";
import { violationProblem } from "./violation.ts";

/**
 * Validates a whole value against a JSON Schema or a Standard Schema, with exact numbers, and returns a copy with its defaults filled in.
 * Undeclared keys are kept. Throws `invalid_schema`, or `invalid_context` naming the path of the offending value.
 */
export function conform(
  schema: object | boolean,
  value: unknown,
  options: {
    /** Overrides for the default limits. */
    readonly limits?: Partial<Limits>;
  } = {},
): Json {
  checkOptions("conform", options, { limits: "object" });
  const limits = resolveLimits(options.limits);
  return conformRead(requireSchema(schema, new Budget(limits, "compile")), value, limits);
}

/** `conform` for a schema that has been read. */
export function conformRead(schema: Schema, value: unknown, limits: Limits): Json {
  const budget = new Budget(limits);
  // Conforming and copying check every value that they meet.
  const result = conformValue(schema, value as Value, { budget });
  if (result.violation) throw problemError("evaluate", violationProblem(result.violation));
  return toJson(result.value, budget);
}
