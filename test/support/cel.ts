import { compile } from "../../src/index.ts";

export const cel = (source, options = {}) => compile(source, { syntax: "cel", ...options });

/** The text that a diagnostic underlines in a source of one line. */
export const underlined = (source, { column, endColumn }) => source.slice(column - 1, endColumn - 1);
