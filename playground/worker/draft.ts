// From what the visitor wrote to what slotwise takes.
import {
  type EngineChoice,
  type Environment,
  environment,
  type Json,
  type Loop,
  load,
  type Process,
  parseJson,
  type RuleSet,
  type Slot,
  stringifyJson,
  type Workspace,
} from "slotwise";
import { type LanguageService, languageService } from "slotwise/editor";
import { SourceFile } from "../../src/source/span.ts";
import { isObject } from "../../src/value/kind.ts";
import { readRules } from "../../src/workspace/rules-file.ts";
import type { Draft } from "../protocol.ts";

export const FILE = "playground.yaml";

export interface ChosenSlot {
  readonly definition: Process | Loop;
  readonly slot: Slot;
}

export function schemaOf({ schema }: Draft): Json | undefined {
  return schema.trim() === "" ? undefined : parseJson(schema);
}

export function environmentOf(draft: Draft, engine?: EngineChoice): Environment {
  return environment({ schema: schemaOf(draft), engine });
}

export function rulesOf({ source }: Draft, { translator }: Environment): RuleSet {
  return readRules("the source", source, translator);
}

export function workspaceOf({ source }: Draft, engine?: EngineChoice): Workspace {
  return load({ [FILE]: source }, { engine });
}

export function serviceOf({ source }: Draft): LanguageService {
  const service = languageService();
  service.setFile(FILE, source);
  return service;
}

/** As a run does, a Loop checks the inputs and fills in their defaults. */
export function contextOf({ context }: Draft, definition?: Process | Loop): string {
  const json = context.trim() === "" ? "{}" : context;
  if (definition?.dialect !== "loop") return json;
  const roots = parseJson(json);
  if (!isObject(roots)) return json;
  return stringifyJson({ ...roots, inputs: definition.effectiveInputs(roots.inputs as object) });
}

/** The slot that the cursor is in, or else the nearest. */
export function slotAtCursor({ definitions }: Workspace, draft: Draft): ChosenSlot | undefined {
  const cursor = new SourceFile(draft.source).position({ start: draft.cursor, end: draft.cursor });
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
