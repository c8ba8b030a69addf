import { relative, resolve, sep } from "node:path";
import type { Diagnostic } from "../source/diagnostic.ts";
import type { Io } from "./io.ts";
import { harmless } from "./terminal.ts";

/** A diagnostic as one GitHub workflow command, which nothing in its text can end or add to. */
export function annotation(diagnostic: Diagnostic, io: Io): string {
  const { severity, code, message, help, line, column, endLine, endColumn } = diagnostic;
  const file = nameInRepository(diagnostic.file ?? "", io);
  const properties = Object.entries({ file, line, col: column, endLine, endColumn, title: code })
    .map(([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`)
    .join(",");
  const text = help === undefined ? message : `${message}\nhelp: ${help}`;
  return `::${severity} ${properties}::${escaped(text, /[%\r\n]/g)}`;
}

/** GitHub looks for a file from the top of the checkout, whatever the step's `working-directory`. */
function nameInRepository(name: string, { cwd, env }: Io): string {
  const top = env.GITHUB_WORKSPACE;
  return top && name !== "<stdin>" ? relative(top, resolve(cwd, name)).replaceAll(sep, "/") : name;
}

function escaped(text: string, special: RegExp): string {
  return harmless(text.replace(special, encodeURIComponent));
}
