import { type Diagnostic, sourceOf } from "./diagnostic.ts";

/** Wraps a part of a report, for a terminal that has colour. */
export type Paint = (part: "place" | "error" | "warning" | "help", text: string) => string;

const EXCERPT_WIDTH = 120;
const EXCERPT_LEAD = 40;

/** How a line of a log gives GitHub's runner a command: `::` at its start, or `##[` anywhere. */
const RUNNER_COMMAND = /^(\s*):(?=:)|#(?=#\[)/g;

/** Replaces each unit that could drive a terminal or a CI runner, or reorder a line, by one unit, so columns hold. */
export function printable(text: string): string {
  return text
    .replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, (unit) => (unit === "\t" ? " " : "\ufffd"))
    .replace(RUNNER_COMMAND, "$1\ufffd");
}

/** A diagnostic as people read it: the place, the message, the source line with the fault underlined, and the help. */
export function formatDiagnostic(diagnostic: Diagnostic, paint: Paint = (_part, text) => text): string {
  const { severity, code, message, help } = diagnostic;
  const place = placeOf(diagnostic);
  const head = `${paint(severity, `${severity}[${code}]`)}: ${printable(message)}`;
  const lines = [place ? `${paint("place", printable(place))}: ${head}` : head, ...excerpt(diagnostic, paint)];
  if (help !== undefined) lines.push(`  ${paint("help", "help")}: ${printable(help)}`);
  return lines.join("\n");
}

function placeOf(diagnostic: Diagnostic): string | undefined {
  const { file, address, line, column } = diagnostic;
  const name = file ?? address;
  if (name !== undefined) return `${name}:${line}:${column}`;
  return sourceOf(diagnostic) && `${line}:${column}`;
}

function excerpt(diagnostic: Diagnostic, paint: Paint): string[] {
  const text = sourceOf(diagnostic)?.line(diagnostic.line);
  if (text === undefined) return [];
  const start = diagnostic.column - 1;
  const end = diagnostic.endLine === diagnostic.line ? diagnostic.endColumn - 1 : text.length;
  const from = text.length > EXCERPT_WIDTH ? Math.max(0, start - EXCERPT_LEAD) : 0;
  const to = Math.min(text.length, from + EXCERPT_WIDTH);
  const lead = from > 0 ? "…" : "";
  const shown = lead + printable(text.slice(from, to)).toWellFormed() + (to < text.length ? "…" : "");
  const indent = " ".repeat(lead.length + start - from);
  const underline = "^".repeat(Math.max(1, Math.min(end, to) - start));
  const gutter = String(diagnostic.line);
  return [
    `  ${gutter} | ${shown}`,
    `  ${" ".repeat(gutter.length)} | ${indent}${paint(diagnostic.severity, underline)}`,
  ];
}
