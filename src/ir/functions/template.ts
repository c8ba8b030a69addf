// The functions of templates: those of a Loop, Go's built-ins, and the common ones of Sprig.

import { DIVISION_STEPS, NUMBER_STEPS, PART_STEPS } from "../../../assembly/shared/steps.ts";
import * as types from "../../types/type.ts";
import { BOOLEAN, INTEGER, NUMBER, STRING, type Type, unionOf, withoutNull } from "../../types/type.ts";
import { COMPILE_ONLY, type FunctionRow, type Parameter, type Setting } from "./row.ts";

const ALSO_IN_LOOPS: readonly Setting[] = ["compile", "loop"];

const VALUE: Parameter = { name: "value" };
const PRINTED: Parameter = { name: "value", takes: ["string", "number", "boolean", "array", "object"] };
const ALL_PRINTED: Parameter = { ...PRINTED, isOptional: true, repeats: true };
const text = (name: string): Parameter => ({ name, takes: ["string"] });
const whole = (name: string): Parameter => ({ name, takes: ["integer"] });
const number = (name: string): Parameter => ({ name, takes: ["number"] });

const SCALAR_KINDS = [["integer", "number"], ["string"], ["boolean"]] as const;

function mayBeAlike(left: Type, right: Type): boolean {
  if ([left, right].some((side) => types.isUnknown(side) || types.isOnly(side, "null"))) return true;
  return SCALAR_KINDS.some((kinds) => types.hasKind(left, ...kinds) && types.hasKind(right, ...kinds));
}

const EQUALITY = {
  gives: (first: Type, ...others: Type[]) => (others.every((other) => mayBeAlike(first, other)) ? BOOLEAN : undefined),
  takes: "numbers, strings or booleans of one kind, or null and any value",
  help: "nothing is converted: write a number without quotes, and a string in them",
  allowed: ALSO_IN_LOOPS,
  flow: "compares",
} as const;

const ORDERING = {
  ...EQUALITY,
  parameters: ["a", "b"].map((name): Parameter => ({ name, takes: ["number", "string"] })),
  takes: "two numbers or two strings",
};

const CONNECTIVE = {
  parameters: [{ ...VALUE, repeats: true }],
  takes: "any values",
  allowed: COMPILE_ONLY,
  shortCircuits: true,
  flow: "givesArgument",
} as const;

const PRINTING = {
  parameters: [ALL_PRINTED],
  gives: "string",
  takes: "any values but null",
  allowed: COMPILE_ONLY,
  steps: PART_STEPS,
} as const;

const ON_TEXT = { parameters: [text("s")], gives: "string", allowed: COMPILE_ONLY, subjectIsLast: true } as const;
const TEXT_TEST = {
  ...ON_TEXT,
  parameters: [text("part"), text("s")],
  gives: "boolean",
  takes: "two strings",
} as const;

const INDENTING = {
  ...ON_TEXT,
  parameters: [whole("n"), text("s")],
  takes: "a whole number, 0 or more, and a string",
  steps: PART_STEPS,
} as const;

const ARITHMETIC = {
  parameters: [number("a"), number("b")],
  gives: (...given: Type[]) => (given.every((type) => types.isOnly(type, "integer", "null")) ? INTEGER : NUMBER),
  takes: "numbers",
  help: "nothing is converted; give it numbers",
  allowed: COMPILE_ONLY,
  steps: NUMBER_STEPS,
};

const TOTALLING = { ...ARITHMETIC, parameters: [number("a"), { ...number("b"), repeats: true }] };

function partOf(whole: Type): Type {
  if (types.isUnknown(whole)) return whole;
  const element = types.elementType(whole);
  return unionOf([...(types.hasKind(whole, "string") ? [STRING] : []), ...(element ? [types.arrayOf(element)] : [])]);
}

