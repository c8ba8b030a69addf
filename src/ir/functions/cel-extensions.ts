// The extensions that `compile` adds to CEL, with the names that cel-go and Kubernetes give them.

import { CONTAINER_STEPS, DIVISION_STEPS } from "../../../assembly/shared/steps.ts";
import { arrayOf, STRING } from "../../types/type.ts";
import { ANY, rowMaker, TEXT, text, VARIES } from "./cel-rows.ts";
import { COMPILE_ONLY, type Parameter } from "./row.ts";

const row = /* @__PURE__ */ rowMaker(COMPILE_ONLY);

const OPTIONAL: Parameter = { name: "o", takes: ["optional"] };
const OF_OPTIONAL = { help: "an optional comes from a.?b, a[?k] or optional.of(x)" };
const BOUND: readonly Parameter[] = [OPTIONAL, { name: "name" }, { name: "result" }];
const NUMBERS: readonly Parameter[] = [{ name: "x", takes: ["number", "array"], repeats: true }];
const SEVERAL = "numbers, or one list of numbers";
const FRACTION: readonly Parameter[] = [{ name: "x", takes: ["double"] }];
const ROUNDS = { takes: "a number from data or a double", help: "an int is whole already", steps: DIVISION_STEPS };
const ORDERED: readonly Parameter[] = [
  { name: "xs", takes: ["array"], elements: ["number", "string", "boolean", "bytes", "timestamp", "duration"] },
];
const ALIKE = "a list of values that `<` can order";
const BUILDS = { steps: CONTAINER_STEPS };

function whole(name: string, isOptional = false): Parameter {
  return { name, takes: ["integer"], isOptional };
}

// biome-ignore format: a table, one function to a line
export const CEL_EXTENSIONS = [
  row(".orValue", [OPTIONAL, { name: "other" }], VARIES, { ...OF_OPTIONAL, operation: "celOrValue", flow: "givesArgument", shortCircuits: true }),
  row(".hasValue", [OPTIONAL], "boolean", { ...OF_OPTIONAL, operation: "celHasValue", flow: "measures" }),
  row(".value", [OPTIONAL], VARIES, { ...OF_OPTIONAL, operation: "celValue", flow: "givesArgument" }),
  row(".or", [OPTIONAL, { ...OPTIONAL, name: "other" }], VARIES, { takes: "two optionals", help: "for a plain value, use orValue", operation: "celOr", flow: "givesArgument", shortCircuits: true }),
  row(".optMap", BOUND, VARIES, { ...OF_OPTIONAL, takes: "an optional" }),
  row(".optFlatMap", BOUND, VARIES, { ...OF_OPTIONAL, takes: "an optional, and a result that is one" }),
  row("optional.of", [ANY], VARIES, { operation: "celOptionalOf" }),
  row("optional.ofNonZeroValue", [ANY], VARIES, { operation: "celNonZero" }),
  row("optional.none", [], VARIES, { operation: "celNone" }),
  row("optional.unwrap", [{ name: "xs", takes: ["array", "object"], elements: ["optional"] }], VARIES, { ...OF_OPTIONAL, ...BUILDS, takes: "a list or a map of optionals", operation: "celUnwrap" }),

  row(".charAt", [TEXT, whole("index")], "string", { operation: "celCharAt" }),
  row(".indexOf", [TEXT, text("part"), whole("from", true)], "integer", { operation: "celIndexOf" }),
  row(".lastIndexOf", [TEXT, text("part"), whole("from", true)], "integer", { operation: "celLastIndexOf" }),
  row(".lowerAscii", [TEXT], "string", { ...BUILDS, operation: "celLowerAscii" }),
  row(".upperAscii", [TEXT], "string", { ...BUILDS, operation: "celUpperAscii" }),
  row(".replace", [TEXT, text("old"), text("new"), whole("count", true)], "string", { ...BUILDS, operation: "celReplace" }),
  row(".split", [TEXT, text("separator"), whole("count", true)], () => arrayOf(STRING), { ...BUILDS, operation: "celSplit" }),
  row(".substring", [TEXT, whole("from"), whole("to", true)], "string", { operation: "celSubstring" }),
  row(".trim", [TEXT], "string", { operation: "celTrim" }),
  row(".join", [{ name: "xs", takes: ["array"], elements: ["string"] }, { ...text("separator"), isOptional: true }], "string", { ...BUILDS, help: "convert other elements first: xs.map(x, string(x))", operation: "celJoin" }),
  row(".reverse", [TEXT], "string", { ...BUILDS, operation: "celReverse" }),
  row("strings.quote", [TEXT], "string", { ...BUILDS, operation: "celQuote" }),

  row("cel.bind", [{ name: "name" }, { name: "value" }, { name: "result" }], VARIES, {}),

  row("math.greatest", NUMBERS, VARIES, { takes: SEVERAL, operation: "celGreatest" }),
  row("math.least", NUMBERS, VARIES, { takes: SEVERAL, operation: "celLeast" }),
  row("math.abs", [{ name: "x", takes: ["number"] }], VARIES, { operation: "celAbs" }),
  row("math.floor", FRACTION, VARIES, { ...ROUNDS, operation: "celFloor" }),
  row("math.ceil", FRACTION, VARIES, { ...ROUNDS, operation: "celCeil" }),
  row("math.round", FRACTION, VARIES, { ...ROUNDS, operation: "celRound" }),

  row(".sum", [{ name: "xs", takes: ["array"], elements: ["number", "duration"] }], VARIES, { help: "convert strings first; with xs.map(x, double(x) * 1) the total is exact", operation: "celSum" }),
  row(".min", ORDERED, VARIES, { takes: ALIKE, operation: "celMin" }),
  row(".max", ORDERED, VARIES, { takes: ALIKE, operation: "celMax" }),
] as const;
