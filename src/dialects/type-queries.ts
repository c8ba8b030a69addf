import type { Budget } from "../source/budget.ts";
import { type Fault, slotDiagnostic, stopsEvaluation } from "../source/diagnostic.ts";
import { problemError, SlotwiseError } from "../source/error.ts";
import type { Limits } from "../source/limits.ts";
import { childAddress, type Path } from "../source/path.ts";
import type { SlotText } from "../source/span.ts";
import { schemasOfTypes } from "../types/to-schema.ts";
import { declaredType, elementType, isFailed, isOpen, type Type } from "../types/type.ts";
import { compareText } from "../value/text.ts";
import type { JsonObject } from "../value/value.ts";
import { nothingBelow } from "./messages.ts";

/** Follows the rest of an address into the type found at `reached`. Each step gives what is declared, with no null added. */
export function typeBelow(type: Type, reached: string, rest: Path): Type {
  let current = type;
  let address = reached;
  for (const step of rest) {
    if (isOpen(current) || isFailed(current)) break;
    const element = typeof step === "number" ? elementType(current, step) : undefined;
    const next = element ?? declaredType(current, String(step));
    if (!next) throw problemError("compile", nothingBelow(address, String(step), current));
    current = next;
    address = childAddress(address, step);
  }
  return current;
}

/** One object from address to JSON Schema, with what the schemas share under `$defs`. */
export function schemasByAddress(entries: readonly (readonly [string, Type])[], budget: Budget): JsonObject {
  const { schemas, defs } = schemasOfTypes(
    entries.map(([, type]) => type),
    budget,
  );
  return withDefs(Object.fromEntries(entries.map(([address], index) => [address, schemas[index]])), defs);
}

export function withDefs(schema: JsonObject, defs: JsonObject): JsonObject {
  return Object.keys(defs).length > 0 ? { ...schema, $defs: defs } : schema;
}

export function sortedByAddress<Answer>(entries: Iterable<[string, Answer]>): [address: string, Answer][] {
  return [...entries].sort(([left], [right]) => compareText(left, right));
}

/** The error for an expression that was asked about and has errors among its faults. */
export function expressionError(expression: SlotText, faults: readonly Fault[], limits: Limits): SlotwiseError {
  const errors = faults.filter(stopsEvaluation).slice(0, limits.diagnostics + 1);
  return new SlotwiseError(
    "compile",
    errors.map((fault) => slotDiagnostic(fault, expression)),
  );
}
