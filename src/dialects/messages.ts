import type { Problem } from "../source/diagnostic.ts";
import { quote, shorten, suggest } from "../source/names.ts";
import { summary } from "../types/summary.ts";
import { fieldNames, type Type } from "../types/type.ts";

/** For a condition that is no boolean. Nothing, unless the cause is that all of it is in quotes. */
export function quotedCondition(source: string): Problem | undefined {
  if (!/^(?:"[^"]*"|'[^']*')$/.test(source.trim())) return undefined;
  return {
    code: "condition_not_bool",
    message: "the quotes around this condition make it a string",
    help: "remove the quotes; under >- or | in YAML, they are part of the text",
  };
}

export function addressNotText(): Problem {
  return { code: "unknown_address", message: "an address must be a string" };
}

export function malformedAddress(address: string, offset: number): Problem {
  return {
    code: "unknown_address",
    message: `${quote(address)} is not an address: it goes wrong at character ${offset + 1}`,
    help: 'join keys and list positions with dots, and write a key that holds a dot as ["a.b"]',
  };
}

export function unknownAddress(reached: string, step: string, known: readonly string[]): Problem {
  return {
    code: "unknown_address",
    message: `there is no ${quote(step)} ${reached === "" ? "to start an address with" : `under ${shorten(reached)}`}`,
    help: suggest(step, known, "the keys there are"),
  };
}

export function incompleteAddress(reached: string, known: readonly string[]): Problem {
  return {
    code: "unknown_address",
    message: `${shorten(reached)} is only the start of an address`,
    help: suggest("", known, "go on with one of"),
  };
}

export function nothingBelow(reached: string, step: string, type: Type): Problem {
  const problem = unknownAddress(reached, step, fieldNames(type));
  return { ...problem, help: problem.help ?? `its type is ${summary(type)}` };
}
