import { hasUncheckedPart } from "../../../document/convert.ts";
import { guardIr } from "../../../ir/guard.ts";
import { createProgram, type Program } from "../../../program/program.ts";
import { Budget } from "../../../source/budget.ts";
import { isError } from "../../../source/diagnostic.ts";
import { schemaOfType } from "../../../types/to-schema.ts";
import type { ValueObject } from "../../../value/value.ts";
import { parseAddress } from "../../address.ts";
import type { DialectOptions } from "../../definition.ts";
import type { Analysis } from "../check/analysis.ts";
import { lowerShape } from "../lower.ts";
import { refuseIfUnresolved } from "../sources/unresolved.ts";
import { contextSchemaOf } from "./context-schema.ts";
import type { Selection, SlotTree } from "./selection.ts";

/** The program for what is at an address. It conforms what it reads, so its result has the type that lint gave it. */
export function compileAddress(
  address: string,
  slots: SlotTree,
  analysis: Analysis,
  options: DialectOptions,
  config: ValueObject = {},
): Program {
  const { engine, limits } = options;
  const selection = slots.select(parseAddress(address));
  const unknown = selection.slots.find(({ field }) => hasUncheckedPart(field.node));
  if (unknown) refuseIfUnresolved(analysis.model, unknown.field.node.span);
  const ir = guardIr(lowerShape(selection.shape), contextSchemaOf(selection, analysis, config), analysis.budget);
  const warnings = analysis.model.field.reporter.diagnostics.filter(
    (diagnostic) => !isError(diagnostic) && isUnder(diagnostic.address, selection),
  );
  return createProgram(
    { ...ir, resultSchema: selection.reshapedBy },
    { engine, limits, warnings, type: () => schemaOfType(selection.type, new Budget(limits, "compile")) },
  );
}

function isUnder(inner: string | undefined, { address }: Selection): boolean {
  return inner === address || [".", "["].some((separator) => inner?.startsWith(address + separator));
}
