// A row in the words of a message.

import type { ArgumentKind, FunctionRow, Parameter } from "./row.ts";

const NOUNS: Readonly<Record<ArgumentKind, readonly [one: string, many: string]>> = {
  null: ["null", "nulls"],
  boolean: ["a boolean", "booleans"],
  integer: ["a whole number", "whole numbers"],
  number: ["a number", "numbers"],
  string: ["a string", "strings"],
  array: ["a list", "lists"],
  object: ["an object", "objects"],
  double: ["a double", "doubles"],
  uint: ["a uint", "uints"],
  bytes: ["bytes", "bytes"],
  timestamp: ["a timestamp", "timestamps"],
  duration: ["a duration", "durations"],
  type: ["a type", "types"],
  optional: ["an optional", "optionals"],
};

/** Goes before ", but got …", both when compiling and when an evaluation fails. */
export function ruleOf(row: FunctionRow): string {
  return `\`${row.name}\` takes ${row.takes ?? series(row.parameters.map(describe), "and")}`;
}

function describe({ takes, elements, isLambda }: Parameter): string {
  if (isLambda) return takes ? `a lambda that gives ${alternatives(takes, 0)}` : "a lambda";
  if (elements) return `a list of ${alternatives(elements, 1)}`;
  return takes ? alternatives(takes, 0) : "any value";
}

function alternatives(kinds: readonly ArgumentKind[], number: 0 | 1): string {
  return series(
    kinds.map((kind) => NOUNS[kind][number]),
    "or",
  );
}

export function series(words: readonly string[], conjunction: "and" | "or"): string {
  if (words.length < 2) return words[0] ?? "nothing";
  const comma = words.some((word) => word.includes(" or ")) ? "," : "";
  return `${words.slice(0, -1).join(", ")}${comma} ${conjunction} ${words.at(-1)}`;
}

/** How a call of a CEL function is written, such as `s.indexOf(part[, from])`. */
export function celFormOf({ name, isMethod, parameters }: FunctionRow): string {
  const written = parameters.slice(isMethod ? 1 : 0).map((parameter, position) => {
    const text = `${position > 0 ? ", " : ""}${parameter.name}${parameter.repeats ? ", …" : ""}`;
    return parameter.isOptional ? `[${text}]` : text;
  });
  return `${isMethod ? `${parameters[0].name}.` : ""}${name}(${written.join("")})`;
}
