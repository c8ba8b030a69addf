import type { DialectOptions } from "../dialects/definition.ts";
import type { YamlField } from "../dialects/field.ts";
import { loadLoop } from "../dialects/loop/load.ts";
import { loadProcesses } from "../dialects/process/load.ts";
import { withinLimits } from "../dialects/within-limits.ts";
import type { Dialect } from "../document/kind.ts";
import { ENGINE_CHOICES, type EngineChoice } from "../program/engine-choice.ts";
import { problemError } from "../source/error.ts";
import { DEFAULT_LIMITS, type Limits, resolveLimits } from "../source/limits.ts";
import { checkOptions } from "../source/options.ts";
import { isObject } from "../value/kind.ts";
import { readCatalog, type ToolCatalog } from "./catalog.ts";
import { resolveDirectives } from "./directives.ts";
import { FileSet } from "./file-set.ts";
import { givenFiles } from "./file-source.ts";
import { dialectOf, NAME_PATH, nameOf } from "./identify.ts";
import { badFiles, repeatedName } from "./messages.ts";
import { createWorkspace, type Workspace } from "./workspace.ts";

/** What `load` needs beside the files. */
export interface LoadOptions {
  /** The output schemas of the tools that Loops call. */
  readonly tools?: ToolCatalog;
  /** Overrides for the default limits. */
  readonly limits?: Partial<Limits>;
  /** What runs the slots. The default is `auto`. */
  readonly engine?: EngineChoice;
}

const LOOP_COST = 10_000;

/**
 * Reads and checks a set of files, given as an object from name to text or UTF-8 bytes. It does not throw for a fault
 * in a file, but lists it in the workspace's `diagnostics`. Names are paths, by which directives find each other.
 */
export function load(files: Readonly<Record<string, string | Uint8Array>>, options: LoadOptions = {}): Workspace {
  checkOptions("load", options, { tools: "any", limits: "object", engine: ENGINE_CHOICES });
  const contents = new Map(entriesOf(files));
  const set = new FileSet(givenFiles(contents), resolveLimits(options.limits));
  for (const [name, content] of contents) set.add(name, content);
  return loadFileSet(set, options);
}

/** Checks the definitions of a set, and those that they name with `$process`. */
export function loadFileSet(files: FileSet, options: LoadOptions): Workspace {
  const { engine = "auto" } = options;
  const { limits } = files;
  const tools = readCatalog(options.tools ?? {});
  const sources = resolveDirectives(files);
  const documents = [...files.definitions.values()].flatMap((file) => file.documents);
  const roots = documents.map(({ root }) => root);
  const unreadable = new Set(documents.flatMap(({ root, isBroken }) => (isBroken && nameOf(root.node)) || []));

  const forProcesses: DialectOptions = { engine, limits, tools, unreadable };
  const [first] = rootsOf("process", roots);
  const processes = (first && withinLimits(first, () => loadProcesses(sources, forProcesses))) ?? [];

  const forLoops = { ...forProcesses, limits: resolveLimits(options.limits, { ...DEFAULT_LIMITS, cost: LOOP_COST }) };
  const loops = rootsOf("loop", roots).flatMap((root) => withinLimits(root, () => loadLoop(root, forLoops)) ?? []);

  const opened = [...Array.from(files.projects.values(), ({ file }) => file), ...files.definitions.values()];
  const diagnostics = opened.flatMap((file) => file.report.diagnostics);
  return createWorkspace(processes, loops, diagnostics);
}

function entriesOf(files: Readonly<Record<string, string | Uint8Array>>): [string, string | Uint8Array][] {
  const isContent = (content: unknown): boolean => typeof content === "string" || ArrayBuffer.isView(content);
  if (!isObject(files) || !Object.values(files).every(isContent)) throw problemError("compile", badFiles());
  return Object.entries(files);
}

/** The documents of one dialect. Each that repeats an earlier one's name is reported. */
function rootsOf(dialect: Dialect, all: readonly YamlField[]): YamlField[] {
  const roots = all.filter((root) => dialectOf(root.node) === dialect);
  const firstFiles = new Map<string, string>();
  for (const root of roots) {
    const name = nameOf(root.node);
    if (name === undefined) continue;
    const firstFile = firstFiles.get(name);
    if (firstFile === undefined) firstFiles.set(name, root.reporter.file.name ?? "");
    else root.nearest(NAME_PATH[dialect]).report(repeatedName(dialect, name, firstFile));
  }
  return roots;
}
