// The functions of expressions. docs/expressions.md lists them in this order, and a test holds it to these rows.

import { CONTAINER_STEPS, DIVISION_STEPS, NUMBER_STEPS } from "../../../assembly/shared/steps.ts";
import * as types from "../../types/type.ts";
import { arrayOf, STRING, type Type } from "../../types/type.ts";
import { COMPILE_ONLY, type FunctionRow, type Parameter } from "./row.ts";

const LIST: Parameter = { name: "xs", takes: ["array"] };
const NUMBERS: Parameter = { name: "xs", takes: ["array"], elements: ["number"] };
const OBJECT: Parameter = { name: "o", takes: ["object"] };
const TEXT: Parameter = { name: "s", takes: ["string"] };
const SEPARATOR: Parameter = { name: "separator", takes: ["string"] };
const NUMBER: Parameter = { name: "n", takes: ["number"] };
const PLACES: Parameter = { name: "places", takes: ["integer"] };
const TEST: Parameter = { name: "f", takes: ["boolean"], isLambda: true };
const SEVERAL: readonly Parameter[] = [
  { name: "a", takes: ["number"] },
  { name: "b", takes: ["number"], repeats: true },
];

function elementOf(list: Type): Type {
  return types.isUnknown(list) ? list : (types.elementType(list) ?? types.EMPTY);
}

function sameElements(list: Type): Type {
  return arrayOf(elementOf(list));
}

function numberFrom(...given: Type[]): Type {
  return given.every((type) => types.isOnly(type, "integer")) ? types.INTEGER : types.NUMBER;
}

/** An object that is not closed may hold keys that its schema says nothing about. */
function valuesOf(object: Type): Type {
  if (types.isUnknown(object)) return arrayOf(object);
  const hasUnlisted = types.objectsOf(object).some((member) => !member.closed && !member.rest);
  return arrayOf(hasUnlisted ? types.OPEN : (types.valueType(object) ?? types.EMPTY));
}

function partOf(whole: Type): Type {
  if (types.isUnknown(whole)) return whole;
  const list = types.hasKind(whole, "array") ? [sameElements(whole)] : [];
  return types.unionOf(types.hasKind(whole, "string") ? [STRING, ...list] : list);
}

function sortedBy(list: Type, key: Type): Type | undefined {
  return types.hasKind(key, "string") && types.hasKind(key, "integer", "number") ? undefined : sameElements(list);
}

function searchOf(whole: Type, wanted: Type): Type | undefined {
  return types.hasKind(whole, "string") && !types.isOnly(wanted, "string", "unknown") ? undefined : types.BOOLEAN;
}