export const TEMPLATE_FUNCTIONS = [
  {
    name: "default",
    parameters: [{ name: "fallback" }, VALUE],
    gives: (fallback, value) => unionOf([fallback, withoutNull(value)]),
    takes: "two values",
    allowed: ALSO_IN_LOOPS,
    operation: "orDefault",
    flow: "givesArgument",
  },
  {
    name: "join",
    parameters: [text("separator"), { name: "list", takes: ["string", "array"] }],
    gives: "string",
    takes: "a string, and then a string or a list that holds no null",
    allowed: ALSO_IN_LOOPS,
    operation: "joinPrinted",
  },
  {
    name: "json",
    parameters: [VALUE],
    gives: "string",
    takes: "a JSON value",
    allowed: ALSO_IN_LOOPS,
    operation: "sortedJson",
  },
  {
    name: "toJson",
    parameters: [VALUE],
    gives: "string",
    takes: "a JSON value",
    allowed: ALSO_IN_LOOPS,
    operation: "sortedJson",
  },
  {
    name: "len",
    parameters: [{ name: "value", takes: ["string", "array", "object"] }],
    gives: "integer",
    allowed: ALSO_IN_LOOPS,
    operation: "byteLength",
    flow: "measures",
  },
  {
    name: "shellQuote",
    parameters: [PRINTED],
    gives: "string",
    takes: "any value but null",
    allowed: ALSO_IN_LOOPS,
    operation: "shellQuote",
  },

  { ...EQUALITY, name: "eq", parameters: [{ name: "a" }, { name: "b", repeats: true }], operation: "equalsAny" },
  { ...EQUALITY, name: "ne", parameters: [{ name: "a" }, { name: "b" }], operation: "differs" },
  { ...ORDERING, name: "lt" },
  { ...ORDERING, name: "le" },
  { ...ORDERING, name: "gt" },
  { ...ORDERING, name: "ge" },

  { ...CONNECTIVE, name: "and", gives: (...given) => unionOf(given), operation: "ifEmpty" },
  {
    ...CONNECTIVE,
    name: "or",
    gives: (...given) => unionOf([...given.slice(0, -1).map(withoutNull), ...given.slice(-1)]),
    operation: "unlessEmpty",
  },
  {
    name: "not",
    parameters: [VALUE],
    gives: "boolean",
    allowed: COMPILE_ONLY,
    operation: "isEmptyValue",
  },
  {
    name: "index",
    parameters: [VALUE, { name: "key", takes: ["string", "integer"], isOptional: true, repeats: true }],
    // The checker follows the keys as it does a path.
    gives: () => types.UNKNOWN,
    takes: "an object and a string, or a list and a whole number",
    allowed: COMPILE_ONLY,
  },
  {
    name: "hasKey",
    parameters: [{ name: "object", takes: ["object"] }, text("key")],
    gives: "boolean",
    allowed: COMPILE_ONLY,
    operation: "holdsKey",
    flow: "measures",
  },
  {
    name: "slice",
    parameters: [
      { name: "value", takes: ["array", "string"] },
      { ...whole("from"), isOptional: true },
      { ...whole("to"), isOptional: true },
    ],
    gives: partOf,
    takes: "a list or a string, and up to two whole numbers",
    allowed: COMPILE_ONLY,
    operation: "sliceWithin",
    steps: PART_STEPS,
  },

  { ...PRINTING, name: "print", operation: "printValues" },
  { ...PRINTING, name: "println", operation: "printLine" },
  {
    ...PRINTING,
    name: "printf",
    parameters: [text("format"), ALL_PRINTED],
    takes: "a format, and for each of its verbs a value that suits it",
    help: "%d, %x and %X take a whole number, %f a number, and %t a boolean; %s, %v and %q take anything but null",
    operation: "printFormatted",
  },
  { ...PRINTING, name: "html", operation: "escapeHtml" },
  { ...PRINTING, name: "urlquery", operation: "escapeQuery" },
  { ...PRINTING, name: "quote", parameters: [PRINTED], takes: "any value but null", operation: "goQuote" },

  { ...ON_TEXT, name: "upper", operation: "upper", steps: PART_STEPS },
  { ...ON_TEXT, name: "lower", operation: "lower", steps: PART_STEPS },
  { ...ON_TEXT, name: "trim", operation: "trim", steps: PART_STEPS },
  { ...ON_TEXT, name: "trunc", parameters: [whole("n"), text("s")], operation: "truncateText", steps: PART_STEPS },
  {
    ...ON_TEXT,
    name: "replace",
    parameters: [text("old"), text("new"), text("s")],
    takes: "three strings",
    operation: "replaceEvery",
    steps: PART_STEPS,
  },
  { ...TEXT_TEST, name: "contains", operation: "containsText" },
  { ...TEXT_TEST, name: "hasPrefix", operation: "startsWith" },
  { ...TEXT_TEST, name: "hasSuffix", operation: "endsWith" },
  { ...INDENTING, name: "indent", operation: "indent" },
  { ...INDENTING, name: "nindent", operation: "indentOnNewLine" },

  { ...TOTALLING, name: "add" },
  { ...ARITHMETIC, name: "sub" },
  { ...TOTALLING, name: "mul" },
  { ...ARITHMETIC, name: "div", gives: "number", steps: DIVISION_STEPS },
] as const satisfies readonly FunctionRow[];
