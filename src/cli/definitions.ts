import type { Command } from "commander";
import type { EngineChoice } from "../program/program.ts";
import { isError } from "../source/diagnostic.ts";
import { SlotwiseError } from "../source/error.ts";
import type { ToolCatalog } from "../workspace/catalog.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { withObject } from "./data.ts";
import { noDefinitions } from "./messages.ts";
import { collect, type Session } from "./session.ts";
import { printDiagnostics } from "./terminal.ts";

/** The flags of every command that reads definitions. */
export interface DefinitionFlags {
  readonly file?: readonly string[];
  readonly exclude?: readonly string[];
  readonly tools?: string;
  readonly engine?: EngineChoice;
}

export function withDefinitionOptions(command: Command): Command {
  return command
    .option("-f, --file <path>", "a file, folder or glob of definitions (repeatable; default: .)", collect)
    .option("--exclude <glob>", "pass over these files or folders (repeatable)", collect)
    .option("--tools <file>", "the tool catalog for Loops, as JSON or YAML");
}

export async function loadDefinitions(
  session: Session,
  flags: DefinitionFlags,
): Promise<{ workspace: Workspace; fileCount: number }> {
  // Loaded here, so that `eval` starts without YAML, globs or the dialects.
  const [{ discover }, { load }] = await Promise.all([import("./discover.ts"), import("../workspace/load.ts")]);
  const { file: paths = [], exclude = [], engine } = flags;
  const found = await discover(session, paths.length > 0 ? paths : ["."], exclude);
  if (found.size === 0) throw noDefinitions(paths);
  const workspace = await withObject(session, flags.tools, "from each tool's id to its schema", (tools) =>
    // `load` checks the entries.
    load(Object.fromEntries(found), { tools: tools as ToolCatalog, engine, limits: session.overrides }),
  );
  return { workspace, fileCount: found.size };
}

/** One definition. If `pick` misses, the faults of files that gave none are shown, since it may be in one of them. */
export async function findDefinition<Found>(
  session: Session,
  flags: DefinitionFlags,
  pick: (workspace: Workspace) => Found,
): Promise<Found> {
  const { workspace } = await loadDefinitions(session, flags);
  try {
    return pick(workspace);
  } catch (error) {
    const owned = new Set(workspace.definitions.flatMap(({ diagnostics }) => diagnostics));
    const orphans = workspace.diagnostics.filter((diagnostic) => isError(diagnostic) && !owned.has(diagnostic));
    if (error instanceof SlotwiseError) await printDiagnostics(session.io, orphans);
    throw error;
  }
}
