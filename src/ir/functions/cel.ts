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
const PATTERN: Parameter = { name: "pattern", takes: ["string"], isPattern: true };
const MATCHES = { operation: "celMatches", flow: "compares", takes: "two strings" } as const;

function from(...takes: readonly ArgumentKind[]): Parameter[] {
  return [{ name: "x", takes }];
}

function calendar(name: string, ofDuration = false) {
  const time: Parameter = { name: "t", takes: ofDuration ? ["timestamp", "duration"] : ["timestamp"] };
  return row(`.${name}`, [time, { ...text("zone"), isOptional: true }], "integer", {
    operation: "celCalendar",
    isTsOnly: true,
    takes: `a timestamp, with or without a time zone${ofDuration ? ", or a duration" : ""}`,
    help: "read a string with timestamp(x) or duration(x) first",
  });
}

// biome-ignore format: a table, one function to a line
export const CEL_FUNCTIONS = [
  row("size", [SIZED], "integer", SIZE),
  row(".size", [SIZED], "integer", SIZE),
  row(".contains", [TEXT, text("part")], "boolean", { operation: "celContains", flow: "compares", takes: "two strings", help: "for an element of a list, write value in list" }),
  row(".startsWith", [TEXT, text("prefix")], "boolean", { operation: "celStartsWith", flow: "compares", takes: "two strings" }),
  row(".endsWith", [TEXT, text("suffix")], "boolean", { operation: "celEndsWith", flow: "compares", takes: "two strings" }),
  row(".matches", [TEXT, PATTERN], "boolean", MATCHES),
  row("matches", [TEXT, PATTERN], "boolean", MATCHES),

  row("has", [{ name: "x.field" }], "boolean", {}),
  row(".all", [...EACH, TEST], "boolean", MACRO),
  row(".exists", [...EACH, TEST], "boolean", MACRO),
  row(".exists_one", [...EACH, TEST], "boolean", MACRO),
  row(".filter", [...EACH, TEST], VARIES, MACRO),
  row(".map", [...EACH, RESULT], VARIES, MACRO),
  row(".map", [...EACH, TEST, RESULT], VARIES, MACRO),

  row("int", from("number", "string", "timestamp"), "integer", { operation: "celInt" }),
  row("uint", from("number", "string"), "uint", { operation: "celUint", isTsOnly: true }),
  row("double", from("number", "string"), "double", { operation: "celDouble" }),
  row("string", from("number", "string", "boolean", "bytes", "timestamp", "duration"), "string", { operation: "celString" }),
  row("bytes", from("string", "bytes"), "bytes", { operation: "celBytes", isTsOnly: true }),
  row("bool", from("string", "boolean"), "boolean", { operation: "celBool" }),
  row("timestamp", from("string", "integer", "timestamp"), "timestamp", { operation: "celTimestamp" }),
  row("duration", from("string", "duration"), "duration", { operation: "celDuration" }),
  row("type", [ANY], "type", { operation: "celType", isTsOnly: true }),
  row("dyn", [ANY], VARIES, {}),

  calendar("getFullYear"),
  calendar("getMonth"),
  calendar("getDate"),
  calendar("getDayOfMonth"),
  calendar("getDayOfWeek"),
  calendar("getDayOfYear"),
  calendar("getHours", true),
  calendar("getMinutes", true),
  calendar("getSeconds", true),
  calendar("getMilliseconds", true),
] as const;
