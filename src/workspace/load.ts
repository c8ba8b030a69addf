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
import { openFile } from "./documents.ts";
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
 * Reads and checks a set of files, given as an object from name to text or UTF-8 bytes. Whatever they hold, it returns:
 * their faults are the workspace's `diagnostics`.
 */
export function load(files: Readonly<Record<string, string | Uint8Array>>, options: LoadOptions = {}): Workspace {
  checkOptions("load", options, { tools: "any", limits: "object", engine: ENGINE_CHOICES });
  const { engine = "auto" } = options;
  const limits = resolveLimits(options.limits);
  const tools = readCatalog(options.tools ?? {});
  const opened = entriesOf(files).map(([name, content]) => openFile(name, content, limits));
  const roots = opened.flatMap((file) => file.roots);
  const unreadable = new Set(opened.flatMap((file) => file.unreadable));

  const forProcesses: DialectOptions = { engine, limits, tools, unreadable };
  const processRoots = rootsOf("process", roots);
  const first = processRoots.at(0);
  const processes = (first && withinLimits(first, () => loadProcesses(processRoots, forProcesses))) ?? [];

  const forLoops = { ...forProcesses, limits: resolveLimits(options.limits, { ...DEFAULT_LIMITS, cost: LOOP_COST }) };
  const loops = rootsOf("loop", roots).flatMap((root) => withinLimits(root, () => loadLoop(root, forLoops)) ?? []);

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
