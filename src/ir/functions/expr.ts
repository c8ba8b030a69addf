// The functions of expressions.

import { CONTAINER_STEPS, DIVISION_STEPS } from "../../../assembly/shared/steps.ts";
import { arrayOf } from "../../types/type.ts";
import { COMPILE_ONLY, type FunctionRow, type Parameter } from "./row.ts";

const LIST: Parameter = { name: "xs", takes: ["array"] };
const NUMBER: Parameter = { name: "n", takes: ["number"] };
const PLACES: Parameter = { name: "places", takes: ["integer"] };

export const EXPR_FUNCTIONS = [
  {
    name: "map",
    parameters: [LIST, { name: "f", isLambda: true }],
    gives: (_list, result) => arrayOf(result),
    doc: "What `f` gives for each element.",
    allowed: ["compile", "process"],
    operation: "map",
    ofEmptyList: [],
    steps: CONTAINER_STEPS,
  },
  {
    name: "round",
    parameters: [NUMBER, PLACES],
    gives: "number",
    doc: "The number rounded to 0 to 34 places. A tie goes away from zero.",
    allowed: COMPILE_ONLY,
    operation: "round",
    steps: DIVISION_STEPS,
  },
  {
    name: "fixed",
    parameters: [NUMBER, PLACES],
    gives: "string",
    doc: "As `round`, but a string with exactly that many places.",
    allowed: COMPILE_ONLY,
    operation: "fixed",
    steps: DIVISION_STEPS,
  },
] as const satisfies readonly FunctionRow[];
