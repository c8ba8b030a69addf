// The kinds that CEL's operators take and give. Its functions are rows of the function table.

import { CEL_NUMBERS, type CelKind } from "../../ir/functions/cel-rows.ts";
import type { CelOperator } from "../../ir/nodes.ts";
import { once } from "../../source/once.ts";

/** The kinds of the operands, and then that of the result. */
type Overload = readonly CelKind[];

export interface OperatorRow {
  readonly symbol: string;
  /** Completes "`symbol` takes …". */
  readonly takes: string;
  /** Empty for equality and `in`, which take too many kinds to list. */
  readonly overloads: readonly Overload[];
}

function arithmetic(symbol: string, takes: string, alike: readonly CelKind[], ...others: Overload[]): OperatorRow {
  const exact = CEL_NUMBERS.flatMap((kind): Overload[] => [
    [kind, "number", "number"],
    ["number", kind, "number"],
  ]);
  exact.push(["int", "double", "number"], ["double", "int", "number"]);
  return { symbol, takes, overloads: [...alike.map((kind) => [kind, kind, kind]), ...exact, ...others] };
}

function ordering(symbol: string): OperatorRow {
  const alike = (["bool", "string", "bytes", "timestamp", "duration"] as const).map(
    (kind): Overload => [kind, kind, "bool"],
  );
  const numbers = CEL_NUMBERS.flatMap((left) => CEL_NUMBERS.map((right): Overload => [left, right, "bool"]));
  return { symbol, takes: "two numbers, strings, bools, bytes or times", overloads: [...numbers, ...alike] };
}

const operatorRows = /* @__PURE__ */ once(
  (): Readonly<Record<CelOperator, OperatorRow>> => ({
    add: arithmetic(
      "+",
      "two numbers, two strings, bytes or lists, or a time and a duration",
      [...CEL_NUMBERS, "string", "bytes", "list", "duration"],
      ["timestamp", "duration", "timestamp"],
      ["duration", "timestamp", "timestamp"],
    ),
    subtract: arithmetic(
      "-",
      "two numbers, or two times",
      [...CEL_NUMBERS, "duration"],
      ["timestamp", "duration", "timestamp"],
      ["timestamp", "timestamp", "duration"],
    ),
    multiply: arithmetic("*", "two numbers", CEL_NUMBERS),
    divide: arithmetic("/", "two numbers", CEL_NUMBERS),
    remainder: arithmetic("%", "two whole numbers", ["int", "uint"]),
    less: ordering("<"),
    lessOrEqual: ordering("<="),
    greater: ordering(">"),
    greaterOrEqual: ordering(">="),
    equal: { symbol: "==", takes: "two values that can be equal", overloads: [] },
    notEqual: { symbol: "!=", takes: "two values that can be equal", overloads: [] },
    in: { symbol: "in", takes: "a value and a list or map that can hold it", overloads: [] },
    not: { symbol: "!", takes: "a bool", overloads: [["bool", "bool"]] },
    negate: {
      symbol: "-",
      takes: "a number that is no uint",
      overloads: [
        ["int", "int"],
        ["double", "double"],
        ["number", "number"],
      ],
    },
  }),
);

export function operatorNamed(name: string): OperatorRow {
  return operatorRows()[name as CelOperator];
}

export function isArithmetic(name: string): boolean {
  return name === "add" || name === "subtract" || name === "multiply" || name === "divide" || name === "remainder";
}
