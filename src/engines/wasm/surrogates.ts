import { SlotwiseError } from "../../source/error.ts";

const LONE_SURROGATE = /\\.|\p{Surrogate}/gsu;

/** Runs JSON text that has a lone surrogate, which UTF-8 cannot carry, with an escape in its place. */
export function runIllFormed<Result>(json: string, run: (json: string) => Result): Result {
  try {
    return run(escapeLoneSurrogates(json).toWellFormed());
  } catch (error) {
    // The escapes have moved the columns, and replacement characters do not.
    if (error instanceof SlotwiseError && error.code === "invalid_json") run(json.toWellFormed());
    throw error;
  }
}

/**
 * A lone surrogate after a backslash is left as it is, since that text is invalid JSON whether or not it is escaped.
 */
function escapeLoneSurrogates(json: string): string {
  return json.replace(LONE_SURROGATE, (found) => (found.length > 1 ? found : `\\u${found.charCodeAt(0).toString(16)}`));
}
