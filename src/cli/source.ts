// A source as the command is given it: as an argument, or in a file.

import { cleanText } from "../document/saved-text.ts";
import type { Syntax } from "../program/options.ts";
import { looseSlot, type SlotText, SourceFile } from "../source/span.ts";
import { mapShape, type Shape } from "../value/shape.ts";
import { isJsonName, isYamlName, readText } from "./data.ts";
import { fileAsSource, noMarker } from "./messages.ts";
import type { Session } from "./session.ts";
import { printNote } from "./terminal.ts";

const MARKERS = { expr: /^\s*\$:|\$\{/, template: /\{\{/ };

/** Text without a marker is a sound slot, but whoever gives it a context, or types `a + 1`, meant something else. */
export async function checkMarkers(
  { io, files }: Session,
  shape: Shape<SlotText>,
  syntax: Syntax,
  hasContext: boolean,
): Promise<void> {
  const texts: string[] = [];
  mapShape(shape, ({ text }) => texts.push(text));
  if (syntax === "cel" || texts.length === 0 || texts.some((text) => MARKERS[syntax].test(text))) return;
  if (hasContext && files.statsOf(texts[0])?.isFile()) throw fileAsSource(texts[0]);
  const other = syntax === "expr" ? "template" : "expr";
  const error = noMarker(
    texts[0],
    syntax,
    texts.some((text) => MARKERS[other].test(text)),
  );
  if (hasContext) throw error;
  if (io.stderr.isTerminal) await printNote(io, "warning", error.message, error.help);
}

export async function sourceIn(session: Session, path: string): Promise<Shape<SlotText>> {
  const text = await readText(session, path);
  const name = session.files.nameOf(path);
  if (isYamlName(path) || isJsonName(path)) {
    const { yamlShape } = await import("./yaml.ts");
    return yamlShape(text, name, session.limits, isJsonName(path));
  }
  // The final newline is the editor's, and no part of the slot.
  return namedSlot(cleanText(text).replace(/\n$/, ""), name);
}

export function namedSlot(text: string, name: string): Shape<SlotText> {
  const slot = { ...looseSlot(text), file: new SourceFile(text, name) };
  return { kind: "slot", slot };
}
