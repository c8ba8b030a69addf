import { resolve } from "node:path";
import type { Command } from "commander";
import type { EngineChoice } from "../program/engine-choice.ts";
import { type Diagnostic, isError } from "../source/diagnostic.ts";
import { SlotwiseError } from "../source/error.ts";
import type { ToolCatalog } from "../workspace/catalog.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { withData } from "./data.ts";
import { Disk } from "./disk.ts";
import { noDefinitions } from "./messages.ts";
import { collect, onlyOnce, type Session } from "./session.ts";
import { printDiagnostics } from "./terminal.ts";

/** The flags of every command that reads definitions. */
export interface DefinitionFlags {
  readonly file?: readonly string[];
  readonly exclude?: readonly string[];
  readonly tools?: string;
  readonly allow?: readonly string[];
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

export interface Replacement {
  readonly path: string;
  readonly content: Buffer;
}

/** The definitions that one command works on. */
export interface Loaded {
  readonly workspace: Workspace;
  /** The workspace's, after those of the files that could not be read. */
  readonly diagnostics: readonly Diagnostic[];
  readonly fileCount: number;
}

/** `replaced` is text that stands in place of a file, whether or not that exists. */
export async function loadDefinitions(
  session: Session,
  flags: DefinitionFlags,
  replaced?: Replacement,
): Promise<Loaded> {
  // Loaded here, so that `eval` starts without YAML, globs or the dialects.
  const [{ Discovery }, { excluderFor }, { FileSet }, { loadFileSet }] = await Promise.all([
    import("./discover.ts"),
    import("./exclude.ts"),
    import("../workspace/file-set.ts"),
    import("../workspace/load.ts"),
  ]);
  const { settings } = session;
  const { file: paths = [], exclude = [], allow = [], engine } = flags;
  const disk = new Disk(session);
  const files = new FileSet(disk, session.limits, [...settings.allow, ...allow]);
  const discovery = new Discovery(session, disk, files, excluderFor(session, paths, exclude));
  if (replaced) discovery.addNamed(replaced.path, disk.asContent(replaced.content));
  if (paths.length === 0) await discovery.addDefault();
  for (const path of paths) await discovery.add(path);
  const { missed, strangers } = discovery;
  const fileCount = files.definitions.size + strangers.length;
  if (fileCount === 0) {
    const inProjects = [...files.projects.values()].flatMap(({ file }) => file.report.diagnostics);
    await printDiagnostics(session.io, [...missed, ...inProjects]);
    throw noDefinitions(paths.length > 0 ? paths : settings.include);
  }
  const workspace = loadFileSet(files, { tools: await toolsOf(session, flags), engine, limits: session.overrides });
  return { workspace, diagnostics: [...missed, ...strangers, ...workspace.diagnostics], fileCount };
}

/** Each file is checked alone, so that a fault has its place there. */
export async function toolsOf(session: Session, flags: DefinitionFlags): Promise<ToolCatalog[]> {
  const { readTools } = await import("../workspace/catalog.ts");
  const { tools, folder } = session.settings;
  const catalogs: ToolCatalog[] = [];
  for (const path of flags.tools === undefined ? tools.map((name) => resolve(folder, name)) : [flags.tools]) {
    catalogs.push(Object.fromEntries(await withData(session, path, readTools)));
  }
  return catalogs;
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
