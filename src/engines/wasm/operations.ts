// How the core is asked for each operation of the function table. The emitter writes calls from this list, and
// scripts/build-dispatch.js writes the core's side of them from it too.

import { Op } from "../../../assembly/shared/opcodes.ts";
import { arityOf, type FunctionRow, takesLambda } from "../../ir/functions/row.ts";
import { allRows } from "../../ir/functions/table.ts";
import { once } from "../../source/once.ts";

/**
 * What the core's function is given: so many cells, `NONE` for each that was left out; `Arguments`, for more than an
 * instruction holds; or, for each `turn` of a lambda, the result so far, the element, what the lambda gave and the loop.
 */
export type Convention = number | "arguments" | "turn";

export interface CoreOperation {
  readonly name: string;
  readonly opcode: number;
  readonly convention: Convention;
}

const OPERANDS = 3;

export const coreOperations: () => ReadonlyMap<string, CoreOperation> = /* @__PURE__ */ once(() => {
  const rowsByOperation = new Map<string, FunctionRow[]>();
  for (const row of allRows()) {
    if (row.operation === undefined || row.isTsOnly) continue;
    rowsByOperation.set(row.operation, [...(rowsByOperation.get(row.operation) ?? []), row]);
  }
  return new Map(
    Array.from(rowsByOperation, ([name, rows], number) => [
      name,
      { name, opcode: Op.FirstOperation + number, convention: conventionOf(rows) },
    ]),
  );
});

function conventionOf(rows: readonly FunctionRow[]): Convention {
  if (rows.some(takesLambda)) return "turn";
  if (rows.some((row) => row.shortCircuits)) return 1;
  const most = Math.max(...rows.map((row) => arityOf(row)[1]));
  return most > OPERANDS ? "arguments" : most;
}
