// Validators such as zod's, by way of the Standard Schema interface (standardschema.dev).

import type { Problem } from "../source/diagnostic.ts";
import { noJsonSchema } from "./schema-messages.ts";

/** A validator of zod, ArkType, Valibot or any other library that follows Standard Schema. */
export interface StandardSchema<Input = unknown> {
  readonly "~standard": {
    readonly vendor: string;
    readonly types?: { readonly input: Input } | undefined;
    readonly jsonSchema?: { readonly input: (options: { readonly target: "draft-2020-12" }) => unknown };
  };
}

/** The result of `z.toJSONSchema` has the interface too, as a hidden key of what is already a JSON Schema. */
export function isValidator(value: unknown): value is StandardSchema {
  const isHolder = typeof value === "function" || (typeof value === "object" && value !== null);
  if (!isHolder || !("~standard" in value)) return false;
  const isHidden = Object.getOwnPropertyDescriptor(value, "~standard")?.enumerable === false;
  return !(isHidden && Object.getPrototypeOf(value) === Object.prototype);
}

/** The schema of what a validator takes in. Its transforms never run, so its output is of no use here. */
export function jsonSchemaOf(validator: StandardSchema): { json?: unknown; problem?: Problem } {
  const standard: Partial<StandardSchema["~standard"]> = Object(validator["~standard"]);
  const vendor = String(standard.vendor ?? "unknown");
  if (typeof standard.jsonSchema?.input !== "function") return { problem: noJsonSchema(vendor) };
  try {
    return { json: standard.jsonSchema.input({ target: "draft-2020-12" }) };
  } catch (error) {
    return { problem: noJsonSchema(vendor, (error instanceof Error ? error.message : String(error)).split("\n")[0]) };
  }
}
