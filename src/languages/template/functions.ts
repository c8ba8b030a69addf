import type { FunctionRow } from "../../ir/functions/row.ts";
import { rowsNamed } from "../../ir/functions/table.ts";

/** A template's function has one row. */
export function functionNamed(name: string): FunctionRow | undefined {
  return rowsNamed("template", name)[0];
}
