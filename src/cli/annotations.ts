import type { Diagnostic } from "../source/diagnostic.ts";
import { harmless } from "./terminal.ts";

/** A diagnostic as one GitHub workflow command, which nothing in its text can end or add to. */
export function annotation(diagnostic: Diagnostic): string {
  const { severity, code, message, help, file = "", line, column, endLine, endColumn } = diagnostic;
  const properties = Object.entries({ file, line, col: column, endLine, endColumn, title: code })
    .map(([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`)
    .join(",");
  const text = help === undefined ? message : `${message}\nhelp: ${help}`;
  return `::${severity} ${properties}::${escaped(text, /[%\r\n]/g)}`;
}

function escaped(text: string, special: RegExp): string {
  return harmless(text.replace(special, encodeURIComponent));
}
