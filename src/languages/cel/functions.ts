// The standard library as the front end knows it: how each function is written, and which types it takes.

import type { CelFunction } from "../../ir/nodes.ts";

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
  | "duration";

export interface Overload {
  readonly takes: readonly CelKind[];
  readonly gives: CelKind;
}

export interface Signature {
  /** An operator's symbol, or each way to call a function, with `x` for a receiver: `x.size()`, `size(x)`. */
  readonly forms: readonly string[];
  /** Completes "`name` takes …". */
  readonly takes: string;
  /** Empty for equality, `in`, `type` and `dyn`, which take too many types to list. */
  readonly overloads: readonly Overload[];
}

export const NUMBERS: readonly CelKind[] = ["int", "uint", "double", "number"];

function overload(takes: readonly CelKind[], gives: CelKind): Overload {
  return { takes, gives };
}

function arithmetic(symbol: string, takes: string, kinds: readonly CelKind[], others: Overload[] = []): Signature {
  return {
    forms: [symbol],
    takes,
    overloads: [...kinds.map((kind) => overload([kind, kind], kind)), ...exactPairs(), ...others],
  };
}

/** The pairs of numbers whose arithmetic is exact. */
function exactPairs(): Overload[] {
  const beside = NUMBERS.flatMap((kind) => [
    overload([kind, "number"], "number"),
    overload(["number", kind], "number"),
  ]);
  return [...beside, overload(["int", "double"], "number"), overload(["double", "int"], "number")];
}

function ordering(symbol: string): Signature {
  const alike = (["bool", "string", "bytes", "timestamp", "duration"] as const).map((kind) =>
    overload([kind, kind], "bool"),
  );
  const numbers = NUMBERS.flatMap((left) => NUMBERS.map((right) => overload([left, right], "bool")));
  return { forms: [symbol], takes: "two numbers, strings, bools, bytes or times", overloads: [...numbers, ...alike] };
}

function conversion(name: CelKind, from: readonly CelKind[]): Signature {
  const takes = `${from.join(", ")} or ${name}`;
  return { forms: [`${name}(x)`], takes, overloads: [...from, name].map((kind) => overload([kind], name)) };
}

function stringTest(...forms: string[]): Signature {
  return { forms, takes: "two strings", overloads: [overload(["string", "string"], "bool")] };
}

function timePart(name: string, ofDuration = false): Signature {
  return {
    forms: [`x.${name}()`, `x.${name}(zone)`],
    takes: `a timestamp, with or without a time zone${ofDuration ? ", or a duration" : ""}`,
    overloads: [
      overload(["timestamp"], "int"),
      overload(["timestamp", "string"], "int"),
      ...(ofDuration ? [overload(["duration"], "int")] : []),
    ],
  };
}

function listSignatures(): Readonly<Record<CelFunction, Signature>> {
  const sameNumbers = "two numbers";
  return {
    add: arithmetic(
      "+",
      `${sameNumbers}, two strings, bytes or lists, or a time and a duration`,
      [...NUMBERS, "string", "bytes", "list", "duration"],
      [overload(["timestamp", "duration"], "timestamp"), overload(["duration", "timestamp"], "timestamp")],
    ),
    subtract: arithmetic(
      "-",
      `${sameNumbers}, or two times`,
      [...NUMBERS, "duration"],
      [overload(["timestamp", "duration"], "timestamp"), overload(["timestamp", "timestamp"], "duration")],
    ),
    multiply: arithmetic("*", sameNumbers, NUMBERS),
    divide: arithmetic("/", sameNumbers, NUMBERS),
    remainder: arithmetic("%", "two whole numbers", ["int", "uint"]),
    less: ordering("<"),
    lessOrEqual: ordering("<="),
    greater: ordering(">"),
    greaterOrEqual: ordering(">="),
    equal: { forms: ["=="], takes: "two values that can be equal", overloads: [] },
    notEqual: { forms: ["!="], takes: "two values that can be equal", overloads: [] },
    in: { forms: ["in"], takes: "a value and a list or map that can hold it", overloads: [] },
    not: { forms: ["!"], takes: "a bool", overloads: [overload(["bool"], "bool")] },
    negate: {
      forms: ["-"],
      takes: "a number that is no uint",
      overloads: [overload(["int"], "int"), overload(["double"], "double"), overload(["number"], "number")],
    },
    int: conversion("int", ["uint", "double", "number", "string", "timestamp"]),
    uint: conversion("uint", ["int", "double", "number", "string"]),
    double: conversion("double", ["int", "uint", "number", "string"]),
    string: conversion("string", [...NUMBERS, "bool", "bytes", "timestamp", "duration"]),
    bytes: conversion("bytes", ["string"]),
    bool: conversion("bool", ["string"]),
    timestamp: conversion("timestamp", ["string", "int", "number"]),
    duration: conversion("duration", ["string"]),
    type: { forms: ["type(x)"], takes: "any value", overloads: [] },
    dyn: { forms: ["dyn(x)"], takes: "any value", overloads: [] },
    size: {
      forms: ["size(x)", "x.size()"],
      takes: "a string, bytes, a list or a map",
      overloads: [
        overload(["string"], "int"),
        overload(["bytes"], "int"),
        overload(["list"], "int"),
        overload(["map"], "int"),
      ],
    },
    contains: stringTest("x.contains(part)"),
    startsWith: stringTest("x.startsWith(prefix)"),
    endsWith: stringTest("x.endsWith(suffix)"),
    matches: stringTest("x.matches(pattern)", "matches(x, pattern)"),
    getFullYear: timePart("getFullYear"),
    getMonth: timePart("getMonth"),
    getDate: timePart("getDate"),
    getDayOfMonth: timePart("getDayOfMonth"),
    getDayOfWeek: timePart("getDayOfWeek"),
    getDayOfYear: timePart("getDayOfYear"),
    getHours: timePart("getHours", true),
    getMinutes: timePart("getMinutes", true),
    getSeconds: timePart("getSeconds", true),
    getMilliseconds: timePart("getMilliseconds", true),
  };
}

export const SIGNATURES = /* @__PURE__ */ listSignatures();

/** Each way to write a macro. */
export const MACRO_FORMS: Readonly<Record<string, readonly string[]>> = {
  has: ["has(x.field)"],
  all: ["x.all(item, test)"],
  exists: ["x.exists(item, test)"],
  exists_one: ["x.exists_one(item, test)"],
  filter: ["x.filter(item, test)"],
  map: ["x.map(item, result)", "x.map(item, test, result)"],
};

/** Whether a name can be called. An operator has a signature too, and cannot. */
export function isFunction(name: string): name is CelFunction {
  return Object.hasOwn(SIGNATURES, name) && SIGNATURES[name as CelFunction].forms[0].endsWith(")");
}

export function callableNames(): string[] {
  const common = ["size", "contains", "startsWith", "endsWith", "matches", ...Object.keys(MACRO_FORMS)];
  return [...new Set([...common, ...Object.keys(SIGNATURES).filter(isFunction)])];
}

/** Whether a call with this many arguments between its brackets is written as `form`. */
export function fitsForm(form: string, isMethod: boolean, argumentCount: number): boolean {
  const count = form.endsWith("()") ? 0 : form.split(",").length;
  return form.startsWith("x.") === isMethod && count === argumentCount;
}
