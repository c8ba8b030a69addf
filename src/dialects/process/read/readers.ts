import type { RouteReader } from "./routes.ts";
import type { DeclaredSchemaReader } from "./schemas.ts";
import type { SlotReader } from "./slots.ts";

/** What the parts of one definition share while they are read. */
export interface Readers {
  readonly slots: SlotReader;
  readonly schemas: DeclaredSchemaReader;
  readonly routes: RouteReader;
}