export const EXPR_FUNCTIONS = [
  {
    name: "len",
    parameters: [{ name: "x", takes: ["array", "object", "string"] }],
    gives: "integer",
    help: "to count the digits of a number, write `len(string(n))`",
    allowed: COMPILE_ONLY,
    operation: "lengthOf",
    flow: "measures",
  },
  {
    name: "map",
    parameters: [LIST, { name: "f", isLambda: true }],
    gives: (_list, result) => arrayOf(result),
    allowed: ["compile", "process"],
    operation: "map",
    ofEmptyList: [],
    steps: CONTAINER_STEPS,
  },
  {
    name: "filter",
    parameters: [LIST, TEST],
    gives: sameElements,
    allowed: COMPILE_ONLY,
    operation: "filter",
    ofEmptyList: [],
    steps: CONTAINER_STEPS,
    flow: "givesElements",
  },
  {
    name: "find",
    parameters: [LIST, TEST],
    gives: (list) => types.orNull(elementOf(list)),
    allowed: COMPILE_ONLY,
    operation: "find",
    ofEmptyList: null,
    flow: "findsElement",
  },
  {
    name: "any",
    parameters: [LIST, TEST],
    gives: "boolean",
    allowed: COMPILE_ONLY,
    operation: "any",
    ofEmptyList: false,
  },
  {
    name: "all",
    parameters: [LIST, TEST],
    gives: "boolean",
    allowed: COMPILE_ONLY,
    operation: "all",
    ofEmptyList: true,
  },
  {
    name: "sum",
    parameters: [NUMBERS],
    gives: (list) => numberFrom(elementOf(list)),
    help: "to total a field or a string of each, write `sum(xs, x => x.price)` or `sum(xs, x => number(x))`",
    allowed: COMPILE_ONLY,
    operation: "sum",
    steps: NUMBER_STEPS,
  },
  {
    name: "sum",
    parameters: [LIST, { name: "f", takes: ["number"], isLambda: true }],
    gives: (_list, term) => numberFrom(term),
    allowed: COMPILE_ONLY,
    operation: "sumBy",
    ofEmptyList: 0,
    steps: NUMBER_STEPS,
  },
  {
    name: "min",
    parameters: [NUMBERS],
    gives: (list) => types.orNull(numberFrom(elementOf(list))),
    help: "write `min(map(xs, x => x.price))` for a field of each; strings are ordered by `sortBy(xs, x => x)`",
    allowed: COMPILE_ONLY,
    operation: "least",
  },
  {
    name: "min",
    parameters: SEVERAL,
    gives: numberFrom,
    takes: "numbers, or one list of numbers",
    allowed: COMPILE_ONLY,
    operation: "least",
  },
  {
    name: "max",
    parameters: [NUMBERS],
    gives: (list) => types.orNull(numberFrom(elementOf(list))),
    help: "write `max(map(xs, x => x.price))` for a field of each; strings are ordered by `sortBy(xs, x => x)`",
    allowed: COMPILE_ONLY,
    operation: "greatest",
  },
  {
    name: "max",
    parameters: SEVERAL,
    gives: numberFrom,
    takes: "numbers, or one list of numbers",
    allowed: COMPILE_ONLY,
    operation: "greatest",
  },
  {
    name: "sortBy",
    parameters: [LIST, { name: "f", takes: ["number", "string"], isLambda: true }],
    gives: sortedBy,
    takes: "a list, and a lambda that gives only numbers or only strings",
    help: "make the keys alike with `number(x)` or `string(x)`",
    allowed: COMPILE_ONLY,
    operation: "sortBy",
    ofEmptyList: [],
    steps: CONTAINER_STEPS,
    flow: "givesElements",
  },
  {
    name: "groupBy",
    parameters: [LIST, { name: "f", takes: ["string"], isLambda: true }],
    gives: (list) => types.mapOf(sameElements(list)),
    allowed: COMPILE_ONLY,
    operation: "groupBy",
    ofEmptyList: {},
    steps: CONTAINER_STEPS,
    flow: "groupsElements",
  },
  {
    name: "reverse",
    parameters: [LIST],
    gives: sameElements,
    help: 'to reverse a string, write `join(reverse(split(s, "")), "")`',
    allowed: COMPILE_ONLY,
    operation: "reverse",
    steps: CONTAINER_STEPS,
    flow: "keepsMembers",
  },
  {
    name: "flatten",
    parameters: [{ name: "xs", takes: ["array"], elements: ["array"] }],
    gives: (lists) => sameElements(elementOf(lists)),
    help: "put a single value in a list of its own: `flatten([xs, [x]])`",
    allowed: COMPILE_ONLY,
    operation: "flatten",
    steps: CONTAINER_STEPS,
  },
  {
    name: "keys",
    parameters: [OBJECT],
    gives: () => arrayOf(STRING),
    help: "the positions of a list are `map(xs, (x, i) => i)`",
    allowed: COMPILE_ONLY,
    operation: "keys",
    steps: CONTAINER_STEPS,
    flow: "measures",
  },
  {
    name: "values",
    parameters: [OBJECT],
    gives: valuesOf,
    help: "a list holds its values already",
    allowed: COMPILE_ONLY,
    operation: "values",
    steps: CONTAINER_STEPS,
    flow: "keepsMembers",
  },
  {
    name: "slice",
    parameters: [
      { name: "x", takes: ["array", "string"] },
      { name: "from", takes: ["integer"] },
      { name: "to", takes: ["integer"], isOptional: true },
    ],
    gives: partOf,
    takes: "a list or a string, and whole numbers",
    help: "`string(n)` prints a number, and `floor(n)` makes a bound whole",
    allowed: COMPILE_ONLY,
    operation: "slice",
    steps: CONTAINER_STEPS,
    flow: "keepsMembers",
  },
  {
    name: "contains",
    parameters: [
      { name: "x", takes: ["array", "string"] },
      { name: "y", takes: ["string", "number", "boolean", "null"] },
    ],
    gives: searchOf,
    takes: "two strings, or a list and a value that is no list or object",
    help: "find a number in a string with `string(n)`, an object with `any(xs, x => x.id == id)`, and a key in `keys(o)`",
    allowed: COMPILE_ONLY,
    operation: "contains",
  },
  {
    name: "join",
    parameters: [{ name: "xs", takes: ["array"], elements: ["string", "number", "boolean"] }, SEPARATOR],
    gives: "string",
    help: 'the list comes first; for a field of each, write `join(map(xs, x => x.name), ", ")`',
    allowed: COMPILE_ONLY,
    operation: "join",
    steps: CONTAINER_STEPS,
  },
  {
    name: "split",
    parameters: [TEXT, SEPARATOR],
    gives: () => arrayOf(STRING),
    takes: "two strings",
    allowed: COMPILE_ONLY,
    operation: "split",
    steps: CONTAINER_STEPS,
  },
  {
    name: "replace",
    parameters: [TEXT, { name: "old", takes: ["string"], isNeverEmpty: true }, { name: "new", takes: ["string"] }],
    gives: "string",
    takes: "three strings",
    allowed: COMPILE_ONLY,
    operation: "replace",
    steps: CONTAINER_STEPS,
  },
  {
    name: "startsWith",
    parameters: [TEXT, { name: "prefix", takes: ["string"] }],
    gives: "boolean",
    takes: "two strings",
    allowed: COMPILE_ONLY,
    operation: "startsWith",
  },
  {
    name: "endsWith",
    parameters: [TEXT, { name: "suffix", takes: ["string"] }],
    gives: "boolean",
    takes: "two strings",
    allowed: COMPILE_ONLY,
    operation: "endsWith",
  },
  {
    name: "matches",
    parameters: [TEXT, { name: "pattern", takes: ["string"], isPattern: true }],
    gives: "boolean",
    takes: "two strings",
    allowed: COMPILE_ONLY,
    operation: "matches",
  },
  {
    name: "lower",
    parameters: [TEXT],
    gives: "string",
    allowed: COMPILE_ONLY,
    operation: "lower",
    steps: CONTAINER_STEPS,
  },
  {
    name: "upper",
    parameters: [TEXT],
    gives: "string",
    allowed: COMPILE_ONLY,
    operation: "upper",
    steps: CONTAINER_STEPS,
  },
  {
    name: "trim",
    parameters: [TEXT],
    gives: "string",
    allowed: COMPILE_ONLY,
    operation: "trim",
    steps: NUMBER_STEPS,
  },
  {
    name: "abs",
    parameters: [NUMBER],
    gives: numberFrom,
    allowed: COMPILE_ONLY,
    operation: "absolute",
    steps: NUMBER_STEPS,
  },
  {
    name: "floor",
    parameters: [NUMBER],
    gives: "integer",
    allowed: COMPILE_ONLY,
    operation: "roundDown",
    steps: DIVISION_STEPS,
  },
  {
    name: "ceil",
    parameters: [NUMBER],
    gives: "integer",
    allowed: COMPILE_ONLY,
    operation: "roundUp",
    steps: DIVISION_STEPS,
  },
  {
    name: "round",
    parameters: [NUMBER, PLACES],
    gives: "number",
    takes: "a number and a whole number of places",
    allowed: COMPILE_ONLY,
    operation: "round",
    steps: DIVISION_STEPS,
  },
  {
    name: "roundEven",
    parameters: [NUMBER, PLACES],
    gives: "number",
    takes: "a number and a whole number of places",
    allowed: COMPILE_ONLY,
    operation: "roundEven",
    steps: DIVISION_STEPS,
  },
  {
    name: "fixed",
    parameters: [NUMBER, PLACES],
    gives: "string",
    takes: "a number and a whole number of places",
    allowed: COMPILE_ONLY,
    operation: "fixed",
    steps: DIVISION_STEPS,
  },
  {
    name: "number",
    parameters: [{ name: "x", takes: ["number", "string"], fallback: "0" }],
    gives: "number",
    help: "for a boolean, write `b ? 1 : 0`",
    allowed: COMPILE_ONLY,
    operation: "numberOf",
    steps: NUMBER_STEPS,
  },
  {
    name: "string",
    parameters: [{ name: "x", takes: ["string", "number", "boolean"] }],
    gives: "string",
    help: 'a list is printed with `join(xs, ", ")`',
    allowed: COMPILE_ONLY,
    operation: "printed",
    steps: CONTAINER_STEPS,
  },
] as const satisfies readonly FunctionRow[];
