import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Op } from "../../assembly/shared/opcodes.ts";
import { SIGNATURES } from "../../src/engines/wasm/signatures.ts";
import { takesLambda } from "../../src/ir/functions/row.ts";
import { allRows } from "../../src/ir/functions/table.ts";

test("the interpreter has a line for every opcode", () => {
  const source = readFileSync(new URL("../../assembly/vm/interpreter.ts", import.meta.url), "utf8");
  const lines = Array.from(source.matchAll(/case Op\.(\w+):/g), ([, name]) => name);
  const names = Object.values(SIGNATURES).map(([name]) => name);
  expect(lines.sort()).toEqual(names.sort());
  expect(names).toHaveLength(Op.FirstOperation);
});

test("rows that share an operation call it in the same way", () => {
  const wayOf = (row) => [takesLambda(row), row.shortCircuits, row.isTsOnly, row.ofEmptyList];
  const rows = allRows().filter((row) => row.operation);
  for (const row of rows) {
    expect(wayOf(row), row.name).toEqual(wayOf(rows.find(({ operation }) => operation === row.operation)));
  }
});

test("an operation with a lambda says what it gives for an empty list", () => {
  const silent = allRows().filter((row) => row.operation && takesLambda(row) && row.ofEmptyList === undefined);
  expect(silent).toEqual([]);
});
