// The functions of templates.

import { UNKNOWN } from "../../types/type.ts";
import type { FunctionRow, Parameter, Setting } from "./row.ts";

const ALSO_IN_LOOPS: readonly Setting[] = ["compile", "loop"];
const VALUE: Parameter = { name: "value" };

export const TEMPLATE_FUNCTIONS = [
  {
    name: "default",
    parameters: [{ name: "fallback" }, VALUE],
    gives: () => UNKNOWN,
    takes: "two values",
    doc: "The value, or the fallback if the value is null, false, zero or the empty string.",
    allowed: ALSO_IN_LOOPS,
    operation: "orDefault",
    flow: "givesArgument",
  },
  {
    name: "join",
    parameters: [
      { name: "separator", takes: ["string"] },
      { name: "list", takes: ["string", "array"] },
    ],
    gives: "string",
    takes: "a string, and then a string or a list that holds no null",
    doc: "The elements as an action prints them, with the separator between. A string is given back as it is.",
    allowed: ALSO_IN_LOOPS,
    operation: "joinPrinted",
  },
  {
    name: "json",
    parameters: [VALUE],
    gives: "string",
    takes: "a JSON value",
    doc: "The value as JSON text, with sorted keys.",
    allowed: ALSO_IN_LOOPS,
    operation: "sortedJson",
  },
  {
    name: "len",
    parameters: [{ name: "value", takes: ["string", "array", "object"] }],
    gives: "integer",
    doc: "The bytes of a string, the elements of a list or the keys of an object.",
    allowed: ALSO_IN_LOOPS,
    operation: "byteLength",
    flow: "measures",
  },
  {
    name: "shellQuote",
    parameters: [VALUE],
    gives: "string",
    takes: "any value but null",
    doc: "The printed value, quoted as one word of a POSIX shell.",
    allowed: ALSO_IN_LOOPS,
    operation: "shellQuote",
  },
  {
    name: "toJson",
    parameters: [VALUE],
    gives: "string",
    takes: "a JSON value",
    doc: "The same as `json`.",
    allowed: ALSO_IN_LOOPS,
    operation: "sortedJson",
  },
] as const satisfies readonly FunctionRow[];
