import { decodeUtf8 } from "../source/utf8.ts";
import type { Channel } from "./io.ts";
import { harmless } from "./terminal.ts";

/** Takes whole lines of JSON. */
export type ResultWriter = (lines: string | Uint8Array) => Promise<void>;

/** A pipe or a file gets results exactly as they are; a terminal never gets an escape code from them. */
export function resultWriter(stdout: Channel, raw: boolean): ResultWriter {
  if (!raw && !stdout.isTerminal) return (lines) => stdout.write(lines);
  return (lines) => {
    const json = typeof lines === "string" ? lines : decodeUtf8(lines);
    const text = raw ? json.split("\n").map(unquoted).join("\n") : json;
    return stdout.write(stdout.isTerminal ? harmless(text) : text);
  };
}

function unquoted(json: string): string {
  return json.startsWith('"') ? JSON.parse(json) : json;
}
