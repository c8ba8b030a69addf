import type { Problem } from "../source/diagnostic.ts";
import { invalid } from "./messages.ts";

/** A string of a process that genroc replaces before it reads the file, such as `$import: ./a.ts`. */
export interface SourceDirective {
  readonly name: string;
  readonly args: readonly string[];
  /** What is wrong with how the arguments are written. */
  readonly problem?: Problem;
}

const DIRECTIVE = /^\$([A-Za-z][\w-]*):(?:[ \t]([^\n]*))?$/;
const ARGUMENT = /(?:'[^']*'|[^ \t'])+/g;

export function parseDirective(text: string): SourceDirective | undefined {
  const match = text.includes("$") ? DIRECTIVE.exec(text.trim()) : null;
  if (!match) return undefined;
  const [, name, rest = ""] = match;
  const args = Array.from(rest.matchAll(ARGUMENT), ([argument]) => argument.replaceAll("'", ""));
  return { name, args, problem: quotingProblem(rest.replace(/'[^']*'/g, "")) };
}

/** Where the first `$` of `$$import: x` stands, which makes the rest of it plain text. */
export function escapeOffset(text: string): number | undefined {
  const offset = text.indexOf("$$");
  const isEscape = offset >= 0 && text.slice(0, offset).trim() === "" && DIRECTIVE.test(text.slice(offset + 1).trim());
  return isEscape ? offset : undefined;
}

function quotingProblem(outsideQuotes: string): Problem | undefined {
  const help = "put single quotes around an argument that holds a space, as in './my file.ts', and write / in a path";
  if (outsideQuotes.includes("'")) return invalid("a quote in this directive is not closed", help);
  return /["\\]/.test(outsideQuotes)
    ? invalid('a directive cannot hold " or \\ outside single quotes', help)
    : undefined;
}
