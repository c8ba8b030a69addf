import { guardIr } from "../../../ir/guard.ts";
import { createProgram, type Program } from "../../../program/program.ts";
import { Budget } from "../../../source/budget.ts";
import { isError } from "../../../source/diagnostic.ts";
import type { Schema } from "../../../types/schema.ts";
import { reachableSchemas } from "../../../types/schema-graph.ts";
import { schemaOfType } from "../../../types/to-schema.ts";
import { parseAddress } from "../../address.ts";
import type { DialectOptions } from "../../definition.ts";
import type { Analysis } from "../check/analysis.ts";
import { lowerShape } from "../lower.ts";
import { contextSchemaOf } from "./context-schema.ts";
import type { Selection, SlotTree } from "./selection.ts";

/** The program for what is at an address. It conforms what it reads, so its result has the type that lint gave it. */
export function compileAddress(address: string, slots: SlotTree, analysis: Analysis, options: DialectOptions): Program {
  const { engine, limits } = options;
  const selection = slots.select(parseAddress(address));
  const ir = guardIr(lowerShape(selection.shape), contextSchemaOf(selection, analysis));
  const warnings = analysis.model.field.reporter.diagnostics.filter(
    (diagnostic) => !isError(diagnostic) && isUnder(diagnostic.address, selection),
  );
  return createProgram(
    { ...ir, resultSchema: changingSchema(selection.declared) },
    { engine, limits, warnings, type: () => schemaOfType(selection.type, new Budget(limits, "compile")) },
  );
}

function isUnder(inner: string | undefined, { address }: Selection): boolean {
  return inner === address || [".", "["].some((separator) => inner?.startsWith(address + separator));
}

/** A declared schema changes a value only through an optional property, which may be dropped or defaulted. */
function changingSchema(declared: Schema | undefined): Schema | undefined {
  const hasOptional = ({ properties, required }: Schema): boolean =>
    [...(properties?.keys() ?? [])].some((key) => !required?.has(key));
  return declared && [...reachableSchemas(declared)].some(hasOptional) ? declared : undefined;
}
