import type { YamlField } from "../../field.ts";
import { mustNotBeEmpty } from "./messages.ts";
import type { RouteReader } from "./routes.ts";
import type { SchemaReader } from "./schemas.ts";
import type { SlotReader } from "./slots.ts";

/** What the parts of one definition share while they are read. */
export interface Readers {
  readonly slots: SlotReader;
  readonly schemas: SchemaReader;
  readonly routes: RouteReader;
}

export function readName(field: YamlField | undefined, what: string): string | undefined {
  const name = field?.string();
  if (name === "") field?.report(mustNotBeEmpty(what));
  return name || undefined;
}

export function readNonEmptyList(field: YamlField | undefined, what: string): YamlField[] {
  if (field?.node.kind === "list" && field.node.items.length === 0) field.report(mustNotBeEmpty(what));
  return field?.items() ?? [];
}
