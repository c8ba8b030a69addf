import type { FunctionRow } from "../../ir/functions/row.ts";
import { rowsOf } from "../../ir/functions/table.ts";

/** A template's function has one row. */
export function functionNamed(name: string): FunctionRow | undefined {
  return rowsOf("template").find((row) => row.name === name);
}
