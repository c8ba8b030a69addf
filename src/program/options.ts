import { problemError } from "../source/error.ts";
import { quote, suggest } from "../source/names.ts";

/** Refuses a misspelt option or choice, which would otherwise be ignored without a word. */
export function requireOneOf<Name extends string>(what: string, given: unknown, known: readonly Name[]): Name {
  const found = known.find((name) => name === given);
  if (found !== undefined) return found;
  throw problemError("compile", {
    code: "invalid_option",
    message: `there is no ${what} ${quote(String(given))}`,
    help: suggest(String(given), known, "choose from"),
  });
}
