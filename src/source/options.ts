// A misspelt option, or one of the wrong kind, would otherwise be ignored without a word.

import { problemError, type SlotwiseError } from "./error.ts";
import { quote, suggest } from "./names.ts";

/** A list is the strings to choose from. `any` is for an option that is checked where it is used. */
export type OptionKind = keyof typeof KINDS | readonly string[];

const KINDS = {
  any: { wanted: "anything", fits: () => true },
  boolean: { wanted: "true or false", fits: (value: unknown) => typeof value === "boolean" },
  string: { wanted: "a string", fits: (value: unknown) => typeof value === "string" },
  strings: { wanted: "a list of strings", fits: isListOfStrings },
  function: { wanted: "a function", fits: (value: unknown) => typeof value === "function" },
  object: { wanted: "a plain object", fits: isRecord },
} as const;

/** Throws `invalid_option` unless `options` is left out, or holds only these keys, each of its kind or undefined. */
export function checkOptions<Options extends object>(
  method: string,
  options: Options | undefined,
  kinds: Readonly<Record<keyof Options, OptionKind>>,
): void {
  if (options === undefined) return;
  const known = Object.keys(kinds) as (keyof Options & string)[];
  if (!isRecord(options)) {
    throw invalidOption(`the options of ${method} must be a plain object`, `write { ${known.join(", ")} }`);
  }
  for (const [key, value] of Object.entries(options)) {
    const kind: OptionKind = kinds[requireOneOf("option", key, known)];
    if (value === undefined) continue;
    if (typeof kind !== "string") requireOneOf(key, value, kind);
    else if (!KINDS[kind].fits(value)) throw invalidOption(`the option ${key} must be ${KINDS[kind].wanted}`);
  }
}

function requireOneOf<Name extends string>(what: string, given: unknown, known: readonly Name[]): Name {
  const found = known.find((name) => name === given);
  if (found !== undefined) return found;
  const typed = typeof given === "string" ? given : undefined;
  const message = typed === undefined ? `the ${what} must be a string` : `there is no ${what} ${quote(typed)}`;
  throw invalidOption(message, suggest(typed ?? "", known, "choose from"));
}

export function invalidOption(message: string, help?: string): SlotwiseError {
  return problemError("compile", { code: "invalid_option", message, help });
}

/** A list, a `Map` and a promise have no keys of their own, so each would pass for `{}`. */
function isRecord(value: unknown): boolean {
  return Object.prototype.toString.call(value) === "[object Object]";
}

function isListOfStrings(value: unknown): boolean {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}
