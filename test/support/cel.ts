import { compile } from "../../src/index.ts";

export const cel = (source, options = {}) => compile(source, { syntax: "cel", ...options });

/** Only uint, bytes, type values and the calendar methods may move a program to the TypeScript engine. */
export const staysInCore = (source) =>
  !/\du\b|\b(?:uint|bytes|type)\(|(?<!['"\w])[bB][rR]?['"]|\.get[A-Z]/.test(source);

/** The text that a diagnostic underlines in a source of one line. */
export const underlined = (source, { column, endColumn }) => source.slice(column - 1, endColumn - 1);
