// What CEL's rows share. Its operators are no rows, and its checker has a rule for each row that `gives` what `VARIES`.

import { NUMBER_STEPS } from "../../../assembly/shared/steps.ts";
import { type Type, UNKNOWN } from "../../types/type.ts";
import type { ArgumentKind, FunctionRow, Parameter, Setting } from "./row.ts";

/** The name of a CEL type, or `number` for an exact one. */
export type CelKind =
  | "null"
  | "bool"
  | "int"
  | "uint"
  | "double"
  | "number"
  | "string"
  | "bytes"
  | "list"
  | "map"
  | "type"
  | "timestamp"
  | "duration"
  | "optional";

export const CEL_NUMBERS: readonly CelKind[] = ["int", "uint", "double", "number"];

/** An exact number serves as an int if it is whole, and always as a double. The first is the kind as a result. */
const CEL_KINDS: Partial<Record<ArgumentKind, readonly CelKind[]>> = {
  boolean: ["bool"],
  integer: ["int", "number"],
  double: ["double", "number"],
  number: ["number", "int", "uint", "double"],
  array: ["list"],
  object: ["map"],
};

export function celKindsOf(kinds: readonly ArgumentKind[]): CelKind[] {
  return kinds.flatMap((kind) => CEL_KINDS[kind] ?? (kind as CelKind));
}

export const VARIES = (): Type => UNKNOWN;
export const ANY: Parameter = { name: "x" };
export const TEXT: Parameter = { name: "s", takes: ["string"] };

export function text(name: string): Parameter {
  return { name, takes: ["string"] };
}

/** Makes the rows that some settings allow. A method's name is written with a dot before it. */
export function rowMaker(allowed: readonly Setting[]) {
  return <const More extends Partial<FunctionRow>>(
    written: string,
    parameters: readonly Parameter[],
    gives: FunctionRow["gives"],
    more: More,
  ): FunctionRow & More => {
    const isMethod = written.startsWith(".");
    const name = isMethod ? written.slice(1) : written;
    return { name, isMethod, parameters, gives, allowed, steps: NUMBER_STEPS, ...more };
  };
}
