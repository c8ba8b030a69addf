// The messages for a faulty path. The three languages share each one, and differ only in the help.

import type { Problem } from "../source/diagnostic.ts";
import { quote, shorten, suggestName } from "../source/names.ts";
import { summary } from "../types/summary.ts";
import { fieldNames, hasKind, isUnknown, type Type } from "../types/type.ts";
import type { Access, PathSyntax } from "./path-scope.ts";

const MEASURE: Readonly<Record<PathSyntax, (path: string) => string>> = {
  expr: (path) => `len(${path})`,
  template: (path) => (/^[\w.]+$/.test(path) ? `len .${path}` : "len before the path, as in len .xs"),
  cel: (path) => `size(${path})`,
};

const ELEMENTS: Readonly<Record<PathSyntax, string>> = {
  expr: "read an element with `[0]`, or every element with `map`",
  template: "go through its elements with range",
  cel: "read an element with `[0]`, or every element with a macro such as `map` or `exists`",
};

/** The names under which other languages give the length of a list or a string. */
export function isLengthName(key: string): boolean {
  return /^(?:length|size|len|count)$/i.test(key);
}

/** For a key such as `length` that is read from a list or a string. */
export function lengthHelp(syntax: PathSyntax, parent: string): string {
  return `for its length, write ${MEASURE[syntax](parent)}`;
}

/** `what` is the type of the parent, in words. */
export function hasNoFields(parent: string, what: string, key: string): string {
  return `${parent} is ${what}, so it has no field ${quote(key)}`;
}

export function unknownRoot(key: string, names: readonly string[]): Problem {
  const { help = "declare it under the schema's properties", meant } = suggestName(key, names, "it has");
  return { code: "unknown_reference", message: `the context has no ${quote(key)}`, help, meant };
}

export function unknownField(type: Type, key: string, { parent: path, syntax = "expr", setting }: Access): Problem {
  const code = "unresolvable_path";
  const parent = shorten(path);
  const { help, meant } = suggestName(key, fieldNames(type), "its fields are");
  if (help) return { code, message: `${parent} has no field ${quote(key)}`, help, meant };
  if (isUnknown(type) || hasKind(type, "object")) {
    const declare = "declare its type in the schema, with the fields that are read";
    return { code, message: `${parent} declares no fields, so ${quote(key)} cannot be checked`, help: declare };
  }
  const message = hasNoFields(parent, summary(type), key);
  if (isLengthName(key) && hasKind(type, "array", "string")) {
    if (setting === "process")
      return { code, message, help: "genroc cannot measure a value; have its source send the length" };
    return { code, message, help: lengthHelp(syntax, parent) };
  }
  return { code, message, help: hasKind(type, "array") ? ELEMENTS[syntax] : `end the path at ${parent}` };
}

/** `reason` is the error that a process would get for this default. */
export function defaultIgnored(key: string, reason: Problem): Problem {
  return {
    code: "default_ignored",
    message: `the schema's default for ${quote(key)} is ignored: ${reason.message}`,
    help: reason.help,
  };
}
