import type { Diagnostic } from "../source/diagnostic.ts";
import { formatDiagnostic, type Paint, printable } from "../source/format.ts";
import { decodeUtf8 } from "../source/utf8.ts";
import { stringifyJson } from "../value/json.ts";
import type { Channel, Io } from "./io.ts";

const COLOURS = { place: "1", error: "1;31", warning: "1;33", help: "36" } as const;

export function painter(io: Io, channel: Channel): Paint {
  if (!channel.isTerminal || io.env.NO_COLOR || io.env.TERM === "dumb") return (_part, text) => text;
  return (part, text) => `\x1b[${COLOURS[part]}m${text}\x1b[0m`;
}

/** Escapes what could drive a terminal or a CI runner, or reorder a line. Tabs, line breaks and JSON values stay. */
export function harmless(text: string): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(/(?![\t\n]|\r\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]|#(?=#\[)/gu, escaped);
}

/** A pipe or a file gets results exactly as they are; a terminal never gets an escape code from them. */
export function printResult(stdout: Channel, bytes: Uint8Array): Promise<void> {
  return stdout.write(stdout.isTerminal ? harmless(decodeUtf8(bytes)) : bytes);
}

/** Indented JSON on stdout. */
export function printJson(io: Io, value: unknown): Promise<void> {
  return io.stdout.write(`${harmless(stringifyJson(value, 2))}\n`);
}

export async function printDiagnostics(io: Io, diagnostics: readonly Diagnostic[]): Promise<void> {
  const paint = painter(io, io.stderr);
  for (const diagnostic of diagnostics) await io.stderr.write(`${formatDiagnostic(diagnostic, paint)}\n`);
}

/** A message on stderr that has no place in a file. */
export function printNote(io: Io, severity: "error" | "warning", message: string, help?: string): Promise<void> {
  const paint = painter(io, io.stderr);
  const helpLine = help === undefined ? "" : `  ${paint("help", "help")}: ${printable(help)}\n`;
  return io.stderr.write(`${paint(severity, severity)}: ${printable(message)}\n${helpLine}`);
}
