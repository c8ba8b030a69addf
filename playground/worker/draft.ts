// From what the visitor wrote to what slotwise takes.
import { type Definition, type EngineChoice, type Json, load, parseJson, type Slot, type Workspace } from "slotwise";
import type { Draft } from "../protocol.ts";

export interface ChosenSlot {
  readonly definition: Definition;
  readonly slot: Slot;
}

export function schemaOf({ schema }: Draft): Json | undefined {
  return schema.trim() === "" ? undefined : parseJson(schema);
}

export function contextOf({ context }: Draft): string {
  return context.trim() === "" ? "{}" : context;
}

export function workspaceOf({ source }: Draft, engine: EngineChoice): Workspace {
  return load({ "playground.yaml": source }, { engine });
}

/** The slot that the cursor is in, or else the nearest. */
export function slotAtCursor({ definitions }: Workspace, { cursor }: Draft): ChosenSlot | undefined {
  const linesAway = ({ position }: Slot): number =>
    Math.max(0, position.line - cursor.line, cursor.line - position.endLine);
  const columnsAway = ({ position }: Slot): number =>
    Math.max(
      position.line === cursor.line ? position.column - cursor.column : 0,
      position.endLine === cursor.line ? cursor.column - position.endColumn : 0,
      0,
    );
  return definitions
    .flatMap((definition) => definition.slots.map((slot) => ({ definition, slot })))
    .sort((a, b) => linesAway(a.slot) - linesAway(b.slot) || columnsAway(a.slot) - columnsAway(b.slot))
    .at(0);
}
