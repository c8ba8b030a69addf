import { compile, SlotwiseError } from "../../src/index.ts";

export const cel = (source, options = {}) => compile(source, { syntax: "cel", ...options });

/** The SlotwiseError that a call must throw. */
export function failureOf(run) {
  try {
    run();
  } catch (error) {
    if (error instanceof SlotwiseError) return error;
    throw error;
  }
  throw new Error("the call did not fail");
}

/** The text that a diagnostic underlines in a source of one line. */
export const underlined = (source, { column, endColumn }) => source.slice(column - 1, endColumn - 1);
