// CEL's standard macros and functions, which a Loop has too.

import { ANY, rowMaker, TEXT, text, VARIES } from "./cel-rows.ts";
import type { ArgumentKind, Parameter } from "./row.ts";

const row = /* @__PURE__ */ rowMaker(["compile", "loop"]);

const EACH: readonly Parameter[] = [{ name: "xs", takes: ["array", "object"] }, { name: "item" }];
const TEST: Parameter = { name: "test", takes: ["boolean"] };
const RESULT: Parameter = { name: "result" };
const MACRO = { takes: "a list or a map, and a test that gives a bool" };

const SIZED: Parameter = { name: "x", takes: ["string", "bytes", "array", "object"] };
const SIZE = { operation: "celSize", takes: "a string, bytes, a list or a map", flow: "measures" } as const;
const SIZE_DOC = "The code points of a string, or the count of bytes, elements or keys.";
const PATTERN: Parameter = { name: "pattern", takes: ["string"], isPattern: true };
const MATCHES = { operation: "celMatches", flow: "compares", takes: "two strings" } as const;
const MATCHES_DOC = "Whether an RE2 pattern matches anywhere in the string.";

function from(...takes: readonly ArgumentKind[]): Parameter[] {
  return [{ name: "x", takes }];
}

function calendar(name: string, doc: string, ofDuration = false) {
  const time: Parameter = { name: "t", takes: ofDuration ? ["timestamp", "duration"] : ["timestamp"] };
  return row(`.${name}`, [time, { ...text("zone"), isOptional: true }], "integer", doc, {
    operation: "celCalendar",
    isTsOnly: true,
    takes: `a timestamp, with or without a time zone${ofDuration ? ", or a duration" : ""}`,
    help: "read a string with timestamp(x) or duration(x) first",
  });
}

// biome-ignore format: a table, one function to a line
export const CEL_FUNCTIONS = [
  row("size", [SIZED], "integer", SIZE_DOC, SIZE),
  row(".size", [SIZED], "integer", SIZE_DOC, SIZE),
  row(".contains", [TEXT, text("part")], "boolean", "Whether the string holds the part.", { operation: "celContains", flow: "compares", takes: "two strings", help: "for an element of a list, write value in list" }),
  row(".startsWith", [TEXT, text("prefix")], "boolean", "Whether the string begins with the prefix.", { operation: "celStartsWith", flow: "compares", takes: "two strings" }),
  row(".endsWith", [TEXT, text("suffix")], "boolean", "Whether the string ends with the suffix.", { operation: "celEndsWith", flow: "compares", takes: "two strings" }),
  row(".matches", [TEXT, PATTERN], "boolean", MATCHES_DOC, MATCHES),
  row("matches", [TEXT, PATTERN], "boolean", MATCHES_DOC, MATCHES),

  row("has", [{ name: "x.field" }], "boolean", "Whether `x` is a map with that key.", {}),
  row(".all", [...EACH, TEST], "boolean", "Whether the test is true for every element of a list, or key of a map.", MACRO),
  row(".exists", [...EACH, TEST], "boolean", "Whether it is true for at least one.", MACRO),
  row(".exists_one", [...EACH, TEST], "boolean", "Whether it is true for exactly one.", MACRO),
  row(".filter", [...EACH, TEST], VARIES, "Those for which it is true.", MACRO),
  row(".map", [...EACH, RESULT], VARIES, "The result for each.", MACRO),
  row(".map", [...EACH, TEST, RESULT], VARIES, "The result for each that passes the test.", MACRO),

  row("int", from("number", "string", "timestamp"), "integer", "A number without its fraction, a string of digits, or a timestamp's seconds since 1970.", { operation: "celInt" }),
  row("uint", from("number", "string"), "uint", "A number without its fraction or a string of digits, as a uint.", { operation: "celUint", isTsOnly: true }),
  row("double", from("number", "string"), "double", "The nearest double to a number or its text.", { operation: "celDouble" }),
  row("string", from("number", "string", "boolean", "bytes", "timestamp", "duration"), "string", "The text of a number, a bool, UTF-8 bytes or a time.", { operation: "celString" }),
  row("bytes", from("string", "bytes"), "bytes", "The UTF-8 of a string.", { operation: "celBytes", isTsOnly: true }),
  row("bool", from("string", "boolean"), "boolean", "`'true'`, `'t'` and `'1'`, or their opposites, as a bool.", { operation: "celBool" }),
  row("timestamp", from("string", "integer", "timestamp"), "timestamp", "A moment, from RFC 3339 text or from seconds since 1970.", { operation: "celTimestamp" }),
  row("duration", from("string", "duration"), "duration", "A length of time, from text such as `'1h30m'`. The units are `h`, `m`, `s`, `ms`, `us` and `ns`.", { operation: "celDuration" }),
  row("type", [ANY], "type", "The type of a value.", { operation: "celType", isTsOnly: true }),
  row("dyn", [ANY], VARIES, "The value, with its type hidden from the checker.", {}),

  calendar("getFullYear", "The year."),
  calendar("getMonth", "The month, from 0."),
  calendar("getDate", "The day of the month, from 1."),
  calendar("getDayOfMonth", "The day of the month, from 0."),
  calendar("getDayOfWeek", "The day of the week, from 0 for Sunday."),
  calendar("getDayOfYear", "The day of the year, from 0."),
  calendar("getHours", "The hour, or a whole duration in hours.", true),
  calendar("getMinutes", "The minute, or a whole duration in minutes.", true),
  calendar("getSeconds", "The second, or a whole duration in seconds.", true),
  calendar("getMilliseconds", "The milliseconds past the second.", true),
] as const;
