import type { Definition } from "../dialects/definition.ts";
import type { Loop } from "../dialects/loop/loop.ts";
import type { Process } from "../dialects/process/process.ts";
import type { Dialect } from "../document/kind.ts";
import type { Diagnostic } from "../source/diagnostic.ts";
import { problemError } from "../source/error.ts";
import { otherDialect, unknownDefinition } from "./messages.ts";

/** Definitions that were loaded and checked together. Asking for a name that none has throws `unknown_definition`. */
export interface Workspace {
  /** Every fault, file by file, and within a file from top to bottom. */
  readonly diagnostics: readonly Diagnostic[];
  /** The processes, then the Loops, valid or not. Of broken YAML, they hold what could be read. */
  readonly definitions: readonly (Process | Loop)[];
  /** The process with this `name`. */
  process(name: string): Process;
  /** The Loop with this `meta.name`. */
  loop(name: string): Loop;
  /** The process of this name, or else the Loop. */
  definition(name: string): Process | Loop;
}

export function createWorkspace(
  processes: readonly Process[],
  loops: readonly Loop[],
  diagnostics: readonly Diagnostic[],
): Workspace {
  const definitions = [...processes, ...loops];
  return {
    diagnostics,
    definitions,
    process: finder(processes, "process", loops),
    loop: finder(loops, "loop", processes),
    definition: finder(definitions, "any"),
  };
}

function finder<Found extends Definition>(
  definitions: readonly Found[],
  dialect: Dialect | "any",
  others: readonly Definition[] = [],
): (name: string) => Found {
  const byName = new Map<string, Found>();
  for (const definition of definitions) if (!byName.has(definition.name)) byName.set(definition.name, definition);
  return (name) => {
    const found = byName.get(name);
    if (found) return found;
    const other = others.find((definition) => definition.name === name);
    if (other) throw problemError("compile", otherDialect(dialect, other));
    throw problemError("compile", unknownDefinition(dialect, String(name), [...byName.keys()].filter(Boolean).sort()));
  };
}
