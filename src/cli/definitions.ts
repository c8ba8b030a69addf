import type { Command } from "commander";
import type { EngineChoice } from "../program/program.ts";
import { type Diagnostic, isError } from "../source/diagnostic.ts";
import { SlotwiseError } from "../source/error.ts";
import type { ToolCatalog } from "../workspace/catalog.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { withData } from "./data.ts";
import { noDefinitions } from "./messages.ts";
import { collect, onlyOnce, type Session } from "./session.ts";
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
    .option(
      "--exclude <pattern>",
      "pass over these files or folders, as a line of .gitignore would (repeatable)",
      collect,
    )
    .option("--tools <file>", "the tools that Loops call: a catalog or an extension.json", onlyOnce);
}

/** The definitions that one command works on. */
export interface Loaded {
  readonly workspace: Workspace;
  /** The workspace's, after those of the files that could not be read. */
  readonly diagnostics: readonly Diagnostic[];
  readonly fileCount: number;
}

export async function loadDefinitions(session: Session, flags: DefinitionFlags): Promise<Loaded> {
  // Loaded here, so that `eval` starts without YAML, globs or the dialects.
  const [{ Discovery }, { Disk }, { excluder }, { FileSet }, { loadFileSet }] = await Promise.all([
    import("./discover.ts"),
    import("./disk.ts"),
    import("./exclude.ts"),
    import("../workspace/file-set.ts"),
    import("../workspace/load.ts"),
  ]);
  const { file: paths = [], exclude = [], engine } = flags;
  const disk = new Disk(session);
  const files = new FileSet(disk, session.limits);
  const discovery = new Discovery(session, disk, files, excluder(session.io.cwd, exclude));
  if (paths.length === 0) await discovery.addDefault();
  for (const path of paths) await discovery.add(path);
  const { missed } = discovery;
  if (files.definitions.size === 0) {
    const inProjects = [...files.projects.values()].flatMap(({ file }) => file.report.diagnostics);
    await printDiagnostics(session.io, [...missed, ...inProjects]);
    throw noDefinitions(paths);
  }
  const workspace = await withData(session, flags.tools, (tools) =>
    // `loadFileSet` checks the catalog.
    loadFileSet(files, { tools: tools as ToolCatalog, engine, limits: session.overrides }),
  );
  return { workspace, diagnostics: [...missed, ...workspace.diagnostics], fileCount: files.definitions.size };
}

/** One definition. If `pick` misses, the faults of files that gave none are shown, since it may be in one of them. */
export async function findDefinition<Found>(
  session: Session,
  flags: DefinitionFlags,
  pick: (workspace: Workspace) => Found,
): Promise<Found> {
  const { workspace, diagnostics } = await loadDefinitions(session, flags);
  try {
    return pick(workspace);
  } catch (error) {
    const owned = new Set(workspace.definitions.flatMap(({ diagnostics }) => diagnostics));
    const orphans = diagnostics.filter((diagnostic) => isError(diagnostic) && !owned.has(diagnostic));
    if (error instanceof SlotwiseError) await printDiagnostics(session.io, orphans);
    throw error;
  }
}
