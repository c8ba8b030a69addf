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
  row(".orValue", [OPTIONAL, { name: "other" }], VARIES, "The optional's value or, if it has none, the other.", { ...OF_OPTIONAL, operation: "celOrValue", flow: "givesArgument", shortCircuits: true }),
  row(".hasValue", [OPTIONAL], "boolean", "Whether it has a value.", { ...OF_OPTIONAL, operation: "celHasValue", flow: "measures" }),
  row(".value", [OPTIONAL], VARIES, "Its value. It is an error if there is none.", { ...OF_OPTIONAL, operation: "celValue", flow: "givesArgument" }),
  row(".or", [OPTIONAL, { ...OPTIONAL, name: "other" }], VARIES, "The optional if it has a value, or else the other optional.", { takes: "two optionals", help: "for a plain value, use orValue", operation: "celOr", flow: "givesArgument", shortCircuits: true }),
  row(".optMap", BOUND, VARIES, "An optional of the result, with `name` as the value; or none if there is no value.", { ...OF_OPTIONAL, takes: "an optional" }),
  row(".optFlatMap", BOUND, VARIES, "As `optMap`, for a result that is an optional itself.", { ...OF_OPTIONAL, takes: "an optional, and a result that is one" }),
  row("optional.of", [ANY], VARIES, "An optional that has this value.", { operation: "celOptionalOf" }),
  row("optional.ofNonZeroValue", [ANY], VARIES, "As `optional.of`, but none for null, false, zero, and an empty string, list or map.", { operation: "celNonZero" }),
  row("optional.none", [], VARIES, "An optional with no value.", { operation: "celNone" }),
  row("optional.unwrap", [{ name: "xs", takes: ["array", "object"], elements: ["optional"] }], VARIES, "A list or a map of optionals, as one of the values that they have.", { ...OF_OPTIONAL, ...BUILDS, takes: "a list or a map of optionals", operation: "celUnwrap" }),

  row(".charAt", [TEXT, whole("index")], "string", "One code point, or `''` at the end.", { operation: "celCharAt" }),
  row(".indexOf", [TEXT, text("part"), whole("from", true)], "integer", "The first position of the part, at or after `from`; or -1.", { operation: "celIndexOf" }),
  row(".lastIndexOf", [TEXT, text("part"), whole("from", true)], "integer", "The last position of the part, at or before `from`; or -1.", { operation: "celLastIndexOf" }),
  row(".lowerAscii", [TEXT], "string", "The string with A to Z in lower case.", { ...BUILDS, operation: "celLowerAscii" }),
  row(".upperAscii", [TEXT], "string", "The string with a to z in upper case.", { ...BUILDS, operation: "celUpperAscii" }),
  row(".replace", [TEXT, text("old"), text("new"), whole("count", true)], "string", "The string with every occurrence of `old` replaced, or the first `count`.", { ...BUILDS, operation: "celReplace" }),
  row(".split", [TEXT, text("separator"), whole("count", true)], () => arrayOf(STRING), "The parts between separators. With `count`, at most that many, and the last holds the rest.", { ...BUILDS, operation: "celSplit" }),
  row(".substring", [TEXT, whole("from"), whole("to", true)], "string", "The code points from `from` up to `to`. A bound outside the string is an error.", { operation: "celSubstring" }),
  row(".trim", [TEXT], "string", "The string without Unicode's White_Space at either end.", { operation: "celTrim" }),
  row(".join", [{ name: "xs", takes: ["array"], elements: ["string"] }, { ...text("separator"), isOptional: true }], "string", "The strings of a list, with the separator between.", { ...BUILDS, help: "convert other elements first: xs.map(x, string(x))", operation: "celJoin" }),
  row(".reverse", [TEXT], "string", "The code points in reverse order.", { ...BUILDS, operation: "celReverse" }),
  row("strings.quote", [TEXT], "string", "The string as a CEL literal, in double quotes.", { ...BUILDS, operation: "celQuote" }),

  row("cel.bind", [{ name: "name" }, { name: "value" }, { name: "result" }], VARIES, "The result, with `name` as the value.", {}),

  row("math.greatest", NUMBERS, VARIES, "The greatest of several numbers, or of one list of them.", { takes: SEVERAL, operation: "celGreatest" }),
  row("math.least", NUMBERS, VARIES, "The least of several numbers, or of one list of them.", { takes: SEVERAL, operation: "celLeast" }),
  row("math.abs", [{ name: "x", takes: ["number"] }], VARIES, "The number without its sign.", { operation: "celAbs" }),
  row("math.floor", FRACTION, VARIES, "The nearest whole number that is not greater.", { ...ROUNDS, operation: "celFloor" }),
  row("math.ceil", FRACTION, VARIES, "The nearest whole number that is not less.", { ...ROUNDS, operation: "celCeil" }),
  row("math.round", FRACTION, VARIES, "The nearest whole number. A tie goes away from zero.", { ...ROUNDS, operation: "celRound" }),

  row(".sum", [{ name: "xs", takes: ["array"], elements: ["number", "duration"] }], VARIES, "The total of numbers or of durations; 0 for `[]`.", { help: "convert strings first; with xs.map(x, double(x) * 1) the total is exact", operation: "celSum" }),
  row(".min", ORDERED, VARIES, "The least element. It is an error for `[]`.", { takes: ALIKE, operation: "celMin" }),
  row(".max", ORDERED, VARIES, "The greatest element. It is an error for `[]`.", { takes: ALIKE, operation: "celMax" }),
] as const;
