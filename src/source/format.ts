import type { Diagnostic } from "./diagnostic.ts";

/** Wraps a part of a report, for a terminal that has colour. */
export type Paint = (part: "place" | "error" | "warning" | "help", text: string) => string;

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
  const lines = [place ? `${paint("place", printable(place))}: ${head}` : head, ...excerptLines(diagnostic, paint)];
  if (help !== undefined) lines.push(`  ${paint("help", "help")}: ${printable(help)}`);
  return lines.join("\n");
}

function placeOf(diagnostic: Diagnostic): string | undefined {
  const { file, address, line, column } = diagnostic;
  const name = file ?? address;
  if (name !== undefined) return `${name}:${line}:${column}`;
  return diagnostic.excerpt && `${line}:${column}`;
}

function excerptLines({ excerpt, line, severity }: Diagnostic, paint: Paint): string[] {
  if (excerpt === undefined) return [];
  const gutter = String(line);
  const underline = "^".repeat(Math.max(1, excerpt.end - excerpt.start));
  return [
    `  ${gutter} | ${printable(excerpt.text)}`,
    `  ${" ".repeat(gutter.length)} | ${" ".repeat(excerpt.start)}${paint(severity, underline)}`,
  ];
}
