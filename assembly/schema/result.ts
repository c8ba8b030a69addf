import { Cell } from "../base/cell.ts";
import { Evaluation } from "../base/evaluation.ts";
import { Output } from "../base/output.ts";
import { scan } from "../json/scanner.ts";
import { markStops, mostValues } from "../json/stops.ts";
import { conforms, refuse } from "./match.ts";
import { Schema } from "./schema.ts";

/** A result is written as it is computed and never built, so its text is read back to be checked. */
export function checkResult(schema: Schema): void {
  const start = Output.start + Output.floor;
  store<u8>(Output.at, 0);
  const result = scan(start, markStops(start, Output.at), u32.MAX_VALUE, mostValues(start, Output.at));
  // The path of a violation counts from this register, and the program has no more use for it.
  store<Cell>(Evaluation.program.contextRegister, result);
  if (!conforms(result, schema)) refuse();
}
